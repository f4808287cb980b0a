#pragma once

#include "exports/exports.hpp"
#include "filter/factors.hpp"

// Which kind of kernel an export gives each stage. docs/export.md has the rule, and the times behind it.
namespace passlens {

enum class ExportMethod { direct, separable, tiled };

template <>
struct Names<ExportMethod> {
    static constexpr std::string_view what = "kind of kernel";
    static constexpr std::string_view words[] = {"direct", "separable", "tiled"};
};

struct StagePlan {
    int number = 1;  ///< In the project, where stages that do nothing count too.
    Pass pass;
    int passes = 1;
    ExportMethod method = ExportMethod::direct;
    Factors factors;     ///< One column and one row, if it is separable.
    std::string reason;  ///< A sentence, which holds no text of the user's.
};

/// Whether floats can sum the weights as they are, to be divided last. Others are divided beforehand.
bool has_whole_weights(const Pass& pass);

/// Of the stages that make a pass.
std::vector<StagePlan> plan_stages(const std::vector<Stage>& stages, ExportTarget target);

}  // namespace passlens
