#include "launch/formula.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>

#include <muParser.h>

#include "base/text.hpp"
#include "launch/wide_numbers.hpp"

namespace passlens {
namespace {

constexpr size_t max_formula_letters = 2000;
constexpr double max_count = 0x1p40;

double round_up(double value, double multiple) {
    return std::ceil(value / multiple) * multiple;
}

}  // namespace

Formulas::Formulas(Shape image, const std::vector<Stage>& stages)
    : names_{{"width", image.width},
             {"height", image.height},
             {"channels", image.channels},
             {"passes", stages.empty() ? 1 : 0}} {
    if (stages.empty()) return;
    for (const Stage& stage : stages) names_["passes"] += stage.active_passes();
    const Pass pass = stages[0].pass();
    names_.insert({{"mask_width", pass.mask.width},
                   {"mask_height", pass.mask.height},
                   {"radius", std::max(pass.mask.width, pass.mask.height) / 2},
                   {"divisor", pass.divisor},
                   {"bias", pass.bias}});
}

double Formulas::number(const Formula& formula) const {
    if (const auto plain = parse_number(formula)) return *plain;
    if (formula.size() > max_formula_letters)
        throw InputError("\"{}...\" is over the limit of {} letters for a formula.", formula.substr(0, 40),
                         max_formula_letters);
    // muParser knows no hexadecimal.
    if (const auto whole = lower_case(formula).find("0x") < formula.size() ? exact(formula) : std::nullopt)
        return static_cast<double>(*whole);
    try {
        mu::Parser parser;
        for (const auto& [name, value] : names_) parser.DefineConst(name, value);
        parser.DefineFun("round_up", round_up);
        parser.DefineFun("floor", static_cast<double (*)(double)>(std::floor));
        parser.DefineFun("ceil", static_cast<double (*)(double)>(std::ceil));
        parser.SetExpr(formula);
        const double value = parser.Eval();
        if (parser.GetNumResults() != 1) throw InputError("\"{}\" is a list, where one number is needed.", formula);
        if (!std::isfinite(value)) throw InputError("\"{}\" does not come to a number.", formula);
        return value;
    } catch (const mu::ParserError& error) {
        if (error.GetCode() != mu::ecUNASSIGNABLE_TOKEN)
            throw InputError("\"{}\" is no formula: {}.", formula, error.GetMsg());
        std::vector<std::string> known;
        for (const auto& [name, value] : names_) known.push_back(name);
        throw InputError("\"{}\" has an unknown word, \"{}\". Formulas know: {}, round_up, floor, ceil, min, max.{}",
                         formula, trimmed(error.GetToken()), fmt::join(known, ", "),
                         names_.contains("radius") ? "" : " The mask's sizes need a stage.");
    }
}

std::optional<long double> Formulas::exact(const Formula& formula) const {
    return formula.size() > max_formula_letters ? std::nullopt : exact_value(formula, names_);
}

std::string Formulas::text(const Formula& formula) const {
    const auto whole = exact(formula);
    return whole && std::abs(*whole) >= 0x1p53 ? wide_text(*whole) : fmt::format("{}", number(formula));
}

size_t Formulas::count(const Formula& formula, size_t least) const {
    const double value = number(formula);
    if (value != std::floor(value))
        throw InputError("\"{}\" is {:g}, not a whole number. Use floor or round_up.", formula, value);
    if (value < static_cast<double>(least))
        throw InputError("\"{}\" is {:g}, but must be at least {}.", formula, value, least);
    if (value > max_count) throw InputError("\"{}\" is {:g}, which is too large.", formula, value);
    return static_cast<size_t>(value);
}

size_t Formulas::count_or(const Formula& formula, size_t if_empty, size_t least) const {
    return formula.empty() ? if_empty : count(formula, least);
}

std::vector<std::string> Formulas::options(std::string_view text) const {
    std::string expanded;
    for (size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
        const size_t close = text.find('}', open);
        if (close == std::string_view::npos) throw InputError("The options have a \"{{\" with no \"}}\".");
        const std::string inside(text.substr(open + 1, close - open - 1));
        // Braces around a list of values are C's own, as in -DMASK={1,2,1}.
        const bool is_list = inside.find(',') < inside.find('(');
        expanded += fmt::format("{}{}", text.substr(0, open), is_list ? "{" + inside + "}" : this->text(inside));
        text.remove_prefix(close + 1);
    }
    std::vector<std::string> words;
    for (const std::string& word : quoted_words(expanded.append(text))) {
        if (!words.empty() && (words.back() == "-D" || words.back() == "-I" || words.back() == "-U"))
            words.back() += word;
        else
            words.push_back(word);
    }
    return words;
}

}  // namespace passlens
