#include "filter/mask_text.hpp"

#include <cmath>
#include <span>

#include "base/text.hpp"
#include "filter/presets.hpp"

namespace passlens {
namespace {

using Row = std::vector<double>;

std::vector<std::string_view> pieces(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> result;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find_first_of(separators, start), text.size());
        result.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return result;
}

/// What word processors and spreadsheets put in place of plain characters, undone; comments dropped.
std::string plain(std::string_view text) {
    std::string result;
    for (const std::string_view line : pieces(text, "\r\n")) result.append(line.substr(0, line.find('#'))).append("\n");
    for (const auto& [from, to] :
         {std::pair{"\uFEFF", ""}, {"\u2212", "-"}, {"\u2013", "-"}, {"\u00A0", " "}, {"\"", ""}})
        result = replaced(std::move(result), from, to);
    return result;
}

double weight_of(std::string_view word, size_t row) {
    const size_t slash = word.find('/');
    const auto numerator = parse_number(word.substr(0, slash));
    const auto denominator = slash == std::string_view::npos ? 1.0 : parse_number(word.substr(slash + 1));
    if (!numerator || !denominator)
        throw InputError("\"{}\" in row {} of the mask is not a number. Write rows such as \"1 2 1; 2 4 2; 1 2 1\".",
                         word.substr(0, 40), row);
    if (*denominator == 0) throw InputError("\"{}\" in row {} of the mask divides by zero.", word, row);
    return *numerator / *denominator;
}

Row row_of(std::string_view line, size_t number) {
    Row row;
    bool gap = false;
    for (const std::string_view cell : pieces(line, ",")) {
        if (trimmed(cell).empty()) {
            gap = !row.empty();
            continue;
        }
        if (gap) throw InputError("The mask has an empty cell in row {}. Write 0 there.", number);
        for (const std::string_view word : pieces(cell, " \t"))
            if (!word.empty()) row.push_back(weight_of(word, number));
    }
    return row;
}

/// A spreadsheet's export, in which semicolons or tabs part the cells and so a comma is a decimal mark.
bool is_sheet(std::string_view body) {
    const auto lines = pieces(trimmed(body), "\n");
    const auto parted_by = [&](char separator) {
        return std::ranges::all_of(lines, [&](std::string_view line) {
            const std::string_view cells = trimmed(line);
            return cells.empty() || (cells.find(separator) < cells.size() - 1 && cells.find(' ') == std::string::npos &&
                                     cells.find(",\t") == std::string::npos);
        });
    };
    return (lines.size() > 1 && parted_by(';')) || parted_by('\t');
}

std::vector<Row> rows_of(std::string body) {
    if (is_sheet(body)) body = replaced(replaced(replaced(std::move(body), ",", "."), ";", ","), "\t", ",");
    // In nested brackets a row ends with its bracket, and may wrap over lines.
    const bool nested = body.find_first_of("[{(") != std::string::npos;
    if (nested) body = replaced(std::move(body), "\n", " ");
    std::vector<Row> rows;
    for (const std::string_view line : pieces(body, nested ? "[]{}();" : ";\n"))
        if (Row row = row_of(line, rows.size() + 1); !row.empty()) rows.push_back(std::move(row));
    return rows;
}

Mask mask_of(const std::vector<Row>& rows, bool may_be_square) {
    if (rows.empty()) throw InputError("The mask is empty. Write rows such as \"1 2 1; 2 4 2; 1 2 1\".");
    size_t width = rows[0].size();
    Row weights;
    for (size_t y = 0; y < rows.size(); ++y) {
        if (rows[y].size() != width)
            throw InputError("The mask is ragged: row {} has {}, but row 1 has {}. Make all rows the same length.",
                             y + 1, counted(rows[y].size(), "weight"), width);
        weights.insert(weights.end(), rows[y].begin(), rows[y].end());
    }
    const auto side = static_cast<size_t>(std::lround(std::sqrt(width)));
    if (may_be_square && rows.size() == 1 && side * side == width && side % 2 == 1) width = side;
    validate_mask_size(width, weights.size() / width);
    return {static_cast<int>(width), static_cast<int>(weights.size() / width), weights};
}

}  // namespace

void MaskReading::apply_to(Stage& stage) const {
    stage.mask = mask;
    stage.divisor = divisor;
    stage.bias = bias;
    stage.anchor = anchor;
}

MaskReading read_mask(std::string_view text) {
    const std::string cleaned = plain(text);
    std::string_view body = trimmed(cleaned);
    if (auto preset = read_preset(body)) return *preset;

    MaskReading reading;
    const size_t bracket = body.empty() ? std::string_view::npos : std::string_view("[{(").find(body[0]);
    if (bracket != std::string_view::npos) {
        const char closer = "]})"[bracket];
        const size_t end = body.rfind(closer);
        if (end == std::string_view::npos) throw InputError("The mask lacks its closing \"{}\".", closer);
        const std::string_view rest = trimmed(body.substr(end + 1));
        if (rest.starts_with('/'))
            reading.divisor = parse_divisor(rest.substr(1));
        else if (!rest.empty() && rest != ";")
            throw InputError("\"{}\" after the mask is not a divisor such as \"/ 16\".", rest.substr(0, 40));
        if (reading.divisor == 0.0) throw InputError("The mask is divided by zero. Use another divisor.");
        body = body.substr(1, end - 1);
    }
    reading.mask = mask_of(rows_of(std::string(body)), bracket != 0);
    return reading;
}

std::string mask_text(const Mask& mask, std::string_view row_separator) {
    std::vector<std::string> rows;
    for (int y = 0; y < mask.height; ++y)
        rows.push_back(fmt::format("{}", fmt::join(std::span(mask.weights).subspan(y * mask.width, mask.width), " ")));
    // Brackets keep a row of nine from being read as a square.
    if (mask.height == 1 && mask.width > 1) return fmt::format("[{}]", rows[0]);
    return fmt::format("{}", fmt::join(rows, row_separator));
}

}  // namespace passlens
