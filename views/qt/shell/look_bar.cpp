#include "shell/look_bar.hpp"

#include <QAbstractItemView>
#include <QEvent>
#include <QFormLayout>
#include <QStandardItemModel>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

QToolButton* look_button(const QString& name, const QString& icon, const QString& tip,
                         const std::function<void()>& on_click) {
    auto* made = named(new QToolButton, name);
    if (icon.isEmpty())
        made->setText(name);
    else
        made->setIcon(passlens::icon_of(icon));
    made->setIconSize({18, 18});
    made->setToolTip(tip);
    made->setAutoRaise(true);
    made->setFocusPolicy(Qt::TabFocus);
    QObject::connect(made, &QToolButton::clicked, made, on_click);
    return made;
}

QWidget* divider() {
    auto* line = new QFrame;
    line->setFrameShape(QFrame::VLine);
    line->setFixedSize(space::tight + 1, 16);
    return line;
}

QWidget* close_row(std::initializer_list<QWidget*> controls) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(1);
    for (QWidget* control : controls) row->addWidget(control);
    return holder;
}

/// As wide as its choice, so that the arrow stands by its own words.
void show_choice(QComboBox& box, int index) {
    box.setCurrentIndex(index);
    QStyleOptionComboBox option;
    option.initFrom(&box);
    const QSize text = box.fontMetrics().size(0, index < 0 ? box.placeholderText() : box.currentText());
    box.setFixedWidth(box.style()->sizeFromContents(QStyle::CT_ComboBox, &option, text, &box).width());
    box.view()->setMinimumWidth(box.sizeHint().width());
}

void offer_view(QComboBox& box, Arrangement arrangement, bool applies) {
    qobject_cast<QStandardItemModel*>(box.model())->item(static_cast<int>(arrangement))->setEnabled(applies);
}

}  // namespace

LookBar::LookBar(Viewer& viewer, CanvasWidget& canvas)
    : QFrame(&canvas), viewer_(&viewer), canvas_(&canvas), halves_(new QBoxLayout(QBoxLayout::LeftToRight, this)) {
    named(this, "look bar");
    setFrameShape(QFrame::StyledPanel);
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    halves_->setContentsMargins(3, 3, 3, 3);
    halves_->setSpacing(1);
    halves_->setSizeConstraint(QLayout::SetNoConstraint);
    for (QWidget* half : {comparison_controls(), display_controls()}) halves_->addWidget(half, 0, Qt::AlignCenter);
    canvas.installEventFilter(this);
    connect(viewer_, &Viewer::changed, this, &LookBar::refresh);
    refresh();
}

QComboBox* LookBar::choice(const QString& name, const QString& tip, const std::function<void(int)>& on_choice) {
    auto* box = named(new QComboBox, name);
    box->setToolTip(tip);
    box->setFrame(false);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(box, &QComboBox::activated, this, on_choice);
    return box;
}

QDoubleSpinBox* LookBar::number(const QString& name, double least, double most, double Look::*field) {
    auto* box = named(new QDoubleSpinBox, name);
    box->setRange(least, most);
    box->setDecimals(1);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, field](double value) { viewer_->change([&](View& view) { view.look.*field = value; }); });
    return box;
}

QToolButton* LookBar::toggle(const QString& name, const QString& icon, const QString& tip, bool Look::*field) {
    QToolButton* made = look_button(name, icon, tip, [this, field] {
        viewer_->change([&](View& view) { view.look.*field = !(view.look.*field); });
    });
    made->setCheckable(true);
    return made;
}

QWidget* LookBar::comparison_controls() {
    arrangement_ = choice("arrangement", "How the result and the other picture are shown", [this](int index) {
        viewer_->change([&](View& view) { view.arrangement = static_cast<Arrangement>(index); });
    });
    arrangement_->addItems(
        {"Side by side", "With difference", "Wipe", "Flicker", "Difference", "Sliding mask", "Memory"});
    arrangement_->setPlaceholderText("Playback");
    baseline_ = choice("baseline", "What the result is compared with. Hold Shift to see it in the result's place",
                       [this](int index) {
                           const auto baseline = static_cast<Baseline>(index);
                           if (baseline == Baseline::pinned && !viewer_->view().pinned) return viewer_->pin();
                           viewer_->change([&](View& view) { view.baseline = baseline; });
                       });
    pin_ = look_button("Pin", "push_pin", "Pin this result, to compare later ones with it (Ctrl+P)",
                       [this] { viewer_->pin(); });
    QWidget* options = difference_options();
    difference_ = look_button("difference options", "tune", "How the difference is coloured", [this, options] {
        options->adjustSize();
        options->move(difference_->mapToGlobal(
            QPoint((difference_->width() - options->width()) / 2, -options->height() - space::usual)));
        options->show();
    });
    return close_row({arrangement_, baseline_, pin_, difference_});
}

