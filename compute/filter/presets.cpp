#include "filter/presets.hpp"

#include <cmath>

#include "base/text.hpp"

namespace passlens {
namespace {

/// An averaging mask from a function of the offset from its middle.
template <typename Weight>
MaskReading average(int size, Weight weight) {
    Mask mask{size, size, {}};
    const double middle = (size - 1) / 2.0;
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x) mask.weights.push_back(weight(x - middle, y - middle));
    return {.mask = mask, .divisor = std::nullopt};
}

MaskReading box(int size) {
    return average(size, [](double, double) { return 1; });
}

MaskReading disc(int size) {
    return average(size, [&](double x, double y) { return std::hypot(x, y) <= size / 2.0 - 0.1; });
}

MaskReading motion(int size) {
    return average(size, [](double x, double y) { return x == y; });
}

/// Up to 7x7 the binomial weights, which are whole and so exact; beyond that, samples with sigma = size / 6.
MaskReading gaussian(int size) {
    const auto line = [&](double offset) {
        if (size > 7) return std::exp(-18 * offset * offset / (size * size));
        const double rank = offset + (size - 1) / 2.0;
        return std::round(std::tgamma(size) / std::tgamma(rank + 1) / std::tgamma(size - rank));
    };
    return average(size, [&](double x, double y) { return line(x) * line(y); });
}

MaskReading three_by_three(std::vector<double> weights) {
    return {.mask = {3, 3, std::move(weights)}};
}

// clang-format off
constexpr Preset all_presets[] = {
    {"identity", "Identity", 0, [](int) { return three_by_three({0, 0, 0, 0, 1, 0, 0, 0, 0}); }},
    {"box", "Box blur", 3, box},
    {"gaussian", "Gaussian blur", 3, gaussian},
    {"disc", "Disc blur", 7, disc},
    {"motion", "Motion blur", 9, motion},
    {"sharpen", "Sharpen", 0, [](int) { return three_by_three({0, -1, 0, -1, 5, -1, 0, -1, 0}); }},
    {"laplacian", "Laplacian", 0, [](int) { return three_by_three({0, 1, 0, 1, -4, 1, 0, 1, 0}); }},
    {"sobel-x", "Sobel x", 0, [](int) { return three_by_three({-1, 0, 1, -2, 0, 2, -1, 0, 1}); }},
    {"sobel-y", "Sobel y", 0, [](int) { return three_by_three({-1, -2, -1, 0, 0, 0, 1, 2, 1}); }},
    {"emboss", "Emboss", 0, [](int) { return three_by_three({-2, -1, 0, -1, 1, 1, 0, 1, 2}); }},
};
// clang-format on

}  // namespace

std::span<const Preset> presets() {
    return all_presets;
}

const Preset* preset_of(const Mask& mask) {
    const auto* found =
        std::ranges::find_if(all_presets, [&](const Preset& preset) { return preset.make(mask.width).mask == mask; });
    return found == std::end(all_presets) ? nullptr : found;
}

std::optional<MaskReading> read_preset(std::string_view text) {
    const std::string word = lower_case(text);
    if (word.empty() || word[0] < 'a' || word[0] > 'z' || word.find_first_of(" \t\n,;") != std::string::npos)
        return std::nullopt;
    const size_t colon = word.find(':');
    const auto* preset = std::ranges::find(all_presets, std::string_view(word).substr(0, colon), &Preset::name);
    if (preset == std::end(all_presets)) {
        std::vector<std::string_view> names;
        for (const Preset& known : all_presets) names.push_back(known.name);
        throw InputError("The mask \"{}\" is no preset, file or list of weights. The presets are: {}.",
                         text.substr(0, 200), fmt::join(names, ", "));
    }
    if (colon == std::string::npos) return preset->make(preset->default_size);
    if (preset->default_size == 0) throw InputError("The preset \"{}\" has one size only.", preset->name);
    const double size = parse_number(word.substr(colon + 1)).value_or(0);
    if (size < 1 || size > max_mask_side || size != std::floor(size))
        throw InputError("The size in \"{}\" must be a whole number from 1 to {}.", text, max_mask_side);
    return preset->make(static_cast<int>(size));
}

}  // namespace passlens
