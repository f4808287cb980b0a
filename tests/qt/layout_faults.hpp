#pragma once

#include <QWidget>
#include <string>
#include <vector>

namespace passlens {

/// Each text among the widgets in sight that is cut off, and each pair of them that overlap.
std::vector<std::string> layout_faults(const QWidget& window);

}  // namespace passlens
