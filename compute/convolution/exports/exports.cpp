#include "exports/exports.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "filter/c_words.hpp"
#include "filter/chain.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

/// Lists what was written, so that a later export can tell it from the user's own work.
constexpr auto manifest_name = ".passlens-export";

std::string manifest_line(const std::string& name, const std::string& text) {
    return fmt::format("{:016x} {}\n", std::hash<std::string>()(text), name);
}

std::string weight_rows(const Mask& mask, double divisor) {
    std::string text;
    for (int y = 0; y < mask.height; ++y) {
        text += "   ";
        for (int x = 0; x < mask.width; ++x)
            text += fmt::format(" {:#}f,", static_cast<float>(mask.at(x, y) / divisor));
        text += "\n";
    }
    return text;
}

std::string stages_header(const ExportedFilter& filter) {
    std::string weights;
    std::string stages;
    const Chain chain(filter.stages, true);  // The program looks for transparency itself.
    for (int number = 1; const Chain::Span& span : chain.spans()) {
        const Pass& pass = span.pass;
        // Whole weights are summed exactly and divided last. Others are divided here, in double precision.
        const bool whole =
            pass.mask.is_integer() && !pass.pair && pass.mask.absolute_sum() <= 0x1p24 && std::abs(pass.divisor) >= 1;
        const double divisor = whole ? 1 : pass.divisor;
        weights +=
            fmt::format("inline const float weights{}[] = {{\n{}{}}};\n\n", number, weight_rows(pass.mask, divisor),
                        pass.pair ? "    // The second mask.\n" + weight_rows(*pass.pair, divisor) : "");
        stages += fmt::format(
            "    {{{{.width = {}, .height = {}, .anchor_x = {}, .anchor_y = {}, .masks = {}, .border = {}, "
            ".alpha = {}_ALPHA,\n"
            "      .divisor = {:#}f, .bias = {:#}f}},\n     weights{}, /* passes */ {}}},\n",
            pass.mask.width, pass.mask.height, pass.anchor.x, pass.anchor.y, pass.pair ? 2 : 1, word_in_c(pass.border),
            word_in_c(pass.alpha), static_cast<float>(pass.divisor / divisor), static_cast<float>(pass.bias), number,
            span.last - span.first);
        ++number;
    }
    constexpr std::string_view depths[] = {"-1", "CV_8U", "CV_16U", "CV_32F"};
    return fmt::format(
        "// The filter.\n#pragma once\n\n#include <vector>\n\n#include <opencv2/core.hpp>\n\n#include \"pass.h\"\n\n"
        "constexpr int wanted_channels = {};  // 0 keeps the image's own\nconstexpr int wanted_depth = {};  // -1 "
        "keeps the image's own\n"
        "constexpr bool in_linear_light = {};\n\nstruct Stage {{\n    Pass pass;\n    const float* weights;\n    int "
        "passes;\n\n"
        "    int weight_count() const {{ return pass.masks * pass.width * pass.height; }}\n}};\n\n{}inline const "
        "std::vector<Stage> stages = {{\n{}}};\n",
        std::array{0, 1, 3, 4}[static_cast<size_t>(filter.channels)], depths[static_cast<size_t>(filter.depth)],
        filter.light == Light::linear, weights, stages);
}

}  // namespace

std::map<std::string, std::string> exported_files(const ExportedFilter& filter, ExportTarget target) {
    const auto template_of = [](const std::string& name) {
        return std::string(embedded_file("resources/export/" + name));
    };
    const std::string own = fmt::format("{}/", name_of(target));
    std::map<std::string, std::string> files{
        {"stages.hpp", stages_header(filter)},
        {"pass.h", replaced(template_of("pass.h"), "#include \"borders.h\"\n", embedded_file("kernels/borders.h"))},
        {"main.cpp", template_of("main.cpp")},
        {"CMakeLists.txt", template_of("CMakeLists.txt.in") + template_of(own + "build.cmake")}};
    const std::vector<std::string> sources[] = {
        {"filter.cpp", "kernel.cl"}, {"filter.cu", "kernel.cuh"}, {"filter.cpp"}, {"filter.cpp"}};
    for (const std::string& name : sources[static_cast<size_t>(target)]) files[name] = template_of(own + name);
    return files;
}

void export_project(const ExportedFilter& filter, ExportTarget target, const fs::path& folder) {
    const auto files = exported_files(filter, target);
    const std::string earlier =
        fs::exists(folder / manifest_name) ? read_text_file(folder / manifest_name, "list") : "";
    std::string manifest;
    for (const auto& [name, text] : files) {
        // An export that was cut short has left new files beside the old list.
        const std::string present = fs::exists(folder / name) ? read_file(folder / name, "file", 1 << 30) : text;
        if (present != text && earlier.find(manifest_line(name, present)) == std::string::npos)
            throw InputError("\"{}\" exists, and is not as an export left it. Choose another folder, or delete it.",
                             (folder / name).string());
        manifest += manifest_line(name, text);
    }
    make_folder(folder);
    for (const auto& [name, text] : files) write_file(folder / name, text);
    write_file(folder / manifest_name, manifest);
}

}  // namespace passlens
