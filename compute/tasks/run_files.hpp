#pragma once

#include <variant>

#include "tasks/run.hpp"
#include "tasks/start.hpp"

// From input files to output files: which are written, under what names, and which must not be replaced.
namespace passlens {

struct RunFiles {
    std::vector<std::string> more_inputs;  ///< Besides those of the overrides.
    std::optional<std::string> output;     ///< An image or a video. For several inputs, a folder.
    std::optional<std::string> frames, sheet, animation;
    Quality quality;  ///< Of the output and the sheet.
    bool overwrite_input = false;
    /// Hears at once why one of several inputs failed. The others go on.
    TaskEvents::Text failed = [](const std::string&) {};

    bool has_passes() const { return frames || sheet || animation; }
};

/// How one picture was filtered.
struct StillReport {
    std::string computed_by;
    std::optional<StrategyTiming> timing;
    std::shared_ptr<const KernelJob> kernel;
    Output output;
};

struct RunReport {
    Shape shape;
    std::optional<StillReport> still;
    std::optional<int> video_frames;
    std::vector<std::string> notes;
};

struct FileOutcome {
    std::string input;
    fs::path output;
    std::string error;  ///< Empty if it was written.
    int exit_status = 0;
};

/// The report on one input, or the outcome of each of several.
std::variant<RunReport, std::vector<FileOutcome>> run_files(TaskRequest request, const RunFiles& files);

}  // namespace passlens