QWidget* LookBar::difference_options() {
    metric_ = choice(
        "metric", "Signed: blue where the result is lower, orange where higher. Relative: a share of the value",
        [this](int index) { viewer_->change([&](View& view) { view.look.metric = static_cast<Metric>(index); }); });
    metric_->setFrame(true);
    metric_->addItems({"Absolute", "Signed", "Relative"});
    gain_ = number("gain", 1, 9999, &Look::gain);
    gain_->setPrefix("× ");
    gain_->setToolTip("Brightens small differences");
    auto* popup = new QFrame(this, Qt::Popup);
    popup->setFrameShape(QFrame::StyledPanel);
    popup->setAttribute(Qt::WA_NoMouseReplay);
    auto* form = new QFormLayout(popup);
    form->addRow("Difference", metric_);
    form->addRow("Gain", gain_);
    return popup;
}

QWidget* LookBar::display_controls() {
    channel_ = choice("shown channel", "Show all channels, or one alone",
                      [this](int index) { viewer_->change([&](View& view) { view.look.channel = index - 1; }); });
    exposure_ = number("exposure", -20, 20, &Look::exposure);
    exposure_->setSingleStep(0.5);
    exposure_->setSuffix(" EV");
    exposure_->setFrame(false);
    exposure_->setAlignment(Qt::AlignRight);
    exposure_->setToolTip("Exposure, in stops. It changes only the display (E, Shift+E; R resets it)");
    connect(exposure_, &QDoubleSpinBox::editingFinished, this, [this] {
        if (exposure_->hasFocus()) canvas_->setFocus();
    });
    clipping_ = toggle("mark clipping", "texture",
                       "Mark the pixels that this pass clipped: blue too low, red too high (C)", &Look::marks_clipping);
    signs_ = toggle("false colour", "exposure",
                    "False colour for signed results: blue below zero, orange above (Shift+C)", &Look::in_false_colour);
    QLabel* zoom = named(plain_label(), "zoom");
    zoom->setAlignment(Qt::AlignCenter);
    zoom->setFixedWidth(fontMetrics().horizontalAdvance("88888%"));
    zoom->setToolTip("Zoom. Turn the wheel over the picture to change it");
    connect(canvas_, &CanvasWidget::zoomed, zoom, [this, zoom] { zoom->setText(canvas_->zoom_text()); });
    return close_row({channel_, exposure_, clipping_, signs_, divider(), zoom,
                      look_button("fit", "fit_screen", "Fit the picture (F)", [this] { canvas_->fit(); }),
                      look_button("1:1", "", "Actual size (Ctrl+0)", [this] { canvas_->zoom_to_actual_size(); })});
}

void LookBar::refresh() {
    const View& view = viewer_->view();
    const Scene scene = viewer_->scene();
    const bool is_kernel = viewer_->session().project().kernel.has_value();
    const int channels = scene.snapshot.input.channels();
    QStringList names{"All"};
    for (int channel = 0; channels > 1 && channel < channels; ++channel) {
        const QString name = qt(channel_name(channel, channels));
        names[0] = channels == 3 ? "RGB" : channels == 4 ? "RGBA" : "Both";
        names << name.left(1).toUpper() + name.mid(1);
    }
    set_items(channel_, names);
    show_choice(*channel_, view.look.channel + 1 < names.size() ? view.look.channel + 1 : 0);
    channel_->setVisible(channels > 1);
    set_items(baseline_, {"vs input", is_kernel ? "vs reference" : "vs CPU reference", "vs pinned"});
    show_choice(*baseline_, static_cast<int>(view.baseline));
    show_choice(*arrangement_, view.arrangement == Arrangement::playback ? -1 : static_cast<int>(view.arrangement));
    baseline_->setEnabled(view.arrangement < Arrangement::sliding);
    offer_view(*arrangement_, Arrangement::sliding, !is_kernel);
    offer_view(*arrangement_, Arrangement::memory, is_kernel);
    pin_->setEnabled(!scene.snapshot.pixels.empty() || scene.snapshot.texture || scene.snapshot.preview);
    difference_->setVisible(view.shows_difference());
    metric_->setCurrentIndex(static_cast<int>(view.look.metric));
    show_value(exposure_, view.look.exposure);
    show_value(gain_, view.look.gain);
    clipping_->setChecked(view.look.marks_clipping);
    clipping_->setVisible(!is_kernel);
    clipping_->setEnabled(scene.can_mark_clipping());
    signs_->setChecked(view.look.in_false_colour);
    signs_->setEnabled(scene.can_show_signs());
}

void LookBar::place() {
    const int first = halves_->itemAt(0)->sizeHint().width();
    const int second = halves_->itemAt(1)->sizeHint().width();
    const bool fits = first + second + space::wide <= canvas_->width();
    halves_->setDirection(fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    canvas_->setMinimumWidth(std::max(first, second) + space::wide);
    const QSize size = sizeHint();
    setGeometry(
        {QPoint((canvas_->width() - size.width()) / 2, canvas_->height() - size.height() - space::usual), size});
    canvas_->make_room_for_bar(size.height() + space::usual + space::tight);
}

bool LookBar::event(QEvent* event) {
    const bool is_handled = QFrame::event(event);
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show) place();
    return is_handled;
}

bool LookBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) place();
    return false;
}

}  // namespace passlens
