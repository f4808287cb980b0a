#pragma once

#include "recording/scalar.hpp"

namespace passlens {

/// An allocation at some moment of a replay. Both are empty if it is freed by then.
struct BufferState {
    Bytes data;
    Bytes written;  ///< 1 for each byte that something wrote.

    void serialize(auto& archive) { archive(data, written); }
};

}  // namespace passlens
