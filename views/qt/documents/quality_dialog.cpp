#include "documents/quality_dialog.hpp"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QSettings>
#include <QSlider>
#include <QVBoxLayout>

#include "images/formats.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int best_quality = 100;

}  // namespace

void ask_for_quality(QWidget* window, const fs::path& path, const std::function<void(Quality)>& then) {
    const FileFormat* format = format_named(path);
    if (!format || !format->still || !format->still->has_quality) return then({});
    const bool can_be_lossless = !format->still->lossy;
    QSettings settings;
    settings.beginGroup(QString("saving ") + QString(format->still->saver).section('[', 0, 0));

    QDialog dialog(window);
    dialog.setObjectName("quality dialog");
    dialog.setWindowTitle(qt("Save " + path.filename().string()));
    auto* slider = named(new QSlider(Qt::Horizontal), "quality slider");
    auto* number = named(new QSpinBox, "quality");
    slider->setRange(1, best_quality);
    number->setRange(1, best_quality);
    QObject::connect(slider, &QSlider::valueChanged, number, &QSpinBox::setValue);
    QObject::connect(number, &QSpinBox::valueChanged, slider, &QSlider::setValue);
    number->setValue(settings.value("quality", usual_quality).toInt());
    auto* lossless = named(new QCheckBox("Lossless"), "lossless");
    lossless->setToolTip("Keep every pixel, in a larger file");
    for (QWidget* control : std::initializer_list<QWidget*>{slider, number}) {
        control->setToolTip("From 1, for the smallest file, to 100, for the best picture");
        QObject::connect(lossless, &QCheckBox::toggled, control, &QWidget::setDisabled);
    }
    lossless->setChecked(can_be_lossless && settings.value("lossless", true).toBool());
    QLabel* advice = plain_label("A lower quality makes a smaller file, and loses more detail.");
    set_tint(advice, Tint::quiet);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    auto* row = new QHBoxLayout;
    row->addWidget(plain_label("Quality"));
    row->addWidget(slider, 1);
    row->addWidget(number);
    auto* layout = new QVBoxLayout(&dialog);
    layout->setContentsMargins(space::margin, space::margin, space::margin, space::margin);
    layout->setSpacing(space::margin);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(lossless);
    layout->addLayout(row);
    layout->addWidget(advice);
    layout->addWidget(buttons);
    lossless->setVisible(can_be_lossless);
    if (dialog.exec() != QDialog::Accepted) return;

    settings.setValue("quality", number->value());
    settings.setValue("lossless", lossless->isChecked());
    lossless->isChecked() ? then({}) : then(number->value());
}

}  // namespace passlens
