#pragma once

#include <cstdint>

#include "base/names.hpp"

namespace passlens {

enum class Space : uint8_t { global, local, constant, private_memory };

template <>
struct Names<Space> {
    static constexpr std::string_view what = "space";
    static constexpr std::string_view words[] = {"global", "local", "constant", "private"};
};

/// Between whom two accesses race.
enum class Across : uint8_t { groups, items };

template <>
struct Names<Across> {
    static constexpr std::string_view what = "reach";
    static constexpr std::string_view words[] = {"groups", "items"};
};

}  // namespace passlens
