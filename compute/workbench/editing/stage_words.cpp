#include "editing/stage_words.hpp"

#include "base/text.hpp"
#include "filter/presets.hpp"

namespace passlens {
namespace {

std::string parameter_words(const Recipe& recipe, size_t index) {
    const PresetParameter& parameter = recipe.preset->parameters[index];
    if (parameter.is_automatic_at_zero && recipe.values[index] == 0) return fmt::format("auto {}", parameter.name);
    return fmt::format("{} {:g}", parameter.name, recipe.values[index]);
}

std::string size_words(const Mask& mask) {
    return fmt::format("{}×{}", mask.width, mask.height);
}

/// Empty where a setting is as usual.
std::vector<std::string> arithmetic_words(const Stage& stage, const std::optional<Recipe>& recipe) {
    const bool has_own_divisor = stage.divisor && stage.divisor != (recipe ? recipe->make().divisor : 1);
    return {has_own_divisor ? fmt::format("divisor {:g}", *stage.divisor) : "",
            stage.bias != 0 ? fmt::format("bias {:g}", stage.bias) : "",
            stage.border != Border::replicate ? fmt::format("{} border", name_of(stage.border)) : "",
            stage.anchor ? fmt::format("anchor {},{}", stage.anchor->x, stage.anchor->y) : "",
            stage.flip ? "flipped" : "",
            stage.alpha == Alpha::filter ? "alpha filtered" : ""};
}

}  // namespace

std::string short_name(const Stage& stage) {
    const auto recipe = recipe_of(stage);
    if (!recipe) return "Mask";
    const Preset& preset = *recipe->preset;
    if (preset.name == "log") return "LoG";
    if (preset.name == "dog") return "DoG";
    return std::string(preset.title.substr(0, preset.title.find(' ')));
}

std::string stage_detail(const Stage& stage) {
    const auto recipe = recipe_of(stage);
    const bool has_parameter = recipe && !recipe->values.empty() && recipe->preset->parameters[0].name != "size";
    const std::string detail = has_parameter ? parameter_words(*recipe, 0) : size_words(stage.mask);
    return stage.passes == 1 ? detail : detail + ", " + counted(stage.passes, "pass", "passes");
}

std::map<int, std::string> settings_of(const Stage& stage) {
    const auto recipe = recipe_of(stage);
    std::vector<std::string> words;
    for (size_t index = 0; recipe && index < recipe->values.size(); ++index)
        words.push_back(parameter_words(*recipe, index));
    words.push_back(recipe ? recipe->formula : size_words(stage.mask));
    words.push_back(counted(stage.passes, "pass", "passes"));
    std::ranges::copy(arithmetic_words(stage, recipe), std::back_inserter(words));
    std::map<int, std::string> settings;
    for (int index = 0; index < std::ssize(words); ++index)
        if (!words[index].empty()) settings[index] = words[index];
    return settings;
}

bool has_unusual_arithmetic(const Stage& stage) {
    return !std::ranges::all_of(arithmetic_words(stage, recipe_of(stage)), &std::string::empty);
}

}  // namespace passlens
