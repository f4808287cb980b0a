#include <span>

#include "base/text.hpp"
#include "filter/mask_text.hpp"

namespace passlens {
namespace {

struct Punctuation {
    std::string_view cells, rows;
    std::string_view row_start{}, row_end{};
    bool as_floats = false;  ///< As C's float literals.
};

std::string table(const Mask& mask, const Punctuation& marks, double divisor = 1) {
    std::vector<std::string> rows;
    for (int y = 0; y < mask.height; ++y) {
        std::vector<std::string> cells;
        for (int x = 0; x < mask.width; ++x) {
            const double weight = mask.at(x, y) / divisor + 0.0;
            cells.push_back(marks.as_floats ? fmt::format("{:#}f", static_cast<float>(weight))
                                            : fmt::format("{}", weight));
        }
        rows.push_back(fmt::format("{}{}{}", marks.row_start, fmt::join(cells, marks.cells), marks.row_end));
    }
    return fmt::format("{}", fmt::join(rows, marks.rows));
}

}  // namespace

std::string mask_text(const Mask& mask, std::string_view row_separator) {
    // Brackets keep a row of nine from being read as a square.
    const bool bracketed = mask.height == 1 && mask.width > 1;
    return table(mask, {" ", row_separator, bracketed ? "[" : "", bracketed ? "]" : ""});
}

std::string mask_in(Notation notation, const Pass& pass) {
    const Mask& mask = pass.mask;
    const double divisor = pass.divisor;
    const std::string over = divisor == 1 ? "" : fmt::format(" / {}", divisor);
    switch (notation) {
    case Notation::plain:
        return divisor == 1 ? mask_text(mask, "\n") : fmt::format("[{}]{}", table(mask, {" ", "\n "}), over);
    case Notation::csv:
        // Two columns could be taken for one of decimal commas.
        return table(mask, {mask.width == 2 ? ", " : ",", "\n"}, divisor);
    case Notation::sheet:
        return table(mask, {"\t", "\n"}, divisor);
    case Notation::numpy:
        return fmt::format("np.array([{}], dtype=np.float32){}", table(mask, {", ", ",\n          ", "[", "]"}), over);
    case Notation::matlab:
        return fmt::format("[{}]{}", table(mask, {" ", "; "}), over);
    case Notation::c:
        return fmt::format("const float mask[{}][{}] = {{\n{}\n}};", mask.height, mask.width,
                           table(mask, {", ", "\n", "    {", "},", true}, divisor));
    case Notation::opencv:
        return fmt::format("cv::Mat mask = (cv::Mat_<float>({}, {}) <<\n    {}){};", mask.height, mask.width,
                           table(mask, {", ", ",\n    "}), over);
    case Notation::imagemagick:
        return fmt::format("{}x{}+{}+{}: {}", mask.width, mask.height, pass.anchor.x, pass.anchor.y,
                           table(mask, {",", "  "}, divisor));
    case Notation::vips:
        // With four columns, a header of four numbers would look like one more row. A fifth of zeros changes no pixel.
        if (mask.width == 4 && pass.bias != 0)
            return mask_in(notation, {mask.resized(5, mask.height), pass.anchor, pass.divisor, pass.bias});
        return fmt::format("{} {} {}{}\n{}", mask.width, mask.height, divisor,
                           mask.width == 4 && pass.bias == 0 ? "" : fmt::format(" {}", pass.bias),
                           table(mask, {" ", "\n"}));
    case Notation::gmic:
        return fmt::format("({})", table(mask, {",", ";"}, divisor));
    default:
        return fmt::format("{}\\begin{{bmatrix}} {} \\end{{bmatrix}}",
                           divisor == 1 ? "" : fmt::format("\\frac{{1}}{{{}}}", divisor),
                           table(mask, {" & ", " \\\\ "}));
    }
}

}  // namespace passlens
