#include "analysis/mask_analysis.hpp"
#include "analysis/picture_analysis.hpp"
#include "bench/measure.hpp"
#include "compare/difference.hpp"
#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "outside_peers.hpp"
#include "reference/reference.hpp"
#include "suite.hpp"

namespace passlens {

void time_side_work(const SuiteOptions& options) {
    const auto device = std::make_shared<Device>(choose_device(options.device));
    const Chain chain({dense_stage(7)});
    std::vector<std::string> rows;
    for (const cv::Size& size : {cv::Size(1920, 1080), cv::Size(12'000, 8400)}) {
        size_t row = 0;
        const auto time = [&](const std::string& name, const std::function<void()>& work) {
            if (row == rows.size()) rows.push_back(fmt::format("| {} |", name));
            rows[row++] += fmt::format(" {:.1f} |", best_seconds(work) * 1e3);
        };
        const cv::Mat image = SpeedCase{MaskKind::dense, {size.width, size.height, 3, CV_8U}}.image();
        Pipeline pipeline(device, image);
        pipeline.set_filter(chain, Strategy::automatic);
        const cv::Mat result = pipeline.picture(1).clone();
        cv::Mat reference;
        time("The pass", [&] { best_run(pipeline, chain, {}, 0); });
        time("Its reference", [&] { reference = reference_result(image, chain); });
        time("The comparison", [&] {
            if (difference(result, reference).pixels != 0) throw Incomplete("The pass is wrong.");
        });
        time("A thumbnail", [&] { pipeline.thumbnail(pipeline.frame(1), {128, 96}); });
        time("The mask's analysis", [&] { std::ignore = std::pair(effective_mask(chain), frequency_response(chain)); });
        time("Counting clipped pixels", [&] { clipped_shares(image, chain, 1, {}); });
        for (const std::string format : {"ppm", "jpg"}) {
            const fs::path file = bench_folder() / ("side." + format);
            write_image(file, {result});
            time("Reading ." + format, [&] { read_image(file); });
        }
    }
    fmt::print("| 7x7 on 8-bit RGB, in ms | 1920x1080 | 12000x8400 |\n| --- | --- | --- |\n{}\n",
               fmt::join(rows, "\n"));
}

}  // namespace passlens
