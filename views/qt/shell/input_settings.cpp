#include "shell/input_settings.hpp"

#include <QFormLayout>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

template <typename Enum>
QComboBox* project_choice(Session& session, const QString& name, Enum Project::*field) {
    return choice_box<Enum>(name, [&session, field](Enum value) {
        session.edit([&](Document& document) { document.project.*field = value; });
    });
}

/// For what a kernel's guess would otherwise set. With no kernel, "keep" is only the default again.
template <typename Enum>
QComboBox* pixel_choice(Session& session, const QString& name, Enum Project::*field, bool Project::*keeps,
                        std::optional<Enum> Document::*guessed) {
    return choice_box<Enum>(name, [&session, field, keeps, guessed](Enum value) {
        session.edit([&](Document& document) {
            document.project.*field = value;
            document.project.*keeps = document.project.kernel && value == Enum::keep;
            (document.*guessed).reset();
        });
    });
}

}  // namespace

InputSettings::InputSettings(Session& session, QWidget* parent)
    : QFrame(parent, Qt::Popup),
      session_(&session),
      strategy_(project_choice(session, "strategy", &Project::strategy)),
      channels_(
          pixel_choice(session, "channels", &Project::channels, &Project::keeps_channels, &Document::guessed_channels)),
      depth_(pixel_choice(session, "depth", &Project::depth, &Project::keeps_depth, &Document::guessed_depth)),
      light_(project_choice(session, "light", &Project::light)) {
    setFrameShape(QFrame::StyledPanel);
    setAttribute(Qt::WA_NoMouseReplay);  // Or a click on its own button would open it again.
    auto* form = new QFormLayout(this);
    form->setContentsMargins(space::margin, space::margin, space::margin, space::margin);
    const auto add = [form](const char* label, QComboBox* box, const QStringList& items, const char* tip) {
        set_items(box, items);
        box->setToolTip(tip);
        form->addRow(label, box);
    };
    add("Channels", channels_, {"As in the file", "Gray", "RGB", "RGB and alpha"},
        "What the picture is converted to before the filter");
    add("Values", depth_, {"As in the file", "8-bit", "16-bit", "32-bit floats"},
        "Whole numbers are rounded and clipped after every pass");
    add("Filter", light_, {"The file's own values", "Amounts of light"},
        "Amounts of light blur as a lens does, and keep highlights bright");
    QStringList strategies;
    for (int index = 0; index < strategy_->count(); ++index) strategies << qt(title_of(static_cast<Strategy>(index)));
    add("Strategy", strategy_, strategies, "Which of passlens's own kernels runs the filter on the device");
    connect(session_, &Session::document_changed, this, &InputSettings::follow_document);
}

void InputSettings::follow_document() {
    const Project& project = session_->project();
    strategy_->setEnabled(!project.kernel);
    strategy_->setCurrentIndex(static_cast<int>(project.strategy));
    channels_->setCurrentIndex(static_cast<int>(project.channels));
    depth_->setCurrentIndex(static_cast<int>(project.depth));
    light_->setCurrentIndex(static_cast<int>(project.light));
}

}  // namespace passlens
