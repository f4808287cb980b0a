#include "tune/filter_panel.hpp"

#include <QCheckBox>

#include "tune/controls.hpp"
#include "tune/stage_list.hpp"
#include "tune/stage_panel.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

FilterPanel::FilterPanel(Session& session) {
    auto* brightness = named(new QCheckBox("Brightness only"), "luminance");
    brightness->setToolTip(
        "Filter the luminance and leave the colours alone, so that sharpening adds no colour fringes");
    connect(brightness, &QCheckBox::clicked, this, [&session](bool only) {
        session.edit([&](Document& document) { document.project.luminance_only = only; });
    });
    QLabel* empty = paragraph("no stages");
    empty->setText("There is no stage yet. Add one with +, such as a blur or Sharpen.");
    set_tint(empty, Tint::quiet);
    auto* line = new QFrame;
    line->setFrameShape(QFrame::HLine);

    QVBoxLayout* layout = bare_column(this, space::usual);
    layout->setContentsMargins(space::margin, space::usual, space::margin, space::margin);
    layout->addWidget(new StageList(session));
    layout->addWidget(empty);
    layout->addWidget(brightness);
    layout->addWidget(line);
    layout->addWidget(new StagePanel(session));
    layout->addStretch();
    connect(&session, &Session::document_changed, this, [&session, brightness, empty] {
        const Project& project = session.project();
        const auto& picture = session.document().picture;
        const bool has_colours = picture && picture->pixels.channels() > 2 && project.channels != Channels::gray;
        brightness->setChecked(project.luminance_only);
        brightness->setVisible(project.luminance_only || !project.kernel);
        brightness->setEnabled(project.luminance_only || has_colours);
        empty->setVisible(project.stages.empty());
    });
}

}  // namespace passlens
