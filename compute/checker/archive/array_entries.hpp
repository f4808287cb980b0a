#pragma once

#include <string>

#include "recording/layout.hpp"

// What a journal learns of an OpenACC array after its allocation. A .recording has only the outcome.
namespace passlens {

/// Which part of a directive made it.
struct ArrayOrigin {
    int stack = -1;
    std::string clause;           ///< Such as "copyin".
    bool is_member = false;       ///< As m.data[0:n] is.
    int position = 0, count = 0;  ///< Among those that are alike in both, in GCC's order.
};

struct ArrayNews {
    int allocation = 0;
    std::optional<ArrayOrigin> origin;
    std::optional<Layout> layout;  ///< Its last row may be longer than the array's.
};

std::string entry_of(const ArrayNews& news);
/// Of a journal that read_journal has accepted.
std::vector<ArrayNews> array_news_in(std::string_view entries);

}  // namespace passlens
