#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "device/pipeline.hpp"
#include "files/image_writer.hpp"

namespace passlens {
namespace {

void check_destination(const fs::path& path, const Options& options, const Project& project) {
    if (!options.overwrite_input && same_file(path, project.image))
        throw InputError("\"{}\" is the input. Choose another name, or add --overwrite-input.", path.string());
}

std::vector<fs::path> frame_paths(const fs::path& folder, int last_frame, std::string_view ending) {
    std::vector<fs::path> paths;
    const size_t digits = std::max<size_t>(3, std::to_string(last_frame).size());
    for (int frame = 0; frame <= last_frame; ++frame)
        paths.push_back(folder / fmt::format("pass-{:0{}}{}", frame, digits, ending));
    return paths;
}

}  // namespace

int run_command(const Options& options) {
    Control control = control_of(options);
    if (!options.output && !options.frames)
        throw InputError("Name the file to write with -o, or a folder with --frames.");
    if (options.output) check_image_destination(*options.output);
    const Document document = document_of(options);
    const Project& project = document.project;
    const cv::Mat input = document.input();
    const Chain chain(project.stages);
    const int last = chain.last_frame();

    const auto frames =
        options.frames ? frame_paths(*options.frames, last, lossless_ending(input)) : std::vector<fs::path>();
    for (const fs::path& path : frames) check_destination(path, options, project);
    if (options.output) check_destination(*options.output, options, project);
    if (project.strategy == Strategy::one_launch) print_note("This strategy is wrong on purpose.");

    const auto device = std::make_shared<Device>(choose_device(options.device));
    Pipeline pipeline(device, input);
    pipeline.set_filter(chain, project.strategy);
    const auto write = [&](const fs::path& path, int frame) {
        return write_image(path, {pipeline.picture(frame, control), document.picture->icc_profile});
    };
    std::vector<std::string> notes;
    {
        const ProgressLine progress(control, "Filtering", last);
        if (options.frames) {
            pipeline.frame(std::min(1, last), control);  // If the device refuses, no folder is left behind.
            make_folder(*options.frames);
        }
        for (int frame = 0; const fs::path& path : frames) {
            write(path, frame);
            control.reached(frame++);
            control.check();
        }
        if (options.output) notes = write(*options.output, last);
    }
    for (const std::string& note : notes) print_note(note);
    if (options.json)
        print_json({{"output", options.output ? Json(*options.output) : Json()},
                    {"image", Shape::of(input).text()},
                    {"passes", last},
                    {"device", device->info().name},
                    {"strategy", name_of(pipeline.strategy_used())},
                    {"ms_per_pass", pipeline.seconds_per_pass().value_or(0) * 1e3},
                    {"notes", notes}});
    return 0;
}

}  // namespace passlens
