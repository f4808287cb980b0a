#pragma once

#include <QWidget>
#include <functional>

#include "images/image_writer.hpp"

namespace passlens {

/// Asks only if the name's format has a quality, and offers the last answer for that format. Runs `then` unless the
/// user cancels.
void ask_for_quality(QWidget* window, const fs::path& path, const std::function<void(Quality)>& then);

}  // namespace passlens
