#include "tasks/run_files.hpp"

#include <map>
#include <set>

#include "images/formats.hpp"
#include "images/image_writer.hpp"
#include "opencl/catalogue.hpp"
#include "video/overwriting.hpp"

namespace passlens {
namespace {

void append_notes(std::vector<std::string>& notes, const std::vector<std::string>& more) {
    for (const std::string& note : more)
        if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

bool writes_video(const RunFiles& files) {
    return files.output && (is_video(*files.output) || can_animate(*files.output));
}

/// Writes all that is made of one picture, which of a video is its first frame.
StillReport write_stills(const Task& task, const RunFiles& files, std::vector<std::string>& notes) {
    const std::string& input = task.document.project.image;
    const TaskRun run(task, files.has_passes());
    const Control control = task.events.following(task.control, {"Filtering", run.last_frame()});
    const FrameList frames = saved_frames(task, run, control);
    const bool may_replace = files.overwrite_input && other_parts(input, *task.document.picture).empty();
    if (files.frames) write_frames(*files.frames, frames, may_replace ? "" : input, control);
    if (files.sheet) write_contact_sheet(*files.sheet, frames, files.quality);
    if (files.animation) append_notes(notes, write_animation(*files.animation, frames));
    if (files.output && !writes_video(files))
        append_notes(notes, write_image(*files.output, task.document.output(run.result(control)), files.quality));
    if (is_video(input))
        notes.emplace_back(writes_video(files) ? "The saved passes are those of the first frame."
                                               : "Only the first frame was filtered. For all, name a video with -o.");
    return {run.computed_by(), run.timing(), task.kernel, run.output()};
}

RunReport run_one(const TaskRequest& request, const RunFiles& files) {
    const bool is_film = writes_video(files);
    if (files.output) (is_film ? check_animation_destination : check_image_destination)(*files.output);
    if (files.animation) check_animation_destination(*files.animation);
    if (files.quality && !files.output && !files.sheet)
        throw InputError("--quality is for a JPEG or WebP file, named with -o or --sheet.");
    for (const auto& path : {files.output, files.sheet})
        if (path) check_quality(*path, files.quality);
    const Task task = start_task(request);
    const Project& project = task.document.project;
    if (is_film && !is_video(project.image))
        throw InputError("The input is one image. For an animation of its passes, use --animation.");
    for (const auto& path : {files.output, files.sheet, files.animation})
        if (path) spare_inputs(*path, request.overrides, project, files.overwrite_input);
    for (const auto& path : {is_film ? std::nullopt : files.output, files.sheet, files.animation})
        if (path) spare_other_parts(*path, project.image, *task.document.picture);
    if (!task.kernel && project.strategy == Strategy::one_launch)
        task.events.note("This strategy is wrong on purpose.");

    RunReport report{.shape = Shape::of(task.input.pixels()),
                     .notes = notes_on(*task.document.picture, request.overrides, project.page)};
    const size_t said = report.notes.size();
    if (!is_film || files.has_passes()) report.still = write_stills(task, files, report.notes);
    if (is_film) {
        const FilteredVideo video = filter_every_frame(task, project.image, *files.output);
        report.video_frames = video.frames;
        append_notes(report.notes, video.notes);
    }
    for (const std::string& note : std::span(report.notes).subspan(said)) task.events.note(note);
    return report;
}

/// Under its own name, in its own format if that can be written and holds the result.
fs::path destination_of(const fs::path& input, const fs::path& folder, const cv::Mat& result) {
    const fs::path same = folder / input.filename();
    if (is_video(input)) return can_write_video(same) ? same : fs::path(same) += ".mkv";
    return holds_depth(same, result.depth()) ? same : fs::path(same) += lossless_ending(result);
}

/// The filter apart from any input, so that one bad input does not stop the rest.
Task task_on_sample(TaskRequest request) {
    Overrides& overrides = request.overrides;
    if (overrides.file_is_picture()) overrides.file.reset();
    overrides.images = {Project().image};
    overrides.page.reset();
    return start_task(request);
}

/// Several inputs into one folder, where no result may replace another, or an input.
class Batch {
public:
    Batch(const TaskRequest& request, const RunFiles& files, const std::vector<std::string>& inputs)
        : overrides_(&request.overrides), files_(&files), task_(task_on_sample(request)) {
        if (!task_.kernel && !task_.venue.order) choose_device(task_.venue.device);
        make_folder(*files.output);
        std::error_code unreadable;  // Reported when its turn comes.
        for (const std::string& input : inputs) inputs_.emplace(fs::canonical(input, unreadable), input);
    }

    /// Returns the result's name.
    fs::path filter(const std::string& input) {
        const int page = overrides_->page.value_or(1);
        const auto picture = std::make_shared<Picture>(load_picture(input, task_.document.project.raw, page));
        for (const std::string& note : notes_on(*picture, *overrides_, page)) {
            task_.events.note(fmt::format("{}: {}", input, note));
            said_.insert(note);
        }
        const Picture result = is_video(input) ? Picture() : filtered(task_, picture);
        fs::path output = destination_of(input, *files_->output, result.pixels);
        check_quality(output, files_->quality);
        claim(output, input, *picture);
        for (const std::string& note : is_video(input) ? filter_every_frame(task_, input, output).notes
                                                       : write_image(output, result, files_->quality))
            if (said_.insert(note).second) task_.events.note(note);
        return output;
    }

private:
    void claim(const fs::path& output, const std::string& input, const Picture& picture) {
        if (!written_.insert(output).second)
            throw InputError("\"{}\" would replace the result of another file of that name.", input);
        const auto clash = inputs_.find(fs::weakly_canonical(output));
        Project project = task_.document.project;
        project.image = clash == inputs_.end() ? input : clash->second;
        spare_inputs(output, *overrides_, project, files_->overwrite_input);
        const bool is_own = same_file(output, input);
        if (is_own && !is_video(input)) spare_other_parts(output, input, picture);
        if (!is_own && clash != inputs_.end())
            throw InputError("The result of \"{}\" would replace the input \"{}\".", input, clash->second);
    }

    const Overrides* overrides_;
    const RunFiles* files_;
    Task task_;
    std::map<fs::path, std::string> inputs_;  ///< As they were named, by where they really are.
    std::set<fs::path> written_;
    std::set<std::string> said_;
};

std::vector<FileOutcome> run_many(const TaskRequest& request, const RunFiles& files,
                                  const std::vector<std::string>& inputs) {
    if (!files.output || files.has_passes())
        throw InputError(
            "With several inputs, -o names a folder, and --frames, --sheet and --animation cannot be used.");
    Batch batch(request, files, inputs);
    const Control control = request.events.following({}, {"Filtering", static_cast<int>(inputs.size()), "file"});
    std::vector<FileOutcome> outcomes;
    for (const std::string& input : inputs) {
        try {
            outcomes.push_back({input, batch.filter(input)});
        } catch (const std::exception& error) {
            files.failed(message_of(error));
            outcomes.push_back({.input = input, .error = message_of(error), .exit_status = exit_status_of(error)});
        }
        control.reached(static_cast<double>(outcomes.size()));
    }
    return outcomes;
}

}  // namespace

std::variant<RunReport, std::vector<FileOutcome>> run_files(TaskRequest request, const RunFiles& files) {
    if (!files.output && !files.has_passes())
        throw InputError("Name the file to write with -o, or use --frames, --sheet or --animation.");
    Overrides& overrides = request.overrides;
    std::vector<std::string> inputs = overrides.images;
    inputs.insert(inputs.end(), files.more_inputs.begin(), files.more_inputs.end());
    if (overrides.file_is_picture()) inputs.insert(inputs.begin(), *overrides.file);
    const bool into_folder = files.output && (files.output->ends_with('/') || fs::is_directory(*files.output));
    if (inputs.size() > 1 || (into_folder && !inputs.empty())) {
        if (files.output && !into_folder && fs::path(*files.output).has_extension())
            throw InputError("There are {} inputs, so -o must name a folder. End it in a slash.", inputs.size());
        return run_many(request, files, inputs);
    }
    if (!files.more_inputs.empty()) overrides.images = inputs;
    return run_one(request, files);
}

}  // namespace passlens
