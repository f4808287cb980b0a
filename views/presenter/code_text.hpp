#pragma once

#include <functional>
#include <string>

#include "lessons/try_changes.hpp"

namespace passlens {

/// Coloured source. Long lines scroll, since a wrapped line of code misleads. `before_each` may draw a line's margin.
void write_code(const std::string& text, const std::function<void(int number)>& before_each = {});
/// A margin for write_code: the line's number, and a band of this colour, if any, behind the line.
/// Returns whether the mouse is on the line.
bool write_line_number(int number, uint32_t band);
/// The band of a line with a fault, and of one that is new or has a lesser note.
extern const uint32_t faulty_band, changed_band;

void write_changes(const std::vector<ChangeLine>& lines);
float height_of(const std::vector<ChangeLine>& lines, double width);

}  // namespace passlens
