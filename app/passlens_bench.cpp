// The device self-test and benchmark alone, small enough to copy to a machine with a GPU.
#include "bench/report.hpp"
#include "filter/image_memory.hpp"
#include "filter/samples.hpp"
#include "system/standard_streams.hpp"

namespace {

int bench(int argc, char** argv) {
    passlens::use_huge_pages_for_images();
    using namespace passlens;
    const std::string_view choice = argc > 1 ? argv[1] : "";
    if (argc > 2 || choice.starts_with('-')) {
        fmt::print(
            "Usage: passlens-bench [DEVICE]\nVerifies and times every strategy, and tries CL-GL sharing.\n"
            "DEVICE is an index, \"gpu\", \"cpu\" or a part of a name.\n");
        return choice == "--help" || choice == "-h" ? 0 : 2;
    }
    const auto print_line = [](const std::string& line) {
        fmt::print("{}\n", line);
        std::fflush(stdout);
    };
    const cv::Mat image = sample_image("chart", {1920, 1080});
    return run_bench(choose_device(choice), image, standard_jobs(), Strategy::automatic, print_line).passed() ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
    return passlens::run_with_standard_streams("passlens-bench", [&] { return bench(argc, argv); });
}
