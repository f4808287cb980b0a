#include <map>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "filter/mask_plain_text.hpp"

namespace passlens {
namespace {

constexpr int max_latex_depth = 32;

/// Commands that change only how a formula looks.
const std::set<std::string_view> looks{
    ",",         ";",           ":",         "!",        " ",       "\n",       "[",      "]",
    "(",         ")",           "quad",      "qquad",    "enspace", "hfill",    "hline",  "displaystyle",
    "textstyle", "scriptstyle", "small",     "large",    "Large",   "bf",       "rm",     "mathbf",
    "mathrm",    "mathit",      "mathsf",    "mathtt",   "mathcal", "text",     "textbf", "boldsymbol",
    "bm",        "boxed",       "underline", "nonumber", "notag",   "thinspace"};
/// Likewise, with an argument that is no part of the formula.
const std::set<std::string_view> looks_with_argument{"phantom", "hphantom",  "vphantom",  "hspace", "vspace",
                                                     "color",   "textcolor", "cellcolor", "label",  "tag"};
const std::set<std::string_view> bracket_sizes{"left", "right", "big",  "Big",   "bigg",  "Bigg",  "bigl",
                                               "bigr", "Bigl",  "Bigr", "biggl", "biggr", "Biggl", "Biggr"};
const std::map<std::string_view, std::string_view> latex_symbols{
    {"cdot", "*"},      {"times", "*"},     {"ast", "*"},       {"div", "/"},       {"%", "%"},        {"top", "T"},
    {"intercal", "T"},  {"dots", "..."},    {"cdots", "..."},   {"ldots", "..."},   {"vdots", "..."},  {"ddots", "..."},
    {"omega", "omega"}, {"nabla", "nabla"}, {"Delta", "Delta"}, {"sigma", "sigma"}, {"kappa", "kappa"}};

class LatexReader {
public:
    explicit LatexReader(std::string_view text) : rest_(text) {}

    /// Up to the brace that closes the group, or the end.
    std::string group(int depth = 0) {
        std::string plain;
        while (!rest_.empty() && rest_[0] != '}') {
            if (take("\\over ") || take("\\over\n") || (rest_.starts_with("\\over{") && take("\\over")))
                return fmt::format("(({})/({}))", plain, deeper(depth, &LatexReader::group));
            const std::string piece = deeper(depth, &LatexReader::atom);
            const size_t last = plain.find_last_not_of(' ');
            const char before = last < plain.size() ? plain[last] : ' ';
            // In a formula, spaces mean nothing and neighbours multiply.
            if (piece == " " && is_among(before, "+-")) continue;
            if ((piece.starts_with("sqrt") && is_digit(before)) || (piece.starts_with(" [") && is_among(before, "]'")))
                plain += '*';
            plain += piece;
        }
        return plain;
    }

    bool is_done() const { return rest_.empty(); }

private:
    bool take(std::string_view start) {
        const bool found = rest_.starts_with(start);
        rest_.remove_prefix(found ? start.size() : 0);
        return found;
    }

