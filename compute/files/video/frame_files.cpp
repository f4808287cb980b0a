#include "video/frame_files.hpp"

#include <regex>
#include <set>

#include <opencv2/imgproc.hpp>

#include "filter/pixels.hpp"
#include "images/image_writer.hpp"
#include "video/video.hpp"

namespace passlens {
namespace {

constexpr int max_sheet_frames = 64;
constexpr int max_animation_frames = 240;
constexpr int sheet_cell_side = 360;
constexpr int sheet_caption = 24;
constexpr int sheet_gap = 6;

std::vector<int> evenly_spaced(int last, int most) {
    const int steps = std::min(last, most - 1);
    std::vector<int> frames{0};
    for (int step = 1; step <= steps; ++step) frames.push_back(static_cast<int>(int64_t{last} * step / steps));
    return frames;
}

std::set<fs::path> passes_in(const fs::path& folder) {
    const std::regex pass_name(R"(pass-\d{3,6}\.(png|tif))");
    std::set<fs::path> passes;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent))
        if (std::regex_match(entry.path().filename().string(), pass_name) && entry.is_regular_file(absent))
            passes.insert(entry.path());
    return passes;
}

}  // namespace

void write_frames(const fs::path& folder, const FrameList& frames, const fs::path& spared, const Control& control) {
    const auto path_of = [&](int frame, std::string_view ending) {
        return folder /
               fmt::format("pass-{:0{}}{}", frame, std::max<size_t>(3, std::to_string(frames.last).size()), ending);
    };
    std::set<fs::path> old_passes = passes_in(folder);
    for (const fs::path& old : old_passes)
        if (same_file(old, spared)) throw InputError("\"{}\" is the input. Choose another folder.", spared.string());
    frames.frame(std::min(1, frames.last));  // If the device refuses, no folder is left behind.
    make_folder(folder);
    for (int frame = 0; frame <= frames.last; ++frame) {
        const Picture picture = frames.frame(frame);
        const fs::path path = path_of(frame, lossless_ending(picture.pixels));
        write_image(path, picture);
        old_passes.erase(path);
        control.reached(frame);
    }
    for (const fs::path& old : old_passes)
        if (std::error_code error; !fs::remove(old, error) && error)
            throw InputError("Cannot remove \"{}\", a pass of an earlier run: {}.", old.string(), error.message());
}

void write_contact_sheet(const fs::path& path, const FrameList& frames, Quality quality) {
    check_image_destination(path);
    const std::vector<int> chosen = evenly_spaced(frames.last, max_sheet_frames);
    const int columns = cvCeil(std::sqrt(chosen.size()));
    cv::Mat sheet;
    cv::Size cell;
    for (int index = 0; const int frame : chosen) {
        const cv::Mat picture = converted(frames.frame(frame).pixels, Channels::rgb, Depth::u8);
        if (sheet.empty()) {
            const double scale = 1.0 * sheet_cell_side / std::max(picture.cols, picture.rows);
            cell = {std::max(cvRound(picture.cols * scale), 100), std::max(cvRound(picture.rows * scale), 1)};
            sheet = cv::Mat(cv::divUp(chosen.size(), columns) * (cell.height + sheet_caption + sheet_gap) + sheet_gap,
                            columns * (cell.width + sheet_gap) + sheet_gap, CV_8UC3, cv::Scalar::all(245));
        }
        const cv::Point corner(sheet_gap + index % columns * (cell.width + sheet_gap),
                               sheet_gap + index / columns * (cell.height + sheet_caption + sheet_gap));
        cv::resize(picture, sheet(cv::Rect(corner, cell)), cell, 0, 0,
                   picture.cols > cell.width ? cv::INTER_AREA : cv::INTER_NEAREST);
        cv::putText(sheet, frame == 0 ? "input" : fmt::format("pass {}", frame),
                    corner + cv::Point(0, cell.height + sheet_caption - 7), cv::FONT_HERSHEY_SIMPLEX, 0.55,
                    cv::Scalar::all(20), 1, cv::LINE_AA);
        ++index;
    }
    write_image(path, {sheet}, quality);
}

std::vector<std::string> write_animation(const fs::path& path, const FrameList& frames) {
    const std::vector<int> chosen = evenly_spaced(frames.last, max_animation_frames);
    AnimationWriter writer(path, std::clamp(static_cast<double>(chosen.size()) / 4, 2.0, 25.0));
    cv::Size size;
    for (const int frame : chosen) {
        cv::Mat picture = frames.frame(frame).pixels;
        if (size.empty()) size = picture.size();
        if (picture.size() != size) cv::resize(picture, picture, size);
        writer.add(picture);
    }
    return writer.finish();
}

}  // namespace passlens
