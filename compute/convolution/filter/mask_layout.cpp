#include "filter/mask_layout.hpp"

#include <regex>
#include <sstream>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "filter/mask_plain_text.hpp"
#include "filter/mask_tokens.hpp"

namespace passlens {
namespace {

using Lines = std::vector<std::string>;

constexpr int max_title_lines = 8;
constexpr size_t max_title_letters = 2000;
constexpr size_t max_mask_lines = 1 << 17;

bool is_blank(std::string_view line) {
    return line.find_first_not_of(" \t,;") == std::string_view::npos;
}

bool is_weight(const std::string& cell) {
    return parse_number(replaced(replaced(cell, ",", "."), "/", "")).has_value();
}

bool starts_with_letter(std::string_view text) {
    if (text.empty()) return false;
    const Letter first = first_letter(text);
    const bool is_symbol = first.code < 0xC0 || (first.code >= 0x2000 && first.code < 0x2C00);
    return is_ascii_letter(text[0]) || !first.is_valid || !is_symbol;
}

/// Markdown, and tables drawn in text, become cells between tabs.
Lines without_bars(Lines lines) {
    if (std::ranges::none_of(lines, [](const std::string& line) { return line.find('|') < line.size(); })) return lines;
    std::erase_if(lines, [](const std::string& line) {
        return line.find_first_not_of("|+-=: \t") > line.size() && line.find_first_of("-=") < line.size();
    });
    for (std::string& line : lines) {
        std::string_view inside = trimmed(line);
        if (inside.find('|') > inside.size()) continue;
        if (inside.starts_with('|')) inside.remove_prefix(1);
        if (inside.ends_with('|')) inside.remove_suffix(1);
        Lines cells = cells_of(inside, '|');
        for (std::string& cell : cells) {
            for (const std::string_view emphasis : {"**", "__", "$"})
                if (cell.size() > 2 * emphasis.size() && cell.starts_with(emphasis) && cell.ends_with(emphasis))
                    cell = cell.substr(emphasis.size(), cell.size() - 2 * emphasis.size());
        }
        line = fmt::format("{}", fmt::join(cells, "\t"));
    }
    return lines;
}

/// What parts the cells of the lines of numbers. Between tabs or semicolons, a comma can only be a decimal mark.
char mark_of(const Lines& lines) {
    int rows = 0;
    bool semicolons = true;
    bool tabs = true;
    bool has_inner_tab = false;
    bool commas = false;
    // Titles come first, and a row may start with its label.
    const bool has_bare_row = !lines.empty() && !starts_with_letter(trimmed(lines.back()));
    for (const std::string& line : lines) {
        const std::string_view cells = trimmed(line);
        const auto has = [&](std::string_view part) { return cells.find(part) != std::string_view::npos; };
        if (is_blank(cells) || (starts_with_letter(cells) && has_bare_row)) continue;
        const bool plain = !has("(") && (!has(" ") || has("; "));
        semicolons = semicolons && plain && cells.find(';') < cells.size() - 1 &&
                     replaced(std::string(cells), "; ", "").find(' ') == std::string::npos;
        tabs = tabs && !has("(") && line.find('\t') < line.size() && !has(",\t") && !has(";") && !has(", ");
        has_inner_tab = has_inner_tab || has("\t") || (line.ends_with('\t') && !has(",") && !has(" "));
        commas = commas || has(",");
        ++rows;
    }
    return tabs && has_inner_tab ? '\t' : semicolons && rows > 1 ? ';' : commas ? ',' : ' ';
}

bool is_label(const std::string& cell) {
    const std::string word = lower_case(cell);
    return starts_with_letter(cell) && cell.find_first_of("=(") > cell.size() && word != "nan" && word != "inf" &&
           word != "na" && word != "n/a";
}

/// Whether they are 0 1 2, 1 2 3 or -1 0 1.
bool counts_up(const Lines& cells) {
    const double first = parse_number(cells[0]).value_or(2);
    for (size_t index = 0; index < cells.size(); ++index)
        if (parse_number(cells[index]) != first + static_cast<double>(index)) return false;
    return first == 0 || first == 1 || 1 - 2 * first == static_cast<double>(cells.size());
}

/// Takes off the heading and the first column, if they are labels as pandas and R write them.
bool take_labels(Lines& lines, char mark) {
    Lines heading = cells_of(lines[0], mark);
    Lines index;
    std::vector<Lines> rows;
    for (size_t y = 1; y < lines.size(); ++y) {
        if (is_blank(lines[y])) continue;
        Lines& row = rows.emplace_back(cells_of(lines[y], mark));
        index.push_back(row[0]);
        row.erase(row.begin());
        if (row.empty() || row.size() != rows[0].size()) return false;
    }
    if (rows.empty()) return false;
    const bool has_corner = heading.size() == rows[0].size() + 1;
    const bool index_is_words = std::ranges::all_of(index, is_label);
    if (has_corner && !heading[0].empty() && !index_is_words) return false;
    if (has_corner && !heading[0].empty() && !std::ranges::all_of(heading, is_label)) return false;
    if (has_corner) heading.erase(heading.begin());
    if (heading.size() != rows[0].size() || !(index_is_words || counts_up(index))) return false;
    if (!counts_up(heading) && !std::ranges::all_of(heading, is_label)) return false;
    // Or it is a title, or a row that lacks a weight, above a mask whose first column happens to count.
    const bool is_set_in = has_corner || (lines[0].starts_with("  ") && !lines[1].starts_with("  "));
    const bool counts_from_zero = heading[0] == "0" && index[0] == "0" && rows.size() > 1;
    if (!is_set_in && !counts_from_zero) return false;
    lines.clear();
    for (const Lines& row : rows) lines.push_back(fmt::format("{}", fmt::join(row, std::string(1, mark))));
    return true;
}

/// Whether the line ends in about as many numbers as the next has cells: a row with a bad cell or a name before it.
bool is_spoilt_row(const std::string& line, const std::string& next, char mark) {
    const auto filled_cells = [mark](const std::string& text) {
        Lines cells = cells_of(text, mark);
        std::erase(cells, "");
        return cells;
    };
    const Lines cells = filled_cells(line);
    const auto weights = static_cast<size_t>(std::ranges::count_if(cells, is_weight));
    const Lines below = filled_cells(next);
    return weights > 0 && weights + 1 >= below.size() && below.size() > 1 && is_weight(below[0]);
}

/// A line of words that holds no mask and no code.
bool is_title(const std::string& whole_line) {
    static const std::regex sized(R"(\d+ ?[x*] ?\d+ +[A-Za-z][^\[(=]*)");
    static const std::regex code(R"(^(import|from \S+ import|nan|inf|n/a|na)\b|[\[{]|=\s*$)", std::regex::icase);
    const std::string line(
        trimmed(whole_line.substr(std::min(whole_line.find_first_not_of(" \t,;"), whole_line.size()))));
    if (line.size() > max_title_letters) return false;
    if (std::regex_match(line, sized)) return true;
    if (!starts_with_letter(line) || std::regex_search(line, code) ||
        std::ranges::count(line, '(') != std::ranges::count(line, ')'))
        return false;
    if (utf8_length(line) < line.size()) return true;
    const std::vector<MaskToken> tokens = mask_tokens(line);
    const size_t value = end_of_declaration(tokens, 0);
    return value == 0 || (value > 2 && language_of(tokens) == Language::other && !line.ends_with(';'));
}

/// A title is left out, so it may not say how the weights are scaled.
void refuse_scale_in(const std::string& title) {
    static const std::regex scale(
        R"((^|[^\d/])\d+ ?/ ?\d+ *([^\d/ ]|$)|(^|[^\w)])/ ?\d|\*\s*$|)"
        R"((divi|scale|factor|multipl|times|bias|offset|normali)[a-z]*[ :=,;\t]*(by |is |of )?[-\d.]+(?![\dx*]))",
        std::regex::icase);
    if (std::regex_search(title, scale))
        throw InputError("The line \"{}\" may scale the mask. Write that as in \"[1 2 1] / 4\", or remove the line.",
                         trimmed(title).substr(0, 60));
}

/// Julia's "3×3 Matrix{Float64}:" and "3-element Vector{Int64}:".
std::optional<cv::Size> size_in_heading(const std::string& line) {
    static const std::regex julia(R"(\s*(\d{1,6})(?:\*(\d{1,6})|-element) [A-Za-z][^:]*\{[^:]*(::[^:]*)*:\s*)");
    std::smatch match;
    if (line.size() > 200 || line.find("with indices") < line.size() || !std::regex_match(line, match, julia))
        return std::nullopt;
    return cv::Size(match[2].matched ? std::stoi(match[2]) : 1, std::stoi(match[1]));
}

/// What MATLAB and Octave print under a matrix's name.
void drop_kind_of_matrix(Lines& lines) {
    static const std::regex kind(R"(\s*(Diagonal Matrix|\d+\*\d+ \w+ (matrix|row vector|column vector))\s*)");
    const auto name = std::ranges::find_if(lines, [](const std::string& line) { return trimmed(line).ends_with('='); });
    if (name == lines.end()) return;
    const auto next = std::find_if_not(name + 1, lines.end(), is_blank);
    if (next != lines.end() && next->size() < 80 && std::regex_match(*next, kind)) lines.erase(next);
}

/// Blocks of one height with empty lines between them.
void refuse_several_grids(const Lines& lines) {
    std::vector<int> heights{0};
    for (const std::string& line : lines) {
        if (!is_blank(line))
            heights.back() += trimmed(line).ends_with('=') || trimmed(line).ends_with('*') ? 0 : 1;
        else if (heights.back() > 0)
            heights.push_back(0);
    }
    std::erase(heights, 0);
    if (heights.size() > 1 && heights[0] > 1 && std::ranges::count(heights, heights[0]) == std::ssize(heights))
        throw InputError("The text may be {} masks of {} rows, or one. Paste one mask, with no empty line inside it.",
                         heights.size(), heights[0]);
}

/// Puts commas between a spreadsheet's cells, and points in its decimals.
void with_commas(Lines& lines, char mark, MaskReading& reading) {
    std::string thousands;
    bool has_sure_decimal = false;
    for (std::string& line : lines) {
        Lines cells = cells_of(line, mark);
        for (std::string& cell : cells) {
            if (cell.find(',') > cell.size()) continue;
            reading.note("commas are decimal marks");
            const bool is_sure = cell.size() - cell.find(',') != 4 || cell.starts_with("0,") || cell.starts_with("-0,");
            has_sure_decimal = has_sure_decimal || is_sure;
            if (!is_sure) thousands = cell;
            cell = replaced(cell, ",", ".");
        }
        line = fmt::format("{}", fmt::join(cells, ","));
    }
    if (!has_sure_decimal) refuse_thousands(thousands);
}

/// "0,25" on each line is a column of decimals in much of the world, and two columns elsewhere.
void check_column_of_decimals(const Lines& lines, MaskReading& reading) {
    static const std::regex decimal(R"(-?\d+(,\d+)?)");
    static const std::regex telling(R"(-0,\d+|0,\d\d+|-?\d+,0\d+)");
    std::string example;
    bool is_telling = false;
    bool all_below_one = true;
    for (const std::string& whole_line : lines) {
        const std::string line(trimmed(whole_line));
        if (line.empty()) continue;
        if (line.size() > 40 || !std::regex_match(line, decimal)) return;
        const bool has_comma = line.find(',') < line.size();
        if (has_comma && example.empty()) example = line;
        is_telling = is_telling || !has_comma || std::regex_match(line, telling);
        all_below_one = all_below_one && line.starts_with("0,") && line != "0,0";
    }
    if (example.empty()) return;
    if (is_telling || all_below_one)
        throw InputError("\"{}\" in the mask may be the decimal {}, or two weights. Write {} or \"{}\".", example,
                         replaced(example, ",", "."), replaced(example, ",", "."), replaced(example, ",", ", "));
    reading.doubt(fmt::format("\"{}\" is two weights; write a decimal with a point", example));
}

}  // namespace

std::vector<std::string> cells_of(std::string_view line, char mark) {
    Lines cells;
    for (size_t at = 0; at <= line.size();) {
        const size_t end = std::min(mark == ' ' ? line.find_first_of(" \t", at) : line.find(mark, at), line.size());
        if (end > at || mark != ' ') cells.emplace_back(trimmed(line.substr(at, end - at)));
        at = end + 1;
    }
    return cells;
}

MaskLayout mask_layout(std::string_view plain, MaskReading& reading) {
    if (static_cast<size_t>(std::ranges::count(plain, '\n')) > max_mask_lines)
        throw InputError("The text is too long for a mask of up to 255x255.");
    Lines lines;
    std::istringstream stream{std::string(plain)};
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    lines = without_bars(with_blocks_joined(lines, reading));
    while (!lines.empty() && is_blank(lines.back())) lines.pop_back();

    drop_kind_of_matrix(lines);
    MaskLayout layout;
    const char mark = mark_of(lines);
    bool has_labels = false;
    for (int titles = 0; titles < max_title_lines; ++titles) {
        lines.erase(lines.begin(), std::ranges::find_if_not(lines, is_blank));
        if (lines.size() < 2) break;
        has_labels = take_labels(lines, mark);
        if (has_labels) break;
        if (const auto size = size_in_heading(lines[0])) {
            layout.size = size;
        } else if (is_title(lines[0]) && !is_spoilt_row(lines[0], lines[1], mark)) {
            refuse_scale_in(lines[0]);
            const std::string_view title = trimmed(lines[0]);
            reading.note(fmt::format("\"{}\" is a title", title.substr(0, std::min<size_t>(title.find(",,"), 40))));
            layout.has_title = true;
        } else {
            break;
        }
        lines.erase(lines.begin());
    }
    if (has_labels) reading.note("the first line and the first column are labels");

    const auto is_bare = [](const std::string& line) { return line.find_first_of("[{<") > line.size(); };
    if (std::ranges::all_of(lines, is_bare)) {
        refuse_several_grids(lines);
        check_column_of_decimals(lines.size() == 1 ? cells_of(lines[0], ';') : lines, reading);
        if (mark == '\t' || mark == ';') with_commas(lines, mark, reading);
        layout.is_grid = !has_labels && !layout.size && lines.size() > 1;
        layout.is_sheet = layout.is_grid && mark != ' ';
        if (has_labels && lines.size() == 1) lines[0] = "[" + lines[0] + "]";
    }
    layout.body = fmt::format("{}", fmt::join(lines, "\n"));
    return layout;
}

}  // namespace passlens
