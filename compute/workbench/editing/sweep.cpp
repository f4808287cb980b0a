#include "editing/sweep.hpp"

#include "base/text.hpp"

namespace passlens {
namespace {

constexpr double largest_typed_number = 1e9;

double& parameter_in(Recipe& recipe, std::string_view name) {
    const auto& parameters = recipe.preset->parameters;
    return recipe.values.at(std::ranges::find(parameters, name, &PresetParameter::name) - parameters.begin());
}

/// The first value, and the step to the next.
std::pair<double, double> usual_steps(const Knob& knob, const Stage& stage, int count, double white) {
    const int below = (count - 1) / 2;
    if (knob.name == "passes") return {std::max(stage.passes - below, 1), 1};
    if (knob.name == "bias") return {0, (white > 1 ? white + 1 : white) / 8};
    if (knob.name == "divisor") return {stage.pass().divisor / 2, stage.pass().divisor / 4};
    Recipe recipe = recipe_of(stage).value();
    const double now = parameter_in(recipe, knob.name);
    if (knob.name == "size") return {std::max<double>(stage.mask.width - 2 * below, 3), 2};
    if (knob.most == 360) return {0, 180.0 / count};
    if (now == 0) return {0, 1.0 / std::max(count - 1, 1)};
    return {now / 2, now / 2};
}

std::string knob_words(const Knob& knob, double value) {
    return knob.name == "passes" ? counted(std::lround(value), "pass", "passes")
                                 : fmt::format("{} {:g}", knob.name, value);
}

}  // namespace

void adjust_preset(Stage& stage, const Recipe& recipe) {
    MaskReading made = recipe.make();
    if (const auto old_recipe = recipe_of(stage)) {
        const MaskReading old = old_recipe->make();
        if (stage.divisor != old.divisor) made.divisor = stage.divisor;
        if (stage.bias != old.bias) made.bias = stage.bias;
    }
    made.apply_to(stage);
}

void Knob::set(std::vector<Stage>& stages, double value) const {
    Stage& own = stages.at(stage);
    if (name == "passes") {
        own.passes = cvRound(value);
    } else if (name == "bias") {
        own.bias = value;
    } else if (name == "divisor") {
        own.divisor = value;
    } else {
        Recipe recipe = recipe_of(own).value();
        parameter_in(recipe, name) = value;
        adjust_preset(own, recipe);
    }
}

std::vector<Knob> knobs_of(const std::vector<Stage>& stages) {
    std::vector<Knob> knobs;
    for (int index = 0; index < std::ssize(stages); ++index) {
        if (stages[index].bypassed) continue;
        if (const auto recipe = recipe_of(stages[index]))
            for (const PresetParameter& each : recipe->preset->parameters)
                knobs.push_back({index, std::string(each.name), each.least, each.most, each.step < 1 ? 2 : 0});
        knobs.push_back({index, "passes", 0, max_passes});
        for (const char* name : {"bias", "divisor"})
            knobs.push_back({index, name, -largest_typed_number, largest_typed_number, 3});
    }
    return knobs;
}

std::vector<double> SweepAxis::values() const {
    const double scale = std::pow(10, knob.decimals);
    std::vector<double> all;
    for (int index = 0; index < count; ++index) {
        const double exact = std::lerp(from, to, index / std::max(count - 1.0, 1.0));
        const double value = std::clamp(std::round(exact * scale) / scale + 0.0, knob.least, knob.most);  // Not -0.
        if (all.empty() || all.back() != value) all.push_back(value);
    }
    return all;
}

SweepAxis usual_axis(const Knob& knob, const std::vector<Stage>& stages, int count, double white) {
    const auto [first, step] = usual_steps(knob, stages.at(knob.stage), count, white);
    return {knob, std::clamp(first, knob.least, knob.most),
            std::clamp(first + step * (count - 1), knob.least, knob.most), count};
}

std::vector<SweepCell> sweep_cells(const std::vector<Stage>& stages, std::span<const SweepAxis> axes) {
    std::vector<SweepCell> cells{{.stages = stages}};
    for (const SweepAxis& axis : axes) {
        const std::vector<SweepCell> row = std::exchange(cells, {});
        for (const double value : axis.values())
            for (SweepCell cell : row) {
                cell.label += (cell.label.empty() ? "" : ", ") + knob_words(axis.knob, value);
                try {
                    axis.knob.set(cell.stages, value);
                    validate(cell.stages);
                } catch (const InputError& error) {
                    cell.error = error.what();
                }
                cells.push_back(std::move(cell));
            }
    }
    return cells;
}

}  // namespace passlens
