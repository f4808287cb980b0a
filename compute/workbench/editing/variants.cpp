#include "editing/variants.hpp"

#include <fmt/ranges.h>

#include "editing/stage_words.hpp"

namespace passlens {
namespace {

/// Of a project and of a variant alike.
auto filter_parts(auto& holder) {
    return std::tie(holder.channels, holder.depth, holder.light, holder.luminance_only, holder.stages);
}

using Settings = std::map<int, std::string>;

Settings image_settings(const Variant& variant) {
    constexpr std::string_view channels[] = {"", "gray", "RGB", "RGBA"};
    constexpr std::string_view depths[] = {"", "8-bit", "16-bit", "floats"};
    Settings settings{{0, std::string(channels[static_cast<size_t>(variant.channels)])},
                      {1, std::string(depths[static_cast<size_t>(variant.depth)])},
                      {2, variant.light == Light::linear ? "linear light" : ""},
                      {3, variant.luminance_only ? "brightness only" : ""}};
    std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
    return settings;
}

/// A stage, or with no name the image's settings. The second blur of one variant answers to the second of another.
struct Ingredient {
    std::string name;
    int occurrence = 0;
    Settings settings;
};
using Ingredients = std::vector<Ingredient>;

Ingredients ingredients_of(const Variant& variant) {
    Ingredients all;
    std::map<std::string, int> seen;
    for (const Stage& stage : variant.stages)
        if (!stage.bypassed) {
            const std::string name = short_name(stage);
            all.push_back({name, seen[name]++, settings_of(stage)});
        }
    all.push_back({.settings = image_settings(variant)});
    return all;
}

/// What sets an ingredient apart from its counterparts.
struct Contrast {
    bool is_in_all = true;
    std::vector<std::string> words;
};

Contrast contrast_of(const Ingredient& own, const std::vector<Ingredients>& all) {
    Contrast contrast;
    Settings differing;
    for (const Ingredients& others : all) {
        const auto other = std::ranges::find_if(
            others, [&](const Ingredient& each) { return each.name == own.name && each.occurrence == own.occurrence; });
        if (other == others.end())
            contrast.is_in_all = false;
        else
            std::ranges::set_difference(own.settings, other->settings, std::inserter(differing, differing.end()));
    }
    for (const auto& [number, words] : differing) contrast.words.push_back(words);
    return contrast;
}

std::string names_in(const Ingredients& ingredients) {
    std::vector<std::string> names;
    for (const Ingredient& each : ingredients)
        if (!each.name.empty()) names.push_back(each.name);
    return names.empty() ? "No filter" : fmt::format("{}", fmt::join(names, " + "));
}

std::string title_among(const Ingredients& own, const std::vector<Ingredients>& all) {
    std::vector<Contrast> contrasts;
    int shared_stages = 0;
    for (const Ingredient& each : own)
        if (contrasts.emplace_back(contrast_of(each, all)).is_in_all && !each.name.empty()) ++shared_stages;
    std::string title;
    for (size_t index = 0; index < own.size(); ++index) {
        const auto& [is_in_all, words] = contrasts[index];
        const std::string& name = own[index].name;
        if (is_in_all && words.empty()) continue;
        const bool is_added = !is_in_all && (shared_stages > 0 || !title.empty());
        if (!title.empty()) title += is_added ? " " : ", ";
        if (is_added) title += "+ ";
        if (!name.empty() && (!is_in_all || shared_stages > 1)) title += words.empty() ? name : name + " ";
        title += fmt::format("{}", fmt::join(words, ", "));
    }
    return title.empty() ? names_in(own) : title;
}

}  // namespace

std::optional<size_t> present_variant(const Project& project) {
    for (size_t index = 0; index < project.variants.size(); ++index)
        if (filter_parts(project.variants[index]) == filter_parts(project)) return index;
    return std::nullopt;
}

void keep_variant(Project& project) {
    if (present_variant(project)) return;
    if (project.variants.size() >= max_variants)
        throw InputError("A project holds at most {} variants. Remove one first.", max_variants);
    filter_parts(project.variants.emplace_back()) = filter_parts(project);
}

void restore_variant(Project& project, size_t index) {
    filter_parts(project) = filter_parts(project.variants.at(index));
}

std::vector<std::string> variant_titles(const std::vector<Variant>& variants) {
    std::vector<Ingredients> all;
    std::ranges::transform(variants, std::back_inserter(all), ingredients_of);
    std::vector<std::string> titles;
    std::map<std::string, int> uses;
    for (size_t index = 0; index < variants.size(); ++index) {
        const std::string& name = variants[index].name;
        const std::string title = name.empty() ? title_among(all[index], all) : name;
        const int use = ++uses[title];
        titles.push_back(use > 1 && name.empty() ? fmt::format("{} ({})", title, use) : title);
    }
    return titles;
}

std::string variant_account(const Variant& variant) {
    std::vector<std::string> lines;
    for (const Ingredient& each : ingredients_of(variant)) {
        std::vector<std::string> words;
        for (const auto& [number, setting] : each.settings) words.push_back(setting);
        if (!words.empty())
            lines.push_back(fmt::format("{}: {}", each.name.empty() ? "Image" : each.name, fmt::join(words, ", ")));
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace passlens
