#include <map>
#include <set>
#include <span>

#include "base/text.hpp"
#include "commands/commands.hpp"
#include "commands/filterer.hpp"
#include "images/image_writer.hpp"
#include "video/overwriting.hpp"
#include "video/video.hpp"

namespace passlens {
namespace {

FilteredVideo filter_every_frame(Filterer& filterer, const std::string& input, const fs::path& output) {
    Control control;
    const ProgressLine progress(control, "Filtering", std::max(open_video(input)->frame_count(), 1), "frame");
    const auto filter = [&](const cv::Mat& frame) {
        return filterer.filter(std::make_shared<Picture>(frame)).result().pixels;
    };
    return filter_video(input, output, filter, control);
}

void append_notes(std::vector<std::string>& notes, const std::vector<std::string>& more) {
    for (const std::string& note : more)
        if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

bool is_animation(const fs::path& path) {
    return is_video(path) || lower_case(path.extension().string()) == ".gif";
}

/// Writes all that is made of one picture, which of a video is its first frame.
std::vector<std::string> write_stills(const Options& options, Task& task, const Filtered& filtered) {
    const std::string& input = task.document.project.image;
    const ProgressLine progress(task.control, "Filtering", filtered.frames.last);
    std::vector<std::string> notes;
    const bool may_replace = options.overwrite_input && other_parts(input, *task.document.picture).empty();
    if (options.frames) write_frames(*options.frames, filtered.frames, may_replace ? "" : input, task.control);
    if (options.sheet) write_contact_sheet(*options.sheet, filtered.frames);
    if (options.animation) notes = write_animation(*options.animation, filtered.frames);
    const bool writes_video = options.output && is_animation(*options.output);
    if (options.output && !writes_video) append_notes(notes, write_image(*options.output, filtered.result()));
    if (is_video(input))
        notes.emplace_back(writes_video ? "The saved passes are those of the first frame."
                                        : "Only the first frame was filtered. For all, name a video with -o.");
    return notes;
}

int run_one(const Options& options) {
    const bool writes_video = options.output && is_animation(*options.output);
    if (options.output) (writes_video ? check_animation_destination : check_image_destination)(*options.output);
    if (options.animation) check_animation_destination(*options.animation);
    Task task(options);
    const std::string& input = task.document.project.image;
    if (writes_video && !is_video(input))
        throw InputError("The input is one image. For an animation of its passes, use --animation.");
    for (const auto& path : {options.output, options.sheet, options.animation})
        if (path) spare_inputs(*path, options, task.document.project);
    for (const auto& path : {writes_video ? std::nullopt : options.output, options.sheet, options.animation})
        if (path) spare_other_parts(*path, input, *task.document.picture);
    if (!task.kernel && task.document.project.strategy == Strategy::one_launch)
        print_note("This strategy is wrong on purpose.");
    Filterer filterer(task, options);
    Json report{{"output", options.output ? Json(*options.output) : Json()}, {"image", Shape::of(task.input).text()}};

    std::vector<std::string> notes = notes_on(*task.document.picture, options, task.document.project.page);
    const size_t said = notes.size();
    if (!writes_video || options.frames || options.sheet || options.animation) {
        const Filtered filtered = filterer.filter(task.document.picture);
        append_notes(notes, write_stills(options, task, filtered));
        report.update(filtered.details());
    }
    if (writes_video) {
        const FilteredVideo video = filter_every_frame(filterer, input, *options.output);
        report["frames"] = video.frames;
        append_notes(notes, video.notes);
    }
    for (const std::string& note : std::span(notes).subspan(said)) print_note(note);
    report["notes"] = notes;
    if (options.json) print_json(report);
    return 0;
}

/// Under its own name, in its own format if that can be written and holds the result.
fs::path destination_of(const fs::path& input, const fs::path& folder, const cv::Mat& result) {
    const fs::path same = folder / input.filename();
    if (is_video(input)) return can_write_video(same) ? same : fs::path(same) += ".mkv";
    return holds_depth(same, result.depth()) ? same : fs::path(same) += lossless_ending(result);
}

int run_many(const Options& options, const std::vector<std::string>& inputs) {
    if (!options.output || options.frames || options.sheet || options.animation)
        throw InputError(
            "With several inputs, -o names a folder, and --frames, --sheet and --animation cannot be used.");
    Options shared = options;
    shared.images = {"sample:chart"};
    if (shared.file && !describes_filter(*shared.file)) shared.file.reset();
    shared.page.reset();
    Task task(shared);
    Project project = task.document.project;
    project.page = page_flag(options).value_or(1);
    Filterer filterer(task, options);
    if (!task.kernel && !task.venue.order) choose_device(options.device);
    make_folder(*options.output);

    Control control;
    const ProgressLine progress(control, "Filtering", static_cast<int>(inputs.size()), "file");
    std::map<fs::path, std::string> resolved_inputs;
    std::error_code unreadable;  // Reported when its turn comes.
    for (const std::string& input : inputs) resolved_inputs.emplace(fs::canonical(input, unreadable), input);
    std::set<fs::path> written;
    std::set<std::string> said;
    Json files = Json::array();
    int status = 0;
    for (const std::string& input : inputs) {
        try {
            const auto picture = std::make_shared<Picture>(load_picture(input, project.raw, project.page));
            for (const std::string& note : notes_on(*picture, options, project.page)) {
                print_note(fmt::format("{}: {}", input, note));
                said.insert(note);
            }
            const Picture result = is_video(input) ? Picture() : filterer.filter(picture).result();
            const fs::path output = destination_of(input, *options.output, result.pixels);
            if (!written.insert(output).second)
                throw InputError("\"{}\" would replace the result of another file of that name.", input);
            const auto clash = resolved_inputs.find(fs::weakly_canonical(output));
            project.image = clash == resolved_inputs.end() ? input : clash->second;
            spare_inputs(output, options, project);
            const bool is_own = same_file(output, input);
            if (is_own && !is_video(input)) spare_other_parts(output, input, *picture);
            if (!is_own && clash != resolved_inputs.end())
                throw InputError("The result of \"{}\" would replace the input \"{}\".", input, clash->second);
            for (const std::string& note :
                 is_video(input) ? filter_every_frame(filterer, input, output).notes : write_image(output, result))
                if (said.insert(note).second) print_note(note);
            files.push_back({{"input", input}, {"output", output.string()}});
        } catch (const std::exception& error) {
            fmt::print(stderr, "passlens: {}\n", message_of(error));
            files.push_back({{"input", input}, {"error", message_of(error)}});
            status = std::max(status, exit_status_of(error));
        }
        control.reached(static_cast<double>(files.size()));
    }
    if (options.json) print_json({{"files", files}});
    return status;
}

}  // namespace

int run_command(const Options& options) {
    if (!options.output && !options.frames && !options.sheet && !options.animation)
        throw InputError("Name the file to write with -o, or use --frames, --sheet or --animation.");
    std::vector<std::string> inputs = options.images;
    inputs.insert(inputs.end(), options.more_files.begin(), options.more_files.end());
    if (options.file && !describes_filter(*options.file)) inputs.insert(inputs.begin(), *options.file);
    const bool into_folder = options.output && (options.output->ends_with('/') || fs::is_directory(*options.output));
    if (inputs.size() > 1 || (into_folder && !inputs.empty())) {
        if (options.output && !into_folder && fs::path(*options.output).has_extension())
            throw InputError("There are {} inputs, so -o must name a folder. End it in a slash.", inputs.size());
        return run_many(options, inputs);
    }
    Options one = options;
    if (!options.more_files.empty()) one.images = inputs;
    return run_one(one);
}

}  // namespace passlens
