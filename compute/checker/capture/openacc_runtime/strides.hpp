#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "openacc_runtime/ranges.hpp"

namespace passlens::openacc {

/// How a region's first iterations move through an array, in bytes. Each is 0 where it cannot be told.
class Strides {
public:
    /// `iteration` changes whenever the region has written to an array.
    void note(Range offsets, size_t iteration);

    size_t smallest_access() const { return smallest_access_; }
    size_t pixel() const { return std::max(commonest(steps_), commonest(gaps_)); }
    /// A window's rows need not be of one length, so those that divide the array's size come first.
    size_t row(size_t array_bytes) const;

private:
    using Votes = std::map<size_t, int>;

    static size_t commonest(const Votes& votes);
    void end_iteration();

    size_t smallest_access_ = 0, accesses_ = 0, iteration_ = 0, iterations_ = 0, last_start_ = 0;
    std::vector<size_t> offsets_;  ///< Of the present iteration.
    Votes steps_, gaps_, rows_;
};

}  // namespace passlens::openacc
