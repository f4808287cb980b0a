#include "openacc_runtime/strides.hpp"

namespace passlens::openacc {

size_t Strides::commonest(const Votes& votes) {
    return votes.empty() ? 0 : std::ranges::max_element(votes, {}, &Votes::value_type::second)->first;
}

void Strides::note(Range offsets, size_t iteration) {
    constexpr size_t max_accesses = 20'000;
    if (++accesses_ > max_accesses) return;
    if (std::exchange(iteration_, iteration) != iteration) end_iteration();
    smallest_access_ = accesses_ == 1 ? offsets.size() : std::min(smallest_access_, offsets.size());
    offsets_.push_back(offsets.begin);
}

void Strides::end_iteration() {
    if (offsets_.empty()) return;
    ++iterations_;
    constexpr size_t max_channels = 4;
    const size_t widest_pixel = max_channels * smallest_access_;
    std::ranges::sort(offsets_);
    if (const size_t step = offsets_[0] - std::exchange(last_start_, offsets_[0]); step > 0 && step <= widest_pixel)
        ++steps_[step];
    std::vector<Range> runs{{offsets_[0], offsets_[0]}};
    for (const size_t offset : std::exchange(offsets_, {})) {
        const size_t gap = offset - runs.back().end;
        if (gap > widest_pixel) runs.push_back({offset, offset});
        if (gap > 0 && gap <= widest_pixel) ++gaps_[gap];
        runs.back().end = offset;
    }
    for (size_t index = 1; index < runs.size(); ++index) {
        const size_t of_starts = runs[index].begin - runs[index - 1].begin;
        const size_t of_ends = runs[index].end - runs[index - 1].end;
        for (const size_t distance : {of_starts, of_ends}) ++rows_[distance];
        rows_[(of_starts + of_ends) / 2] += 2;
    }
}

size_t Strides::row(size_t array_bytes) const {
    Votes dividing = rows_;
    const int most = rows_.empty() ? 0 : rows_.at(commonest(rows_));
    // A window that wraps around has two runs only now and then.
    if (std::cmp_less(most, iterations_)) return 0;
    std::erase_if(dividing, [&](const auto& row) { return array_bytes % row.first != 0 || 4 * row.second < most; });
    return commonest(dividing.empty() ? rows_ : dividing);
}

}  // namespace passlens::openacc
