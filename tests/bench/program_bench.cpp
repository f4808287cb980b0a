#include "program_bench.hpp"

#include "process_cost.hpp"
#include "system/own_program.hpp"
#include "system/text_file.hpp"
#include "system/user_program.hpp"

namespace passlens {
namespace {

using Words = std::vector<std::string>;

Words joined(Words first, const Words& rest) {
    first.insert(first.end(), rest.begin(), rest.end());
    return first;
}

/// The first run fills the driver's cache.
double best_of_three(const Words& words) {
    double best = 1e9;
    for (int run = 0; run < 3; ++run) {
        const Cost cost = cost_of(words);
        if (cost.status != 0) throw Incomplete("`{}` exits with {}.", fmt::join(words, " "), cost.status);
        best = std::min(best, cost.seconds);
    }
    return best;
}

}  // namespace

void compare_programs_with_peers() {
    const TemporaryFolder folder;
    const std::string passlens = beside_this_program("passlens");
    const std::string program = beside_this_program("sample_program");
    const Words record{passlens, "record", "-o", folder.path() / "run.recording", "--"};
    const Words check{passlens, "check", "--"};
    fmt::print(
        "Whole OpenCL programs at 512x512. Seconds, as whole processes.\n\n"
        "| Program | Alone | record | Ratio | check | Oclgrind | Ratio |\n| --- | --- | --- | --- | --- | --- | --- "
        "|\n");
    for (const char* kernel : {"direct", "tiled", "separable"}) {
        const Words words{program, kernel, "512", "4"};
        const double alone = best_of_three(words);
        const double recorded = best_of_three(joined(record, words));
        const double checked = best_of_three(joined(check, words));
        const Cost theirs =
            cost_of(joined({"timeout", fmt::format("{:.2f}", 150 * checked), "oclgrind", "--data-races"}, words));
        const auto* over = theirs.status == timed_out ? "over " : "";
        fmt::print("| {} | {:.2f} | {:.2f} | {:.1f}x | {:.2f} | {} |\n", kernel, alone, recorded, recorded / alone,
                   checked,
                   theirs.status != 0 && theirs.status != timed_out
                       ? "skipped: not installed | "
                       : fmt::format("{0}{1:.1f} | {0}{2:.0f}x", over, theirs.seconds, theirs.seconds / checked));
        std::fflush(stdout);
    }
    fmt::print(
        "\nMany launches at 16x16.\n\n| Launches | Alone | record | check | Memory |\n| --- | --- | --- | --- | --- "
        "|\n");
    for (const char* launches : {"1000", "10000", "30000"}) {
        const Words words{program, "direct", "16", launches};
        const Words measure{"time", "-qf", "%M", "-o", folder.path() / "kilobytes"};
        const double checked = best_of_three(joined(joined(measure, check), words));
        fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} | {:.0f} MB |\n", launches, best_of_three(words),
                   best_of_three(joined(record, words)), checked,
                   std::stod(read_text_file(folder.path() / "kilobytes", "report")) / 1024);
    }
}

}  // namespace passlens
