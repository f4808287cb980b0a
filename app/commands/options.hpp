#pragma once

#include "base/control.hpp"
#include "projects/project.hpp"
#include "filter/mask_text.hpp"
#include "findings/replay_result.hpp"

namespace passlens {

/// The command line, as typed.
struct Options {
    using Text = std::optional<std::string>;

    Text file, channels, depth, light, raw, page, strategy;
    std::vector<std::string> images, more_files;
    Text mask, divisor, bias, anchor, border, alpha, passes;
    bool flip = false;
    std::string device;
    Text kernel, build_options, save, schedule, seed, resident, result, expected, report, playback;
    std::string entry;
    Text timeout;
    std::optional<double> search_seconds;
    std::optional<size_t> memory;
    Text output, frames, sheet, animation, screenshot, target, notation, integers;
    bool overwrite_input = false;
    bool json = false;
};

int integer_flag(std::string_view flag, std::string_view text);
std::optional<int> page_flag(const Options& options);
/// A file's name, a preset or the mask's text.
MaskReading mask_flag(const std::string& text);
void apply_stage_flags(const Options& options, Stage& stage);

/// Whether it is a project or a kernel, and no image.
bool describes_filter(const fs::path& file);
/// Throws InputError if no mask, project or kernel was given.
void require_filter(const Options& options, const Project& project);

/// Throws InputError if writing `output` would replace a file that the command reads, unless that was asked for.
void spare_inputs(const fs::path& output, const Options& options, const Project& project);

/// The project file, if there is one, with the flags laid over it.
Project project_of(const Options& options);

/// Empty without --schedule.
std::optional<Order> order_of(const Options& options);

/// A control that keeps the time limit.
Control control_of(const Options& options);

}  // namespace passlens
