#include "filter/mask_rows.hpp"

#include "base/text.hpp"
#include "filter/mask_calls.hpp"

namespace passlens {

void MaskRows::add(MaskTable cell, int row) {
    Row& last = rows_.back();
    if (count_ == 0 && closer_.empty()) indent_ = commas_;
    if (!marks_mix_ && (last.cells.empty() ? commas_ != indent_ : commas_ > 1))
        throw InputError("The mask has an empty cell in row {}. Write 0 there.",
                         last.cells.empty() && commas_ < indent_ ? 1 : row);
    if (last.cells.empty() || commas_ == 0) last.runs.push_back(0);
    ++last.runs.back();
    ++count_;
    tables_ += cell.rank > 0 ? 1 : 0;
    last.cells.push_back(std::move(cell));
    commas_ = 0;
}

bool MaskRows::end_row(bool is_last) {
    const bool had_comma = std::exchange(commas_, 0) > 0;
    if (rows_.back().cells.empty()) return false;
    lines_end_in_commas_ = lines_end_in_commas_ && (had_comma || is_last);
    rows_.emplace_back();
    return rows_[rows_.size() - 2].cells[0].rank == 0;
}

/// "0,25 0,5" is two weights in much of the world, and "[1, 2 -1]" is two in Python. But "1,2,1 2,4,2" is clear.
void MaskRows::check_marks(int last_row) const {
    for (size_t y = 0; y < rows_.size() && !marks_mix_; ++y) {
        const std::vector<size_t>& runs = rows_[y].runs;
        if (runs.size() == 1 || runs.size() == rows_[y].cells.size()) continue;
        if (closer_.empty() && runs[0] > 2 && std::ranges::count(runs, runs[0]) == std::ssize(runs)) continue;
        throw InputError(
            "Row {} of the mask has commas between only some numbers: they may be decimal marks, or one is missing. "
            "Write decimals with a point, and part all weights alike.",
            rows_.size() > 1 ? static_cast<int>(y) + 1 : last_row);
    }
}

MaskTable MaskRows::stacked() const {
    const Row& first = rows_[0];
    if (count_ == 2 && first.runs.size() == 2 && first.cells[0].rank == 0) return first.cells[1].scaled(first.cells[0]);
    if (tables_ < count_)
        throw InputError("The mask has numbers both inside and beside its brackets. Put each row in brackets.");
    std::vector<MaskTable> parts;
    for (const Row& row : rows_) parts.insert(parts.end(), row.cells.begin(), row.cells.end());
    if (std::ranges::any_of(parts, [](const MaskTable& part) { return part.rank > 1; }))
        throw InputError("The text has several masks, or more than two dimensions. Paste one plane of it.");
    return joined(parts, false);
}

MaskTable MaskRows::table(int row) {
    if (rows_.back().cells.empty()) rows_.pop_back();
    if (rows_.empty()) throw InputError("The mask is empty. Write rows such as \"1 2 1; 2 4 2; 1 2 1\".");
    check_marks(row);
    const bool only_groups = closer_.empty() || (closer_ == ")" && commas_ == 0);
    if (count_ == 1 && only_groups) return rows_[0].cells[0];
    MaskTable result;
    if (count_ == 1 && tables_ == 1) {
        result = rows_[0].cells[0];
        ++result.rank;
    } else if (tables_ > 0) {
        result = stacked();
    } else {
        std::vector<MaskTable> lines;
        for (const Row& line : rows_) lines.push_back(joined(line.cells, true));
        result = lines.size() == 1 ? lines[0] : joined(lines, false);
        const bool is_flat = closer_.empty() || closer_ == "}";
        result.may_be_square = is_flat && lines.size() == 1;
        result.is_wrapped = lines_end_in_commas_ && lines.size() > 1 && !closer_.empty() && closer_ != "]";
    }
    result.is_list = (closer_ == "]" || closer_ == ")") && (rows_.size() == 1 || lines_end_in_commas_) &&
                     std::ranges::all_of(rows_, [](const Row& line) { return line.runs.size() == 1; });
    return result;
}

MaskTable Declaration::applied_to(MaskTable value, Language language) const {
    const bool is_unsigned = std::ranges::count(types, "unsigned") > 0;
    for (const std::string& type : types) {
        if (type == "long" && types.back() == "double") continue;
        value =
            as_type(std::move(value), is_unsigned && (type == "char" || type == "short") ? "u" + type : type, language);
    }
    if (sides.empty()) return value;
    if (value.rank == 0) throw InputError("The text sets only one weight of \"{}\". Paste the whole mask.", name);
    const auto known = [](double side) { return side > 0 ? side : -1; };
    const double height = sides.size() > 1 ? known(sides[sides.size() - 2]) : -1;
    const double width = known(sides.back());
    const auto count = static_cast<double>(value.count());
    if (sides.size() > 1 && (value.may_be_square || value.is_wrapped) && (height > 0 || width > 0))
        value.reshape(height, width);
    const bool fits = sides.size() == 1 ? width < 0 || width == count ||
                                              (value.rank == 2 && !value.is_wrapped &&
                                               width == static_cast<double>(value.rows.size()))
                                        : (height < 0 || height == static_cast<double>(value.rows.size())) &&
                                              (width < 0 || width == static_cast<double>(value.rows[0].size()));
    if (!fits || (sides.size() > 2 && sides[0] > 1))
        throw InputError(
            "The mask is declared as [{}], but has {} in {}. C would fill the rest with 0: write them all.",
            fmt::join(sides, "]["), counted(static_cast<int64_t>(value.count()), "weight"),
            counted(std::ssize(value.rows), "row"));
    return value;
}

}  // namespace passlens
