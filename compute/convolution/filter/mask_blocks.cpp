#include <regex>

#include "base/text.hpp"
#include "filter/mask_layout.hpp"

namespace passlens {
namespace {

using Cells = std::vector<std::string>;

/// The first and last column that a block's heading names.
std::optional<std::pair<size_t, size_t>> block_heading(const std::string& line, const Cells& cells) {
    static const std::regex matlab(R"(\s*Columns? (\d{1,6})(?: (?:through|and|to) (\d{1,6}))?:?\s*)");
    static const std::regex r_label(R"(\[,(\d{1,6})\])");
    std::smatch match;
    if (line.size() < 60 && std::regex_match(line, match, matlab))
        return std::pair(std::stoul(match[1]), std::stoul(match[match[2].matched ? 2 : 1]));
    if (!std::regex_match(cells[0], match, r_label)) return std::nullopt;
    const size_t first = std::stoul(match[1]);
    for (size_t index = 0; index < cells.size(); ++index)
        if (cells[index] != fmt::format("[,{}]", first + index)) return std::nullopt;
    return std::pair(first, first + cells.size() - 1);
}

/// R's vector: each line starts with the number of its first element.
std::optional<std::string> r_vector(const std::vector<std::string>& lines) {
    Cells all;
    for (const std::string& line : lines) {
        const Cells cells = cells_of(line, ' ');
        if (cells.empty()) continue;
        if (cells[0] != fmt::format("[{}]", all.size() + 1) || cells.size() < 2 || !parse_number(cells[1]))
            return std::nullopt;
        all.insert(all.end(), cells.begin() + 1, cells.end());
    }
    return all.empty() ? std::nullopt : std::optional(fmt::format("[{}]", fmt::join(all, " ")));
}

}  // namespace

std::vector<std::string> with_blocks_joined(const std::vector<std::string>& lines, MaskReading& reading) {
    if (const auto vector = r_vector(lines)) return {*vector};
    std::vector<std::string> kept;
    std::vector<Cells> rows;
    size_t columns = 0;
    size_t row = 0;
    bool is_r = false;
    for (const std::string& line : lines) {
        Cells cells = cells_of(line, ' ');
        const auto heading = cells.empty() ? std::nullopt : block_heading(line, cells);
        const bool has_label = !cells.empty() && cells[0] == fmt::format("[{},]", row + 1);
        if (heading) {
            if (heading->first != columns + 1)
                throw InputError("The mask's columns go from {} to {}. Paste the whole of one mask.", columns,
                                 heading->first);
            columns = heading->second;
            row = 0;
            is_r = cells[0].starts_with('[');
        } else if (columns == 0 && !has_label && rows.empty()) {
            kept.push_back(line);
        } else if (!cells.empty()) {
            if (has_label || (is_r && is_identifier(cells[0]))) cells.erase(cells.begin());
            if (++row > rows.size()) rows.emplace_back();
            rows[row - 1].insert(rows[row - 1].end(), cells.begin(), cells.end());
        }
    }
    for (size_t y = 0; y < rows.size(); ++y) {
        if (columns > 0 && rows[y].size() != columns)
            throw InputError("The mask's headings name {}, but row {} has {}. Paste the whole of it.",
                             counted(static_cast<int64_t>(columns), "column"), y + 1, rows[y].size());
        kept.push_back(fmt::format("[{}]", fmt::join(rows[y], " ")));
    }
    if (!rows.empty()) reading.note("the numbers of rows and columns are labels");
    return kept;
}

}  // namespace passlens