    void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size())); }

    /// As the "[2pt]" after a row's end.
    void skip_option() {
        if (rest_.starts_with('[')) rest_.remove_prefix(std::min(rest_.find(']'), rest_.size() - 1) + 1);
    }

    std::string deeper(int depth, std::string (LatexReader::*read)(int)) {
        if (depth > max_latex_depth) throw InputError("The mask is nested over {} deep.", max_latex_depth);
        return (this->*read)(depth + 1);
    }

    std::string argument(int depth) {
        skip_spaces();
        if (rest_.empty() || rest_[0] == '}') throw InputError("A LaTeX command in the mask lacks its argument.");
        return std::string(trimmed(deeper(depth, &LatexReader::atom)));
    }

    std::string atom(int depth) {
        if (take("{,}")) return ".";
        if (take("{")) {
            std::string inside = group(depth);
            if (!take("}")) throw InputError("The mask lacks its closing \"}}\".");
            return inside;
        }
        const char letter = rest_[0];
        rest_.remove_prefix(1);
        if (letter == '\\') return command(depth);
        if (letter == '_') return "_" + replaced(argument(depth), " ", "");
        if (letter == '^') {
            const std::string exponent = argument(depth);
            return exponent == "T" ? "'" : "^(" + exponent + ")";
        }
        if (letter == ',' && tables_ > 0)
            throw InputError("A cell of the mask has a comma. Write a decimal mark as a point, or as {{,}}.");
        if (letter == '&') return tables_ > 0 || !has_environment_ ? "," : " ";
        if (letter == '\n' && !has_environment_) return "\n";
        return is_among(letter, "\n\t~$") ? " " : std::string(1, letter);
    }

    std::string environment(bool begins, int depth) {
        const std::string name = argument(depth);
        if (!name.ends_with("matrix") && !name.ends_with("matrix*") && name != "array" && name != "tabular") return " ";
        tables_ += begins ? 1 : -1;
        if (begins && name.ends_with('*')) skip_option();
        if (begins && (name == "array" || name == "tabular")) argument(depth);
        return begins ? " [" : "]";
    }

    std::string command(int depth) {
        const size_t letters = std::ranges::find_if_not(rest_, is_ascii_letter) - rest_.begin();
        const std::string_view name = rest_.substr(0, std::max<size_t>(letters, 1));
        rest_.remove_prefix(name.size());
        if (name == "\\" || name == "cr") {
            skip_option();
            return ";";
        }
        if (name == "begin" || name == "end") return environment(name == "begin", depth);
        if (name.ends_with("frac") && name.size() <= 5) {
            const std::string top = argument(depth);
            return fmt::format("(({})/({}))", top, argument(depth));
        }
        if (name == "sqrt") return fmt::format("sqrt({})", argument(depth));
        if (bracket_sizes.contains(name)) {
            skip_spaces();
            // Round ones may group a sum or a fraction. The others only frame a table.
            for (const std::string_view frame : {"[", "]", ".", "|", "\\{", "\\}", "\\lbrack", "\\rbrack"})
                if (take(frame)) break;
            return "";
        }
        if (looks_with_argument.contains(name)) return argument(depth).substr(0, 0);
        if (looks.contains(name)) return letters > 0 && !name.ends_with("quad") ? "" : " ";
        if (const auto symbol = latex_symbols.find(name); symbol != latex_symbols.end())
            return std::string(symbol->second);
        throw InputError("The LaTeX command \"\\{}\" cannot be worked out here. Write its value.", name.substr(0, 40));
    }

    std::string_view rest_;
    bool has_environment_ = rest_.find("\\begin") < rest_.size();
    int tables_ = 0;
};

/// Copied from Wikipedia, a formula comes as its rendered symbols and then as LaTeX.
std::string_view without_rendering(std::string_view text) {
    const size_t source = text.find("{\\displaystyle");
    if (source > text.size()) return text;
    const auto digits = [](std::string_view part) {
        std::string found;
        std::ranges::copy_if(part, std::back_inserter(found), is_digit);
        return found;
    };
    return digits(text.substr(0, source)) == digits(text.substr(source)) ? text.substr(source) : text;
}

}  // namespace

std::string without_latex(std::string_view text) {
    const auto starts_command = [](char first, char second) { return first == '\\' && second != '\n'; };
    if (std::ranges::adjacent_find(text, starts_command) == text.end()) return std::string(text);
    LatexReader reader(without_rendering(text));
    std::string plain(trimmed(reader.group()));
    if (!reader.is_done()) throw InputError("The mask has a \"}}\" that closes nothing.");
    if (plain.ends_with('.') && !plain.ends_with("...")) plain.pop_back();  // It ends a sentence.
    return plain;
}

}  // namespace passlens
