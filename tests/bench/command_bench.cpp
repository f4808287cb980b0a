#include "bench/measure.hpp"
#include "filter/mask_text.hpp"
#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "outside_peers.hpp"
#include "reference/reference.hpp"
#include "suite.hpp"

namespace passlens {

void compare_commands() {
    if (std::system("command -v vips >/dev/null") != 0) return fmt::print("vips is not installed: skipped.\n");
    const SpeedCase job{MaskKind::dense, {3840, 2160, 3, CV_8U}, dense_stage(7)};
    const cv::Mat image = job.image();
    const fs::path& folder = bench_folder();
    write_image(folder / "0.ppm", {image});
    write_file(folder / "mask.mat", mask_in(Notation::vips, job.stage.pass()));
    const auto timed = [&](const std::string& command) {
        const auto run = [&] {
            if (std::system(fmt::format("cd '{}' && {}", folder.string(), command).c_str()) != 0)
                throw Incomplete("This failed: {}", command);
        };
        run();  // The first may have to compile.
        return best_seconds(run, 2);
    };
    fmt::print(
        "| 7x7 on a 4K PPM | `vips conv` | `passlens run` | Ratio | vips is off by |\n| --- | --- | --- | --- | --- "
        "|\n");
    for (const int passes : {1, 10}) {
        // Between its calls, vips has its own format, which it maps and need not parse.
        std::string chain = "true";
        const auto file = [&](int pass) {
            return fmt::format("{}.{}", pass, pass == 0 || pass == passes ? "ppm" : "v");
        };
        for (int pass = 0; pass < passes; ++pass)
            chain += fmt::format(" && vips conv {} {} mask.mat --precision integer", file(pass), file(pass + 1));
        const double theirs = timed(chain);
        const double ours = timed(fmt::format("'{}' run 0.ppm --mask mask.mat --passes {} -o ours.ppm",
                                              built_program("passlens").string(), passes));
        const cv::Mat reference = reference_result(image, Chain({dense_stage(7, passes)}));
        if (!identical(read_image(folder / "ours.ppm").pixels, reference)) throw Incomplete("passlens run is wrong.");
        fmt::print("| {} | {:.0f} ms | {:.0f} ms | {:.2f}x | {} |\n", passes, theirs * 1e3, ours * 1e3, theirs / ours,
                   cv::norm(read_image(folder / file(passes)).pixels, reference, cv::NORM_INF));
    }
}

}  // namespace passlens
