#pragma once

#include "base/names.hpp"
#include "recording/rule.hpp"

namespace passlens {

/// Of what a program's host code may do.
enum class HostRule : uint8_t {
    refused_call,
    unordered_commands,
    unwritten_read_back,
};

/// Recordings hold these names, so none may change.
template <>
struct Names<HostRule> {
    static constexpr std::string_view what = "rule";
    static constexpr std::string_view words[] = {
        "refused-call",
        "unordered-commands",
        "unwritten-read-back",
    };
};

}  // namespace passlens
