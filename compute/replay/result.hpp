#pragma once

#include "replay/machine.hpp"

namespace passlens {

/// The host's picture after the read-back.
struct HostResult {
    Bytes pixels;
    Bytes written;  ///< 1 for each byte that a kernel wrote or a fill set.

    HostResult(const Machine& machine, int buffer);

    /// Whether the bytes that were written are the same.
    bool agrees_with(const HostResult& other) const;
    /// Lists the pixels too.
    std::optional<Finding> unwritten_output(const Job& job, std::vector<uint32_t>& unwritten) const;
};

}  // namespace passlens
