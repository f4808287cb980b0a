#include "filter/mask_text.hpp"

#include <cmath>
#include <regex>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "filter/mask_grammar.hpp"
#include "filter/mask_layout.hpp"
#include "filter/mask_plain_text.hpp"
#include "filter/presets.hpp"

namespace passlens {
namespace {

constexpr size_t max_mask_text_bytes = 8 << 20;
constexpr size_t header_letters = 64;

/// Whether "WIDTH HEIGHT [SCALE [OFFSET]]" stands above the rows.
bool fits_vips_header(const MaskTable& table) {
    const std::vector<double>& header = table.rows[0];
    const auto is_full = [&](const auto& row) { return static_cast<double>(row.size()) == header[0]; };
    return header.size() >= 2 && header.size() <= 4 && static_cast<double>(table.rows.size()) == header[1] + 1 &&
           table.rows.size() > 1 && table.divisor == 1 &&
           std::all_of(table.rows.begin() + 1, table.rows.end(), is_full);
}

void take_vips_header(MaskTable& table, MaskReading& reading) {
    const std::vector<double> header = table.rows[0];
    table.rows.erase(table.rows.begin());
    if (header.size() > 2) table.divisor *= header[2];
    if (header.size() > 3) reading.bias = header[3];
    reading.note("the first line is a libvips header");
}

void settle_shape(MaskTable& table, const MaskLayout& layout, MaskReading& reading) {
    const auto count = static_cast<double>(table.count());
    const double side = std::sqrt(count);
    if (std::fmod(side, 2) == 1 && side > 1 && !layout.size &&
        (table.may_be_square ||
         (table.is_wrapped && (!table.is_rectangular() || static_cast<double>(table.rows.size()) != side)))) {
        table.reshape(side, side);
        reading.note(fmt::format("a flat list of {} is taken as a square; put it in [ ] for a row", count));
    } else if (layout.is_grid && fits_vips_header(table)) {
        if (table.is_rectangular())
            reading.doubt("the first line is weights, although it would fit as a libvips header");
        else
            take_vips_header(table, reading);
    }
    for (size_t y = 1; y < table.rows.size(); ++y)
        if (table.rows[y].size() != table.rows[0].size())
            throw InputError("The mask is ragged: row {} has {}, but row 1 has {}. Make all rows the same length.",
                             y + 1, counted(std::ssize(table.rows[y]), "weight"), table.rows[0].size());
    if (layout.size && *layout.size != cv::Size(std::ssize(table.rows[0]), std::ssize(table.rows)))
        throw InputError("The mask's heading says {} of {}, but it has {} of {}. Paste the whole of it.",
                         counted(layout.size->height, "row"), layout.size->width, table.rows.size(),
                         table.rows[0].size());
}

/// A first row that counts may be the numbers of the columns. `what` names the row.
void check_counting(const MaskTable& table, const MaskLayout& layout, std::string_view what, MaskReading& reading) {
    const std::vector<double>& row = table.rows[0];
    for (size_t x = 0; x < row.size(); ++x)
        if (row[x] != row[0] + static_cast<double>(x)) return;
    const bool leaves_square = table.rows.size() == row.size() + 1;
    if (table.divisor != 1 || row.size() < (leaves_square ? 2 : 3) || table.rows.size() < 2) return;
    if (row[0] != 0 && (row[0] != 1 || !leaves_square || row.size() < 3)) return;
    // A project saves its rows with spaces, and must open again.
    if (leaves_square && row.size() > 2 && ((layout.is_sheet && row[0] == 0) || (layout.has_title && what == "column")))
        throw InputError("The mask's first {}, {}, may be labels or weights. Remove it, or put the mask in [ ].", what,
                         fmt::join(row, ","));
    reading.doubt(fmt::format("the first {0}, {1}, is taken as weights; remove it if it is a header or an index", what,
                              fmt::join(row, ",")));
}

MaskTable read_table(const std::string& plain, MaskReading& reading) {
    static const std::regex imagemagick(R"(^(\d{1,9})(?:x(\d{1,9}))?(?:\+(\d{1,9})\+(\d{1,9}))?\s*:)");
    const MaskLayout layout = mask_layout(plain, reading);
    const std::string_view body = trimmed(layout.body);
    const std::string start(body.substr(0, header_letters));
    std::smatch header;
    const bool is_imagemagick = std::regex_search(start, header, imagemagick);
    MaskTable table =
        parse_mask_table(mask_tokens(body.substr(is_imagemagick ? header.length() : 0)), is_imagemagick, reading);
    if (is_imagemagick) {
        table.reshape(std::stod(header[header[2].matched ? 2 : 1]), std::stod(header[1]));
        if (header[3].matched) reading.anchor = cv::Point(std::stoi(header[3]), std::stoi(header[4]));
        reading.note("ImageMagick's notation, as for Correlate; set flip for Convolve");
        return table;
    }
    const size_t lines = table.rows.size();
    settle_shape(table, layout, reading);
    if (layout.is_grid && lines == table.rows.size()) {
        check_counting(table, layout, "row", reading);
        check_counting(table.transposed(), layout, "column", reading);
    }
    return table;
}

}  // namespace

void MaskReading::note(const std::string& text) {
    if (const std::string shown = readable_text(text); std::ranges::count(notes, shown) == 0) notes.push_back(shown);
}

void MaskReading::doubt(const std::string& text) {
    note(text);
    is_doubtful = true;
}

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
    const MaskTable table = read_table(plain_mask_text(text), reading);
    validate_mask_size(std::ssize(table.rows[0]), std::ssize(table.rows));
    if (table.divisor == 0) throw InputError("The mask is divided by zero. Use another divisor.");
    reading.mask = {static_cast<int>(table.rows[0].size()), static_cast<int>(table.rows.size()), table.flat()};
    reading.divisor = table.divisor;
    return reading;
}

}  // namespace passlens
