#include <CLI/CLI.hpp>

#include "commands/commands.hpp"
#include "qt/application.hpp"

namespace {

using namespace passlens;

void add_device_flags(CLI::App& command, Options& options) {
    command.add_option("--device", options.device, "An index, gpu, cpu or a part of a name; by default the best GPU");
    command.add_option("--strategy", options.strategy, fmt::format("{}", fmt::join(Names<Strategy>::words, ", ")));
}

void add_job_flags(CLI::App& command, Options& options) {
    command.add_option("FILE", options.file, "A project or an image; the flags override it");
    command.add_option("--image", options.image, "An image file, or sample:chart");
    command.add_option("--mask", options.mask,
                       "A preset (gaussian, box:9), a file, or rows such as \"1 2 1; 2 4 2; 1 2 1\"");
    command.add_option("--divisor", options.divisor, "A number, or auto for the sum of the weights");
    command.add_option("--bias", options.bias, "Added after dividing, in the image's units");
    command.add_option("--anchor", options.anchor, "X,Y: the weight that lies on the pixel, counted from 0");
    command.add_flag("--flip", options.flip, "Turn the mask by 180 degrees");
    command.add_option("--border", options.border, fmt::format("{}", fmt::join(Names<Border>::words, ", ")));
    command.add_option("--alpha", options.alpha, "keep, filter");
    command.add_option("--passes", options.passes, "0 to 10000");
    command.add_option("--channels", options.channels, "keep, gray, rgb, rgba");
    command.add_option("--depth", options.depth, "keep, u8, u16, f32");
    add_device_flags(command, options);
}

CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& summary, Options& options, Command run,
                      Command& chosen) {
    CLI::App& command = *app.add_subcommand(name, summary);
    command.add_flag("--json", options.json, "Print one JSON object");
    command.callback([&chosen, run] { chosen = run; });
    return command;
}

CLI::App& with_job(CLI::App& command, Options& options) {
    add_job_flags(command, options);
    command.add_option("--timeout", options.timeout, "Seconds after which to give up");
    return command;
}

void add_commands(CLI::App& app, Options& options, Command& chosen) {
    CLI::App& run =
        with_job(add_command(app, "run", "Write the device's result", options, run_command, chosen), options);
    run.add_option("-o,--output", options.output, "The image file to write");
    run.add_option("--frames", options.frames, "A folder for the input and every pass");
    run.add_flag("--overwrite-input", options.overwrite_input, "Allow the output to replace the input");
    with_job(add_command(app, "diff", "Compare the device with the CPU reference", options, diff_command, chosen),
             options);
    with_job(add_command(app, "bench", "Verify and time the strategies", options, bench_command, chosen), options);
    add_command(app, "devices", "List the OpenCL devices", options, devices_command, chosen);
}

int window_command(const Options& options) {
    return run_window({.project = [options] { return project_of(options); },
                       .file = options.file.value_or(""),
                       .device = options.device,
                       .screenshot = options.screenshot.value_or("")});
}

}  // namespace

int main(int argc, char** argv) {
    CLI::App app(
        "passlens shows what every pass of a convolution does on an OpenCL device.\n"
        "With no command, it opens the window.",
        "passlens");
    Options options;
    Command chosen = window_command;
    app.set_version_flag("--version", "passlens " PASSLENS_VERSION);
    app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 fine, 1 a difference or fault found, 2 bad usage or input, 3 could not finish.");
    add_job_flags(app, options);
    app.add_option("--screenshot", options.screenshot, "Save the window as this PNG once results are drawn, and exit");
    add_commands(app, options, chosen);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    return run_reporting_errors(chosen, options);
}
