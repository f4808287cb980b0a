#include "commands/commands.hpp"
#include "runs/run_report.hpp"

namespace passlens {

int report_program_command(const Options& options) {
    if (options.playback)
        throw InputError(
            "--playback is for a kernel or a project. For a program's pictures, use --report or the window.");
    std::vector<std::string> inputs = options.program.value_or(std::vector<std::string>());
    inputs.insert(inputs.end(), options.more_files.begin(), options.more_files.end());
    if (options.file) inputs.push_back(*options.file);
    for (const std::string& input : inputs) spare_inputs(*options.report, {.file = input}, {});

    const Order order = order_of(options).value_or(Order());
    const Control control{.time_limit = time_limit_of(options)};
    ReplayWorker worker;
    const ExaminedRun examined =
        examine_run(std::make_shared<const ProgramRun>(run_of(options, worker)), order, worker, control);
    write_file(*options.report, run_report_page(examined, control));
    return tell_verdict(*examined.run, examined.check, order, options);
}

}  // namespace passlens
