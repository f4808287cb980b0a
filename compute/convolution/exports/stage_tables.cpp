#include "exports/stage_tables.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "exports/stage_plan.hpp"
#include "filter/c_words.hpp"

namespace passlens {
namespace {

cv::Mat_<double> table_of(const Mask& mask) {
    return cv::Mat(mask.weights).reshape(1, mask.height);
}

int channel_count(Channels channels) {
    return std::array{0, 1, 3, 4}[static_cast<size_t>(channels)];
}

std::string c_rows(const cv::Mat_<double>& table, double divisor) {
    std::string text;
    for (int y = 0; y < table.rows; ++y) {
        text += "   ";
        for (const double weight : table.row(y)) text += fmt::format(" {:#}f,", static_cast<float>(weight / divisor));
        text += "\n";
    }
    return text;
}

std::string c_arrays(const StagePlan& plan, double divisor) {
    const Pass& pass = plan.pass;
    std::string text =
        fmt::format("// {}\ninline const float weights{}[] = {{\n{}{}}};\n", plan.reason, plan.number,
                    c_rows(table_of(pass.mask), divisor),
                    pass.pair ? "    // The second mask.\n" + c_rows(table_of(*pass.pair), divisor) : "");
    if (plan.method == ExportMethod::separable)
        text += fmt::format("inline const float factors{}[] = {{\n{}{}}};\n", plan.number,
                            c_rows(plan.factors.rows, divisor), c_rows(plan.factors.columns.t(), 1));
    return text + "\n";
}

std::string c_stage(const StagePlan& plan, double divisor) {
    const Pass& pass = plan.pass;
    return fmt::format(
        "    {{.pass = {{.width = {}, .height = {}, .anchor_x = {}, .anchor_y = {}, .masks = {},\n"
        "              .border = {}, .alpha = {}_ALPHA, .divisor = {:#}f, .bias = {:#}f}},\n"
        "     .passes = {}, .method = {}, .weights = weights{}, .factors = {}}},\n",
        pass.mask.width, pass.mask.height, pass.anchor.x, pass.anchor.y, pass.pair ? 2 : 1, word_in_c(pass.border),
        word_in_c(pass.alpha), static_cast<float>(pass.divisor / divisor), static_cast<float>(pass.bias), plan.passes,
        word_in_c(plan.method), plan.number,
        plan.method == ExportMethod::separable ? fmt::format("factors{}", plan.number) : "nullptr");
}

std::string python_mask(const std::vector<cv::Mat_<double>>& tables) {
    std::vector<std::string> texts;
    for (const cv::Mat_<double>& table : tables) {
        std::vector<std::string> rows(table.rows);
        for (int y = 0; y < table.rows; ++y)
            rows[y] = fmt::format("[{}]", fmt::join(table[y], table[y] + table.cols, ", "));
        texts.push_back(fmt::format("[{}]", fmt::join(rows, table.cols == 1 ? ", " : ",\n              ")));
    }
    return fmt::format("            [{}],\n", fmt::join(texts, ",\n             "));
}

std::string python_stage(const StagePlan& plan) {
    const Pass& pass = plan.pass;
    std::string masks = plan.method == ExportMethod::separable ? python_mask({plan.factors.rows, plan.factors.columns})
                                                               : python_mask({table_of(pass.mask)});
    if (pass.pair) masks += python_mask({table_of(*pass.pair)});
    return fmt::format(
        "    # {}\n    Stage(\n        masks=[\n{}        ],\n        size=({}, {}), anchor=({}, {}), divisor={}, "
        "bias={},\n        border=\"{}\", alpha=\"{}\", passes={},\n    ),\n",
        plan.reason, masks, pass.mask.width, pass.mask.height, pass.anchor.x, pass.anchor.y, pass.divisor, pass.bias,
        name_of(pass.border), name_of(pass.alpha), plan.passes);
}

}  // namespace

std::string stages_header(const ExportedFilter& filter, ExportTarget target) {
    std::string arrays;
    std::string stages;
    for (const StagePlan& plan : plan_stages(filter.stages, target)) {
        const double divisor = has_whole_weights(plan.pass) ? 1 : plan.pass.divisor;
        arrays += c_arrays(plan, divisor);
        stages += c_stage(plan, divisor);
    }
    constexpr std::string_view depths[] = {"-1", "CV_8U", "CV_16U", "CV_32F"};
    const std::string settings = fmt::format(
        "constexpr int wanted_channels = {};  // 0 keeps the image's own\n"
        "constexpr int wanted_depth = {};  // -1 keeps the image's own\n"
        "constexpr bool in_linear_light = {};\nconstexpr bool luminance_only = {};\n",
        channel_count(filter.channels), depths[static_cast<size_t>(filter.depth)], filter.light == Light::linear,
        filter.luminance_only);
    return replaced(replaced(std::string(embedded_file("resources/export/stages.hpp.in")), "@SETTINGS@", settings),
                    "@STAGES@", fmt::format("{}inline const std::vector<Stage> stages = {{\n{}}};", arrays, stages));
}

std::string python_module(const ExportedFilter& filter) {
    // The template is a module that does nothing, so that it can be linted as it stands.
    std::string text(embedded_file("resources/export/numpy/image_filter.py"));
    const auto set = [&](std::string_view head, std::string_view usual, std::string_view value) {
        text = replaced(text, fmt::format("{} = {}", head, usual), fmt::format("{} = {}", head, value));
    };
    constexpr std::string_view depths[] = {"None", R"("uint8")", R"("uint16")", R"("float32")"};
    if (filter.channels != Channels::keep)
        set("CHANNELS: int | None", "None", std::to_string(channel_count(filter.channels)));
    set("DEPTH: str | None", "None", depths[static_cast<size_t>(filter.depth)]);
    if (filter.light == Light::linear) set("LINEAR_LIGHT", "False", "True");
    if (filter.luminance_only) set("LUMINANCE_ONLY", "False", "True");
    std::string stages;
    for (const StagePlan& plan : plan_stages(filter.stages, ExportTarget::numpy)) stages += python_stage(plan);
    set("STAGES: list[Stage]", "[]", fmt::format("[\n{}]  # fmt: skip", stages));
    return text;
}

}  // namespace passlens
