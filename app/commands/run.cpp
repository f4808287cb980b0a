#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "commands/task.hpp"
#include "device/pipeline.hpp"
#include "files/image_writer.hpp"
#include "live/strategy_replay.hpp"

namespace passlens {
namespace {

constexpr size_t max_listed_values = 65'536;

/// A run's pictures, each made when it is asked for.
struct Frames {
    int last = 0;
    std::function<cv::Mat(int frame)> frame;
    std::function<cv::Mat()> result;
    std::function<Json()> details;
};

Frames finished_frames(const cv::Mat& input, std::vector<cv::Mat> frames, const cv::Mat& result, const Json& details) {
    frames.insert(frames.begin(), input);
    return {static_cast<int>(frames.size()) - 1, [frames](int index) { return frames[index]; },
            [result] { return result; }, [details] { return details; }};
}

Frames kernel_frames(Task& task, const Options& options) {
    const KernelJob& kernel = *task.kernel;
    const KernelRun run = run_kernel(kernel.job, task.venue, options.frames.has_value(), task.worker, task.control);
    show_printed(run.output, options);
    if (run.output.frames_cut_short) print_note("Frames past the first gigabyte are left out.");
    std::vector<cv::Mat> frames;
    for (const BufferFrame& frame : run.output.frames) frames.push_back(kernel.picture_of(frame));
    Json details{{"computed_by", run.computed_by}, {"ms", run.output.seconds * 1e3}};
    const Layout& layout = kernel.job.result().layout;
    const size_t size = size_of(layout.type);
    for (size_t at = 0; !layout.is_picture && at < std::min(run.output.result.size(), max_listed_values * size);
         at += size)
        details["values"].push_back(load_scalar(layout.type, &run.output.result[at]));
    return finished_frames(task.input, frames, kernel.picture_of(run.output), details);
}

Frames strategy_frames(Task& task, const Options& options) {
    const Project& project = task.document.project;
    if (project.strategy == Strategy::one_launch) print_note("This strategy is wrong on purpose.");
    if (task.venue.order) {
        const StrategyReplay replayed =
            replay_strategy(task.input, project.stages, project.strategy,
                            {*task.venue.order, false, options.frames.has_value()}, task.worker, task.control);
        if (!replayed.replay.unfinished.empty()) throw Incomplete("{}", replayed.replay.unfinished);
        return finished_frames(task.input, replayed.frames, replayed.picture,
                               {{"computed_by", replay_title(*task.venue.order)}});
    }
    const Chain chain(project.stages);
    const int last = chain.last_frame();
    const auto device = std::make_shared<Device>(choose_device(options.device));
    const auto pipeline = std::make_shared<Pipeline>(device, task.input);
    pipeline->set_filter(chain, project.strategy);
    const auto frame = [pipeline, &task](int index) { return pipeline->picture(index, task.control); };
    return {last, frame, [frame, last] { return frame(last); },
            [device, pipeline, last] {
                return Json{{"passes", last},
                            {"device", device->info().name},
                            {"strategy", name_of(pipeline->strategy_used())},
                            {"ms_per_pass", pipeline->seconds_per_pass().value_or(0) * 1e3}};
            }};
}

void check_destination(const fs::path& path, const Options& options, const Project& project) {
    if (!options.overwrite_input && same_file(path, project.image))
        throw InputError("\"{}\" is the input. Choose another name, or add --overwrite-input.", path.string());
}

fs::path frame_path(const fs::path& folder, int frame, int last_frame, std::string_view ending) {
    return folder / fmt::format("pass-{:0{}}{}", frame, std::max<size_t>(3, std::to_string(last_frame).size()), ending);
}

}  // namespace

int run_command(const Options& options) {
    if (!options.output && !options.frames)
        throw InputError("Name the file to write with -o, or a folder with --frames.");
    if (options.output) check_image_destination(*options.output);
    Task task(options);
    const Project& project = task.document.project;
    if (options.output) check_destination(*options.output, options, project);
    const Frames frames = task.kernel ? kernel_frames(task, options) : strategy_frames(task, options);
    const std::string& profile = task.document.picture->icc_profile;

    std::vector<std::string> notes;
    {
        const ProgressLine progress(task.control, "Filtering", frames.last);
        if (options.frames) {
            for (int frame = 0; frame <= frames.last; ++frame)
                check_destination(frame_path(*options.frames, frame, frames.last, lossless_ending(task.input)), options,
                                  project);
            frames.frame(std::min(1, frames.last));  // If the device refuses, no folder is left behind.
            make_folder(*options.frames);
        }
        for (int frame = 0; options.frames && frame <= frames.last; ++frame) {
            const cv::Mat picture = frames.frame(frame);
            write_image(frame_path(*options.frames, frame, frames.last, lossless_ending(picture)), {picture, profile});
            task.control.reached(frame);
            if (!task.kernel) task.control.check();
        }
        if (options.output) notes = write_image(*options.output, {frames.result(), profile});
    }
    for (const std::string& note : notes) print_note(note);
    Json report{{"output", options.output ? Json(*options.output) : Json()},
                {"image", Shape::of(task.input).text()},
                {"notes", notes}};
    report.update(frames.details());
    if (options.json) print_json(report);
    return 0;
}

}  // namespace passlens
