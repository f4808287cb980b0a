// What `passlens` becomes with no command. Only this program loads Qt.
#include "command_line/parser.hpp"
#include "commands/requests.hpp"
#include "filter/image_memory.hpp"
#include "shell/application.hpp"
#include "system/standard_streams.hpp"

namespace {

using namespace passlens;

int window_command(const Options& options) {
    if (!options.program && !options.more_files.empty())
        throw InputError("The window opens one file. To build and run a program of several, put -- after them.");
    WindowOptions window{.project = [options] { return project_of(options); },
                         .file = options.file.value_or(""),
                         .entry = options.entry,
                         .device = options.device,
                         .megabytes = options.memory,
                         .screenshot = options.screenshot.value_or("")};
    window.shows_start_page =
        !options.file && options.images.empty() && !options.mask && !options.kernel && !options.passes;
    if (options.program) window.program = program_request_of(options);
    if (window.is_for_a_run() && options.mask) {
        const Overrides filter{.mask = options.mask, .stage = stage_overrides_of(options)};
        window.filter = open_project(filter, {}).stages.at(0);
    }
    return run_window(window);
}

}  // namespace

int main(int argc, char** argv) {
    use_huge_pages_for_images();
    return run_with_standard_streams("passlens", [&] { return parse_and_run(argc, argv, window_command); });
}
