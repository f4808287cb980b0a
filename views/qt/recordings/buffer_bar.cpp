#include "recordings/buffer_bar.hpp"

#include "tasks/open.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

/// With no margins, and each after its caption if it has one.
QWidget* captioned_row(std::initializer_list<std::pair<const char*, QWidget*>> fields) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (const auto& [caption, widget] : fields) {
        if (caption) layout->addWidget(plain_label(caption));
        layout->addWidget(widget);
    }
    layout->addStretch();
    return row;
}

}  // namespace

BufferBar::BufferBar(RunSession& session, QWidget* showing)
    : session_(&session),
      buffer_(named(new QComboBox, "buffer")),
      type_(choice_box<Scalar>("type", [this](Scalar type) { correct([&](Layout& shape) { shape.type = type; }); })),
      channel_(named(new QComboBox, "shown channel")),
      border_(choice_box<Border>("border", [this](Border) { set_filter(); })),
      channels_(shape_field("channels", 4, &Layout::channels)),
      width_(shape_field("width", max_image_side, &Layout::width)),
      pitch_(shape_field("pitch", 99'999'999, &Layout::pitch)),
      passes_(spin_box("passes", 1, 10'000, [this](int) { set_filter(); })),
      inferred_(button("As inferred",
                       [this] {
                           session_->change_focus([&](Focus& focus) {
                               focus.corrected_shapes.erase({focus.process, session_->sight().buffer});
                           });
                       })),
      mask_(named(new QLineEdit, "mask")) {
    buffer_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    buffer_->setMinimumContentsLength(18);
    pitch_->setToolTip("Bytes from the start of one row to the start of the next");
    passes_->setKeyboardTracking(false);
    mask_->setPlaceholderText("box:3, or 1 2 1");
    mask_->setToolTip("A preset, a file or rows of weights. The buffer is compared with the reference for it.");
    mask_->setMinimumWidth(14 * fontMetrics().horizontalAdvance('0'));
    const Stage filter = session.focus().filter.value_or(Stage());
    if (session.focus().filter) mask_->setText(qt(filter.preset.empty() ? mask_text(filter.mask) : filter.preset));
    show_value(passes_, filter.passes);
    border_->setCurrentIndex(static_cast<int>(filter.border));
    filter_details_ = captioned_row({{"Passes", passes_}, {"Border", border_}});
    shape_ = captioned_row({{"Type", type_},
                            {"Channels", channels_},
                            {"Width", width_},
                            {"Pitch", pitch_},
                            {"Show", channel_},
                            {nullptr, inferred_}});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 0, 6, 4);
    layout->setSpacing(4);
    layout->addWidget(
        captioned_row({{nullptr, buffer_}, {nullptr, showing}, {"Mask", mask_}, {nullptr, filter_details_}}));
    layout->addWidget(shape_);

    connect(buffer_, &QComboBox::activated, this, [this](int index) {
        session_->change_focus([&](Focus& focus) {
            focus.keeps_buffer = index > 0;
            focus.buffer = index > 0 ? std::optional(buffer_->itemData(index).toInt()) : std::nullopt;
        });
    });
    connect(channel_, &QComboBox::activated, this,
            [this](int index) { session_->change_view([&](View& view) { view.look.channel = index - 1; }); });
    connect(mask_, &QLineEdit::editingFinished, this, [this] {
        if (mask_->isModified()) set_filter();
    });
    connect(session_, &RunSession::run_changed, this, &BufferBar::list_buffers);
    connect(session_, &RunSession::changed, this, &BufferBar::refresh);
}

QSpinBox* BufferBar::shape_field(const QString& name, int most, size_t Layout::*field) {
    QSpinBox* box =
        spin_box(name, 1, most, [this, field](int value) { correct([&](Layout& shape) { shape.*field = value; }); });
    box->setKeyboardTracking(false);
    return box;
}

void BufferBar::correct(const std::function<void(Layout&)>& edit) {
    const int buffer = session_->sight().buffer;
    if (buffer < 0) return;
    session_->change_focus([&](Focus& focus) {
        const Layout shape = focus.shapes(*session_->run())[buffer];
        Layout edited = shape;
        edit(edited);
        focus.corrected_shapes[{focus.process, buffer}] =
            corrected_shape(shape, edited, session_->recording().allocations[buffer].layout.bytes());
    });
}

void BufferBar::set_filter() {
    std::optional<Stage> filter;
    try {
        if (!mask_->text().trimmed().isEmpty()) {
            filter = session_->focus().filter;
            if (!filter || mask_->isModified()) mask_named(mask_->text().toStdString()).apply_to(filter.emplace());
            filter->passes = passes_->value();
            filter->border = static_cast<Border>(border_->currentIndex());
        }
    } catch (const InputError& error) {
        return Q_EMIT session_->problem(qt(error.what()));
    }
    mask_->setModified(false);
    session_->change_focus([&](Focus& focus) { focus.filter = filter; });
}

void BufferBar::list_buffers() {
    buffer_->clear();
    if (!session_->has_process()) return;
    buffer_->addItem("What the command writes", -1);
    for (int index = 0; const Allocation& allocation : session_->recording().allocations) {
        if (!allocation.on_host) buffer_->addItem(qt(allocation.name), index);
        ++index;
    }
}

void BufferBar::refresh() {
    if (!session_->has_process()) return;
    const Focus& focus = session_->focus();
    const int buffer = session_->sight().buffer;
    buffer_->setCurrentIndex(buffer_->findData(focus.buffer.value_or(-1)));
    filter_details_->setVisible(focus.filter.has_value());
    shape_->setEnabled(buffer >= 0);
    inferred_->setVisible(focus.corrected_shapes.contains({focus.process, buffer}));
    if (buffer < 0) return;
    const Layout shape = focus.shapes(*session_->run())[buffer];
    // An image object knows its own shape.
    for (QWidget* field : std::initializer_list<QWidget*>{type_, channels_, width_, pitch_})
        field->setEnabled(!session_->recording().allocations[buffer].image);
    type_->setCurrentIndex(static_cast<int>(shape.type));
    show_value(channels_, static_cast<int>(shape.channels));
    show_value(width_, static_cast<int>(shape.width));
    show_value(pitch_, static_cast<int>(shape.pitch));
    QStringList names{"all"};
    for (int channel = 0; shape.channels > 1 && channel < channels_->value(); ++channel)
        names << qt(channel_name(channel, channels_->value()));
    set_items(channel_, names);
    channel_->setCurrentIndex(session_->view().look.channel + 1);
}

}  // namespace passlens
