#include "base/line_diff.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace passlens {
namespace {

/// Bounds the table of common lines at 16 MB.
constexpr size_t max_line_pairs = size_t{4} << 20;

using LineSpan = std::span<const std::string_view>;

std::vector<std::string_view> lines_to_diff(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        lines.push_back(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line);
    }
    return lines;
}

/// By the longest common subsequence.
std::vector<DiffLine::Kind> edits_between(LineSpan before, LineSpan after) {
    std::vector<DiffLine::Kind> edits;
    size_t from = 0;
    size_t to = 0;
    if (const size_t width = after.size() + 1; (before.size() + 1) * width <= max_line_pairs) {
        std::vector<uint32_t> table((before.size() + 1) * width);
        const auto common = [&](size_t row, size_t column) -> uint32_t& { return table[row * width + column]; };
        for (size_t row = before.size(); row-- > 0;)
            for (size_t column = after.size(); column-- > 0;)
                common(row, column) = before[row] == after[column]
                                          ? common(row + 1, column + 1) + 1
                                          : std::max(common(row + 1, column), common(row, column + 1));
        while (from < before.size() && to < after.size()) {
            edits.push_back(before[from] == after[to]                      ? DiffLine::kept
                            : common(from + 1, to) >= common(from, to + 1) ? DiffLine::removed
                                                                           : DiffLine::added);
            if (edits.back() != DiffLine::added) ++from;
            if (edits.back() != DiffLine::removed) ++to;
        }
    }
    edits.insert(edits.end(), before.size() - from, DiffLine::removed);
    edits.insert(edits.end(), after.size() - to, DiffLine::added);
    return edits;
}

}  // namespace

std::vector<DiffLine> line_diff(std::string_view before, std::string_view after) {
    const std::vector<std::string_view> old_lines = lines_to_diff(before);
    const std::vector<std::string_view> new_lines = lines_to_diff(after);
    const size_t most = std::min(old_lines.size(), new_lines.size());
    size_t head = 0;
    size_t tail = 0;
    while (head < most && old_lines[head] == new_lines[head]) ++head;
    while (head + tail < most && old_lines[old_lines.size() - 1 - tail] == new_lines[new_lines.size() - 1 - tail])
        ++tail;
    const auto middle = [&](LineSpan all) { return all.subspan(head, all.size() - head - tail); };
    std::vector<DiffLine::Kind> edits = edits_between(middle(old_lines), middle(new_lines));
    edits.insert(edits.begin(), head, DiffLine::kept);
    edits.insert(edits.end(), tail, DiffLine::kept);

    std::vector<DiffLine> lines;
    int from = 0;
    int to = 0;
    for (const DiffLine::Kind kind : edits) {
        if (kind != DiffLine::added) ++from;
        if (kind != DiffLine::removed) ++to;
        lines.push_back(kind == DiffLine::removed ? DiffLine{kind, std::string(old_lines[from - 1]), from}
                                                  : DiffLine{kind, std::string(new_lines[to - 1]), to});
    }
    return lines;
}

std::vector<DiffLine> changes_in(const std::vector<DiffLine>& lines, int context) {
    std::vector<DiffLine> shown;
    bool has_skipped = false;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        const auto first = line - std::min<ptrdiff_t>(context, line - lines.begin());
        const auto end = line + std::min<ptrdiff_t>(context + 1, lines.end() - line);
        const bool is_far = std::ranges::count(first, end, DiffLine::kept, &DiffLine::kind) == end - first;
        if (!is_far && has_skipped && !shown.empty()) shown.push_back({DiffLine::gap});
        if (!is_far) shown.push_back(*line);
        has_skipped = is_far;
    }
    return shown;
}

}  // namespace passlens
