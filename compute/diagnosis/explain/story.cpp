#include "explain/story.hpp"

#include <cstring>

#include "compare/envelope.hpp"
#include "images/pictures.hpp"

namespace passlens {

cv::Rect rect_of(const std::array<int32_t, 4>& corners) {
    return corners[2] < 0 ? cv::Rect()
                          : cv::Rect(cv::Point(corners[0], corners[1]), cv::Point(corners[2] + 1, corners[3] + 1));
}

Story::Story(Job job, const cv::Mat& input, Order order, Trace trace)
    : job_(std::move(job)), input_(input), order_(order), trace_(std::move(trace)) {
    std::vector<Bytes> made;
    for (const BufferFrame& frame : trace_.intended) {
        const Layout& layout = job_.buffers[frame.buffer].layout;
        made.push_back(frame.pixels);
        frames_.push_back({frame.buffer,
                           {},
                           image_like(input, frame.pixels, layout),
                           cv::Mat::zeros(static_cast<int>(layout.height), static_cast<int>(layout.width), CV_8U)});
    }
    for (const Event& event : trace_.events) {
        if (event.pass == 0 || frames_[event.pass - 1].buffer != event.buffer) continue;
        const Layout& layout = job_.buffers[event.buffer].layout;
        for (size_t byte = 0; byte < event.size; ++byte) {
            const size_t offset = event.offset + byte;
            const auto pixel = layout.pixel_at(offset);
            if (!pixel) continue;
            made[event.pass - 1][(*pixel)[1] * layout.row_bytes() + offset % layout.pitch] = event.after >> 8 * byte;
            frames_[event.pass - 1].marks.at<uint8_t>(static_cast<int>((*pixel)[1]), static_cast<int>((*pixel)[0])) |=
                event.timing;
        }
    }
    const int result = job_.for_each_launch([](const RepeatedLaunch&, const Slots&) {})[job_.result_slot];
    for (size_t index = 0; Frame & frame : frames_) {
        frame.picture = image_like(input, made[index++], job_.buffers[frame.buffer].layout);
        if (frame.buffer == result) result_pass_ = static_cast<int>(index);
        if (frame.marks.size() != frame.picture.size()) frame.marks = cv::Mat::zeros(frame.picture.size(), CV_8U);
        frame.marks.setTo(mark_damage, Envelope::exactly(frame.intended).outside(frame.picture) & (frame.marks == 0));
    }
}

cv::Mat Story::marks(int pass, std::optional<size_t> finding) const {
    const Layout& layout = job_.result().layout;
    const cv::Size size(static_cast<int>(layout.width), static_cast<int>(layout.height));
    const bool has_frame = pass > 0 && pass <= std::ssize(frames_);
    cv::Mat marks = has_frame ? frames_[pass - 1].marks.clone() : cv::Mat::zeros(size, CV_8U);
    for (size_t index = 0; marks.size() == size && index < trace_.finding_pixels.size(); ++index) {
        const FindingKind kind = trace_.replay.findings[index].kind;
        const int mark = (index == finding ? mark_finding : 0) |
                         (kind == FindingKind::out_of_bounds ? mark_out_of_bounds : 0) |
                         (kind == FindingKind::unwritten_output ? mark_unwritten : 0);
        for (size_t at = 0; mark != 0 && at < trace_.finding_pixels[index].size(); ++at)
            marks.data[trace_.finding_pixels[index][at]] |= mark;
    }
    return marks;
}

Watch Story::watch_of(size_t event_index) const {
    const Event& event = trace_.events[event_index];
    const Step& step = *std::ranges::upper_bound(trace_.steps, event_index, {}, &Step::end_event);
    const auto pixel = job_.buffers[event.buffer].layout.pixel_at(event.offset).value_or(std::array<size_t, 2>());
    return {event.buffer, static_cast<uint32_t>(pixel[0]), static_cast<uint32_t>(pixel[1]), event.pass, step.launch,
            step.group};
}

std::optional<Watch> Story::watch(int pass, cv::Point pixel) const {
    if (pass < 1 || pass > std::ssize(frames_)) return std::nullopt;
    const Layout& layout = job_.buffers[frames_[pass - 1].buffer].layout;
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= static_cast<int>(layout.width) ||
        pixel.y >= static_cast<int>(layout.height))
        return std::nullopt;
    const size_t start = pixel.y * layout.pitch + pixel.x * layout.pixel_bytes();
    for (size_t index = trace_.events.size(); index-- > 0;) {
        const Event& event = trace_.events[index];
        if (event.pass != pass || event.offset >= start + layout.pixel_bytes() || event.offset + event.size <= start)
            continue;
        Watch watch = watch_of(index);
        watch.x = pixel.x;
        watch.y = pixel.y;
        return watch;
    }
    return std::nullopt;
}

std::optional<Watch> Story::first_wrong_write() const {
    for (size_t index = 0; index < trace_.events.size(); ++index) {
        const Event& event = trace_.events[index];
        if (event.pass == 0 || event.timing == on_time) continue;
        const Layout& layout = job_.buffers[event.buffer].layout;
        const BufferFrame& intended = trace_.intended[event.pass - 1];
        const size_t column = event.offset % layout.pitch;
        if (intended.buffer == event.buffer && column + event.size <= layout.row_bytes() &&
            std::memcmp(&event.after, &intended.pixels[event.offset / layout.pitch * layout.row_bytes() + column],
                        event.size) != 0)
            return watch_of(index);
    }
    return std::nullopt;
}

std::optional<GroupGrid> Story::grid() const {
    if (trace_.footprints.empty() || trace_.footprints[0].size() < 2 || job_.launches[0].global.size() < 2)
        return std::nullopt;
    const cv::Rect first = rect_of(trace_.footprints[0][0].writes);
    if (first.empty()) return std::nullopt;
    // The first group may leave out a border, but it ends where the second starts.
    const auto group = job_.launches[0].replay_group();
    const cv::Size cell(cv::divUp(first.width, group[0]) * static_cast<int>(group[0]),
                        cv::divUp(first.height, group[1]) * static_cast<int>(group[1]));
    return GroupGrid{first.br() - cv::Point(cell), cell};
}

std::optional<std::pair<cv::Rect, cv::Rect>> Story::group_at(int pass, cv::Point pixel) const {
    if (pass < 1 || pass > std::ssize(frames_)) return std::nullopt;
    for (const Footprint& footprint : trace_.footprints.at(trace_.intended[pass - 1].launch))
        if (rect_of(footprint.writes).contains(pixel))
            return std::pair(rect_of(footprint.writes), rect_of(footprint.reads));
    return std::nullopt;
}

}  // namespace passlens
