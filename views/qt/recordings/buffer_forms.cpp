#include "recordings/buffer_forms.hpp"

#include <QGridLayout>

#include "tasks/open.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

struct CaptionedField {
    const char* caption;
    QWidget* widget;
    const char* tip;
};

/// A sentence, and below it the fields in a row, each under its caption.
void lay_out_fields(QWidget* form, const char* sentence, std::initializer_list<CaptionedField> fields) {
    auto* grid = new QGridLayout(form);
    grid->setContentsMargins(space::margin, space::usual, space::margin, space::usual);
    grid->setHorizontalSpacing(space::margin);
    grid->setVerticalSpacing(space::tight);
    int column = 0;
    for (const CaptionedField& field : fields) {
        QLabel* caption = plain_label(field.caption);
        caption->setFont(font_of(Type::caption));
        set_tint(caption, Tint::quiet);
        field.widget->setToolTip(field.tip);
        grid->addWidget(caption, 1, column);
        grid->addWidget(field.widget, 2, column++);
    }
    QLabel* words = paragraph("purpose");
    words->setText(sentence);
    grid->addWidget(words, 0, 0, 1, column + 1);
    grid->setColumnStretch(column, 1);
    grid->setRowStretch(3, 1);
}

}  // namespace

ShapeForm::ShapeForm(RunSession& session)
    : session_(&session),
      type_(choice_box<Scalar>("type", [this](Scalar type) { correct([&](Layout& shape) { shape.type = type; }); })),
      channels_(shape_field("channels", 4, &Layout::channels)),
      width_(shape_field("width", max_image_side, &Layout::width)),
      pitch_(shape_field("pitch", 99'999'999, &Layout::pitch)),
      inferred_(button("As inferred", [this] {
          session_->change_focus([&](Focus& focus) {
              focus.corrected_shapes.erase({focus.process, session_->sight().buffer});
          });
      })) {
    lay_out_fields(
        this, "A buffer is only bytes, so its shape is inferred. Correct it if the picture looks sheared or striped.",
        {{"Each value is", type_, "The type of one channel of one pixel"},
         {"Channels", channels_, "Values in each pixel: 1 for gray, 3 for RGB"},
         {"Width in pixels", width_, "Pixels in each row"},
         {"Pitch in bytes", pitch_, "Bytes from the start of one row to the start of the next"},
         {"", inferred_, "Take back your corrections to this buffer"}});
    connect(session_, &RunSession::changed, this, &ShapeForm::refresh);
}

QSpinBox* ShapeForm::shape_field(const QString& name, int most, size_t Layout::*field) {
    QSpinBox* box =
        spin_box(name, 1, most, [this, field](int value) { correct([&](Layout& shape) { shape.*field = value; }); });
    box->setKeyboardTracking(false);
    return box;
}

void ShapeForm::correct(const std::function<void(Layout&)>& edit) {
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

void ShapeForm::refresh() {
    const Focus& focus = session_->focus();
    const int buffer = session_->has_process() ? session_->sight().buffer : -1;
    setEnabled(buffer >= 0);
    if (buffer < 0) return;
    inferred_->setEnabled(focus.corrected_shapes.contains({focus.process, buffer}));
    const Layout shape = focus.shapes(*session_->run())[buffer];
    // An image object knows its own shape.
    for (QWidget* field : std::initializer_list<QWidget*>{type_, channels_, width_, pitch_})
        field->setEnabled(!session_->recording().allocations[buffer].image);
    type_->setCurrentIndex(static_cast<int>(shape.type));
    show_value(channels_, static_cast<int>(shape.channels));
    show_value(width_, static_cast<int>(shape.width));
    show_value(pitch_, static_cast<int>(shape.pitch));
}

ReferenceForm::ReferenceForm(RunSession& session)
    : session_(&session),
      mask_(named(new QLineEdit, "mask")),
      passes_(spin_box("passes", 1, 10'000, [this](int) { set_filter(); })),
      border_(choice_box<Border>("border", [this](Border) { set_filter(); })) {
    passes_->setKeyboardTracking(false);
    mask_->setPlaceholderText("box:3, or 1 2 1");
    mask_->setMinimumWidth(24 * fontMetrics().horizontalAdvance('0'));
    const Stage filter = session.focus().filter.value_or(Stage());
    if (session.focus().filter) mask_->setText(qt(filter.preset.empty() ? mask_text(filter.mask) : filter.preset));
    show_value(passes_, filter.passes);
    border_->setCurrentIndex(static_cast<int>(filter.border));
    lay_out_fields(
        this, "Name the filter that the program should apply, to see the right picture and the difference from it.",
        {{"Mask", mask_, "A preset, a file or rows of weights. Leave it empty for no reference"},
         {"Passes", passes_, "How many times the mask is applied"},
         {"Beyond the edges", border_, "What the mask reads outside the picture"}});
    connect(mask_, &QLineEdit::editingFinished, this, [this] {
        if (mask_->isModified()) set_filter();
    });
    connect(session_, &RunSession::changed, this, [this] {
        for (QWidget* field : std::initializer_list<QWidget*>{passes_, border_})
            field->setEnabled(session_->focus().filter.has_value());
    });
}

void ReferenceForm::set_filter() {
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

}  // namespace passlens
