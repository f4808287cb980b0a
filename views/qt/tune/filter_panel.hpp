#pragma once

#include <QWidget>

#include "widgets/session.hpp"

namespace passlens {

/// The list of stages, what holds for them all, and the chosen one's controls.
class FilterPanel : public QWidget {
public:
    explicit FilterPanel(Session& session);
};

}  // namespace passlens
