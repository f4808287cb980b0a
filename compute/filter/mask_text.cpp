#include "filter/mask_text.hpp"

#include <cmath>
#include <regex>
#include <sstream>

#include "base/text.hpp"
#include "filter/mask_grammar.hpp"
#include "filter/presets.hpp"

namespace passlens {
namespace {

constexpr size_t max_mask_text_bytes = 8 << 20;
constexpr int max_title_lines = 8;
constexpr size_t header_letters = 64;

/// Skips "const float k[3][3] =" and its kin, and gives the sizes in its square brackets.
size_t skip_declaration(const std::vector<MaskToken>& tokens, std::vector<double>& sizes) {
    if (tokens[0].kind != MaskToken::word) return 0;
    std::vector<double> found;
    for (size_t at = 0;
         tokens[at].kind != MaskToken::end && tokens[at].kind != MaskToken::line_end && !tokens[at].is("("); ++at) {
        if (tokens[at].kind == MaskToken::number && tokens[at - 1].is("[") && tokens[at + 1].is("]"))
            found.push_back(tokens[at].value);
        if (!tokens[at].is("=") && !tokens[at].is("<<") && !tokens[at].is("{")) continue;
        sizes = found;
        return tokens[at].is("{") ? at : at + 1;
    }
    return 0;
}

/// "WIDTH HEIGHT [SCALE [OFFSET]]" above the rows.
void take_vips_header(MaskTable& table, MaskReading& reading) {
    const std::vector<double> header = table.rows[0];
    const auto is_full = [&](const auto& row) { return static_cast<double>(row.size()) == header[0]; };
    if (header.size() < 2 || header.size() > 4 || static_cast<double>(table.rows.size()) != header[1] + 1 ||
        !std::all_of(table.rows.begin() + 1, table.rows.end(), is_full))
        return;
    table.rows.erase(table.rows.begin());
    if (header.size() > 2) table.divisor *= header[2];
    if (header.size() > 3) reading.bias = header[3];
    reading.notes.emplace_back("the first line is a libvips header");
}

void settle_shape(MaskTable& table, const std::vector<double>& declared, MaskReading& reading) {
    const auto count = static_cast<double>(table.flat().size());
    const double side = std::sqrt(count);
    const bool is_flat = table.may_be_square || table.is_wrapped;
    if (declared.size() == 2 && is_flat) {
        table.reshape(declared[0], declared[1]);
    } else if (std::fmod(side, 2) == 1 && side > 1 &&
               (table.may_be_square || (table.is_wrapped && !table.is_rectangular()))) {
        table.reshape(side, side);
        reading.notes.push_back(fmt::format("a flat list of {} is taken as a square; put it in [ ] for a row", count));
    } else if (!table.is_rectangular() && table.divisor == 1) {
        take_vips_header(table, reading);
    }
    for (size_t y = 1; y < table.rows.size(); ++y)
        if (table.rows[y].size() != table.rows[0].size())
            throw InputError("The mask is ragged: row {} has {}, but row 1 has {}. Make all rows the same length.",
                             y + 1, counted(std::ssize(table.rows[y]), "weight"), table.rows[0].size());
}

/// "0,25 0,5" is two weights in much of the world, and four elsewhere.
void refuse_doubtful_commas(const std::string& body) {
    const std::string line = body.substr(0, std::min(body.find('\n'), 4 * header_letters));
    static const std::regex decimals(R"(\s*[\[(]?\s*(-?\d+(,\d+)?[ ;]+)*-?0,\d+([ ;]+-?\d+(,\d+)?)+[ ;\])]*)");
    static const std::regex long_fraction(R"(0,\d\d|,\d+ +-?\d)");
    if (std::regex_match(line, decimals) && std::regex_search(line, long_fraction))
        throw InputError("The commas in \"{}\" may be decimal marks, or part the weights. Write decimals with a point.",
                         line.substr(0, 40));
}

void read_table(const std::string& body, MaskReading& reading) {
    static const std::regex imagemagick(R"(^(\d{1,9})(?:x(\d{1,9}))?(?:\+(\d{1,9})\+(\d{1,9}))?\s*:)");
    const std::string start = body.substr(0, header_letters);
    std::smatch header;
    const bool is_imagemagick = std::regex_search(start, header, imagemagick);
    if (!is_imagemagick) refuse_doubtful_commas(body);
    const std::vector<MaskToken> tokens =
        mask_tokens(std::string_view(body).substr(is_imagemagick ? header.length() : 0));
    std::vector<double> declared;
    MaskTable table = parse_mask_table(tokens, is_imagemagick ? 0 : skip_declaration(tokens, declared), is_imagemagick);
    if (is_imagemagick) {
        table.reshape(std::stod(header[header[2].matched ? 2 : 1]), std::stod(header[1]));
        if (header[3].matched) reading.anchor = cv::Point(std::stoi(header[3]), std::stoi(header[4]));
        reading.notes.emplace_back("ImageMagick's notation, as for Correlate; set flip for Convolve");
    }
    settle_shape(table, declared, reading);
    validate_mask_size(std::ssize(table.rows[0]), std::ssize(table.rows));
    if (table.divisor == 0) throw InputError("The mask is divided by zero. Use another divisor.");
    reading.mask = {static_cast<int>(table.rows[0].size()), static_cast<int>(table.rows.size()), table.flat()};
    reading.divisor = table.divisor;
}

/// A line that starts with a letter and holds no mask.
bool is_title(std::string_view line) {
    const std::string lower = lower_case(line);
    const bool starts_with_letter = (lower[0] >= 'a' && lower[0] <= 'z') || (lower[0] & 0x80) != 0;
    const bool opens_mask =
        line.find_first_of("[{") != std::string::npos || std::ranges::count(line, '(') != std::ranges::count(line, ')');
    return starts_with_letter && !opens_mask && !trimmed(line).ends_with('=') && !lower.starts_with("nan") &&
           !lower.starts_with("inf") && !lower.starts_with("columns ");
}

/// Whether the first line is as wide as the second, and all numbers but for its first cell: a row with a bad cell.
bool starts_with_row(const std::string& body) {
    std::istringstream lines(body);
    std::array<std::string, 2> line;
    std::getline(std::getline(lines, line[0]), line[1]);
    const char mark = line[1].find(',') == std::string::npos ? ' ' : ',';
    std::array<std::vector<std::string>, 2> cells;
    for (size_t row = 0; row < 2; ++row) {
        std::istringstream parts(line[row]);
        for (std::string cell; std::getline(parts >> std::ws, cell, mark);) cells[row].push_back(cell);
    }
    return cells[0].size() > 1 && cells[0].size() == cells[1].size() &&
           std::all_of(cells[0].begin() + 1, cells[0].end(), [](const auto& cell) { return parse_number(cell); });
}

}  // namespace

void MaskReading::apply_to(Stage& stage) const {
    stage.mask = mask;
    stage.divisor = divisor;
    stage.bias = bias;
    stage.anchor = anchor;
    stage.pair = pair;
    stage.preset = preset;
}

std::string MaskReading::account() const {
    Stage stage;
    apply_to(stage);
    const Pass pass = stage.pass();
    return fmt::format("Read as {} wide and {} high, with divisor {:g}, bias {:g} and anchor ({}, {}){}{}.", mask.width,
                       mask.height, pass.divisor, pass.bias, pass.anchor.x, pass.anchor.y, notes.empty() ? "" : ": ",
                       fmt::join(notes, "; "));
}

MaskReading read_mask(std::string_view text) {
    if (text.size() > max_mask_text_bytes)
        throw InputError("The mask's text is over the limit of {} MB.", max_mask_text_bytes >> 20);
    if (auto preset = read_preset(trimmed(text))) return *preset;
    MaskReading reading;
    std::string body(trimmed(plain_mask_text(text, reading.notes)));
    for (int titles = 0; titles < max_title_lines && body.find('\n') != std::string::npos &&
                         is_title(body.substr(0, body.find('\n'))) && !starts_with_row(body);
         ++titles) {
        reading.notes.push_back(
            fmt::format("\"{}\" is a title", trimmed(body.substr(0, std::min<size_t>(body.find_first_of(",\n"), 40)))));
        body = trimmed(body.substr(body.find('\n')));
    }
    read_table(body, reading);
    return reading;
}

}  // namespace passlens
