#include "support/clips.hpp"

#include <sstream>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "images/byte_order.hpp"
#include "support/program.hpp"

namespace passlens {

std::string shell(const std::string& command) {
    const Ran ran = run_program({"bash", "-c", command});
    if (ran.status != 0) throw Error("{} failed: {}", command, ran.err);
    return ran.out;
}

std::string make_clip(const std::string& path, const std::string& arguments) {
    shell(fmt::format("ffmpeg -v error -y {} '{}'", arguments, path));
    return path;
}

std::string probe(const std::string& path, const std::string& entries, const std::string& stream) {
    return std::string(trimmed(shell(
        fmt::format("ffprobe -v error -select_streams {} -show_entries {} -of csv=p=0 '{}'", stream, entries, path))));
}

std::vector<double> frame_times(const std::string& path) {
    std::istringstream lines(probe(path, "frame=best_effort_timestamp_time"));
    std::vector<double> times;
    for (std::string line; lines >> line;) times.push_back(std::stod(line));
    return times;
}

cv::Mat ffmpeg_frame(const std::string& path, const std::string& pixel_format, const std::string& filter, int type) {
    const std::string command = fmt::format("ffmpeg -v error -i '{}' -frames:v 1 -vf {} -f rawvideo ", path, filter);
    const auto rows = static_cast<int>(number_at(shell(command + "-c:v png -"), 20, 4, ByteOrder::big));
    std::string bytes = shell(fmt::format("{} -pix_fmt {} -", command, pixel_format));
    return cv::Mat(rows, static_cast<int>(bytes.size()) / rows / CV_ELEM_SIZE(type), type, bytes.data()).clone();
}

}  // namespace passlens
