#pragma once

#include "explain/story.hpp"

namespace passlens {

/// One HTML page that needs no other file: the findings, with their source lines and, given a story, their pictures.
/// `warning` stands under the verdict.
std::string report_page(const Job& job, const Replay& replay, const Order& order, const Story* story,
                        const std::string& warning);

}  // namespace passlens
