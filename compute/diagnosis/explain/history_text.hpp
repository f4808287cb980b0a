#pragma once

#include "findings/trace.hpp"

// A pixel's history in words, for someone who has not heard of work-groups.
namespace passlens {

/// Who wrote it, and whether it is right.
std::string writer_sentence(const PixelHistory& history, const Source& source);
/// Why, if it is not.
std::string reason_sentence(const PixelHistory& history, const Source& source);
/// All that is known of one tap.
std::string tap_sentence(const Tap& tap, const PixelHistory& history, const Source& source);

/// "120", or "R 120 G 98 B 77".
std::string values_text(const std::vector<double>& values, int digits = 5);
/// "the input" or "pass 2".
std::string pass_name(int pass);

/// Whether it was stale, unwritten or out of bounds.
bool is_faulty(const Tap& tap);

}  // namespace passlens
