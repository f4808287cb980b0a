#include "filter/presets.hpp"

#include <cmath>

#include "base/text.hpp"

namespace passlens {
namespace {

constexpr std::string_view usual_formula = "exp(-(x^2 + y^2) / 4)";

void set_parameter(Recipe& recipe, size_t position, std::string_view text) {
    const auto& parameters = recipe.preset->parameters;
    if (const size_t equals = text.find('='); equals != std::string_view::npos) {
        position =
            std::ranges::find(parameters, trimmed(text.substr(0, equals)), &PresetParameter::name) - parameters.begin();
        text.remove_prefix(equals + 1);
    }
    if (position >= parameters.size()) {
        std::vector<std::string_view> names;
        for (const PresetParameter& known : parameters) names.push_back(known.name);
        throw InputError("The preset \"{}\" takes {}{}.", recipe.preset->name,
                         names.empty() ? "no parameter" : "only: ", fmt::join(names, ", "));
    }
    const PresetParameter& parameter = parameters[position];
    const auto value = parse_number(text);
    const bool whole = parameter.is_whole;
    if (!value || *value < parameter.least || *value > parameter.most || (whole && *value != std::floor(*value)))
        throw InputError("The {} of \"{}\" must be a {}number from {} to {}, not \"{}\".", parameter.name,
                         recipe.preset->name, whole ? "whole " : "", parameter.least, parameter.most, text);
    recipe.values[position] = *value;
}

std::optional<Recipe> read_recipe(std::string_view text) {
    const size_t colon = text.find(':');
    const std::string name = lower_case(text.substr(0, colon));
    const auto preset = std::ranges::find(presets(), name, &Preset::name);
    if (preset == presets().end() || text.find('\n') != std::string_view::npos) return std::nullopt;
    Recipe recipe = preset->usual();
    text = colon == std::string_view::npos ? "" : text.substr(colon + 1);
    for (size_t position = 0; !text.empty(); ++position) {
        const std::string_view part = text.substr(0, text.find(','));
        if (preset->takes_formula &&
            (position > 0 || part.size() == text.size() || !(parse_number(part) || part.starts_with("size=")))) {
            recipe.formula = trimmed(text);
            break;
        }
        set_parameter(recipe, position, part);
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    return recipe;
}

}  // namespace

Recipe Preset::usual() const {
    Recipe recipe{this, {}, std::string(takes_formula ? usual_formula : "")};
    for (const PresetParameter& parameter : parameters) recipe.values.push_back(parameter.usual);
    return recipe;
}

MaskReading Recipe::make() const {
    MaskReading reading = preset->make(*this);
    reading.preset = text();
    reading.notes.push_back("the preset " + reading.preset);
    return reading;
}

std::string Recipe::text() const {
    std::vector<std::string> parts;
    for (size_t index = 0; index < values.size(); ++index)
        parts.push_back(fmt::format("{}={}", preset->parameters[index].name, values[index]));
    if (preset->takes_formula) parts.push_back(formula);
    return fmt::format("{}{}{}", preset->name, parts.empty() ? "" : ":", fmt::join(parts, ","));
}

std::optional<MaskReading> read_preset(std::string_view text) {
    if (const auto recipe = read_recipe(text)) return recipe->make();
    const std::string word = lower_case(text);
    if (word.empty() || word[0] < 'a' || word[0] > 'z' || word.find_first_of(" \t\r\n,;([{=") != std::string::npos)
        return std::nullopt;
    std::vector<std::string_view> names;
    for (const Preset& known : presets()) names.push_back(known.name);
    throw InputError("The mask \"{}\" is no preset, file or list of weights. The presets are: {}.", text.substr(0, 200),
                     fmt::join(names, ", "));
}

std::optional<Recipe> recipe_of(const Stage& stage) {
    try {
        auto recipe = read_recipe(stage.preset);
        return recipe && recipe->make().mask == stage.mask ? recipe : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;  // It is only a hint, perhaps from another release. The weights are what counts.
    }
}

}  // namespace passlens
