// The command that people type. It runs what needs no picture, and for the rest becomes the program that has the
// libraries: loading those takes longer than many of the programs that it records.
#include "command_line/parser.hpp"
#include "program_commands/build.hpp"
#include "program_commands/programs.hpp"
#include "system/own_program.hpp"
#include "system/standard_streams.hpp"

namespace {

using namespace passlens;

int run_or_hand_on(const Options& options, char** argv) {
    if (options.command == "record") return record_command(options);
    if (options.command == "check" && names_a_program(options) && !options.report && !options.playback)
        return check_program_command(options);
    become_program(options.command.empty() ? "passlens-window" : "passlens-pictures", argv);
}

int start(int argc, char** argv) {
    // These two read their own flags.
    const std::string_view first = argc > 1 ? argv[1] : "";
    if (first == "present") become_program("passlens-present", argv + 1);
    if (first == "build")
        return run_reporting_errors([&](const Options&) { return build_command({argv + 2, argv + argc}); }, {});
    return parse_and_run(argc, argv, [argv](const Options& options) { return run_or_hand_on(options, argv); });
}

}  // namespace

int main(int argc, char** argv) {
    return run_with_standard_streams("passlens", [&] { return start(argc, argv); });
}
