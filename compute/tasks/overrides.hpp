#pragma once

#include "projects/project.hpp"
#include "tasks/events.hpp"

namespace passlens {

/// Each that is given replaces a stage's own.
struct StageOverrides {
    std::optional<decltype(Stage::divisor)> divisor;
    std::optional<double> bias;
    std::optional<cv::Point> anchor;
    bool flip = false;
    std::optional<Border> border;
    std::optional<Alpha> alpha;
    std::optional<int> passes;

    void lay_over(Stage& stage) const;
    bool operator==(const StageOverrides&) const = default;
};

/// A file, and what is to replace parts of it.
struct Overrides {
    std::optional<std::string> file;  ///< Of any role.
    std::vector<std::string> images;
    std::optional<int> page;
    std::optional<RawLayout> raw;
    std::optional<Light> light;
    bool luminance_only = false;
    std::optional<Channels> channels;
    std::optional<Depth> depth;
    std::optional<Strategy> strategy;
    std::optional<std::string> mask;  ///< As mask_named takes it.
    StageOverrides stage;
    std::optional<std::string> kernel, build_options;
    std::string entry;
    std::optional<double> time_limit;

    bool file_is_picture() const;
    /// Whether the stages are the user's, and not the blur that passlens starts with.
    bool names_stages() const;
};

/// How long a user's kernel may take, in seconds, unless the overrides say.
constexpr double kernel_time_limit = 30;

/// The file with the overrides laid over it. It loads no picture.
Project open_project(const Overrides& overrides, const TaskEvents& events);
/// The same, but throws InputError if no mask, project or kernel was given.
Project open_filter(const Overrides& overrides, const TaskEvents& events);

/// Throws InputError if writing `output` would replace a file that the task reads.
void spare_inputs(const fs::path& output, const Overrides& overrides, const Project& project,
                  bool may_replace_image = false);

}  // namespace passlens
