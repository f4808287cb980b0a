#pragma once

#include <QDialog>

#include "widgets/session.hpp"

namespace passlens {

/// What a remedy would change in the code and in the launch, and the choice to apply it. It closes if the document
/// changes, since applying it would then undo that change.
class RemedyPreview : public QDialog {
public:
    RemedyPreview(const Remedy& remedy, Session& session, QWidget* parent);
};

}  // namespace passlens
