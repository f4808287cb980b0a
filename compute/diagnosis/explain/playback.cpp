#include "explain/playback.hpp"

#include <cstring>
#include <span>

#include "base/text.hpp"
#include "images/pictures.hpp"

namespace passlens {
namespace {

constexpr size_t max_main_buffers = 4;
constexpr size_t max_running_groups = 4096;

}  // namespace

Playback::Playback(std::shared_ptr<const Story> story) : story_(std::move(story)) {
    for (const Buffer& buffer : story_->job().buffers) memory_.push_back(buffer.initial_bytes());
}

void Playback::seek(size_t position) {
    position = std::min(position, end());
    const std::vector<Event>& events = story_->trace().events;
    const auto put = [&](const Event& event, uint32_t value) {
        uint8_t* to = &memory_[event.buffer][event.offset];
        for (size_t byte = 0; byte < event.size; ++byte) to[byte] = value >> 8 * byte;
    };
    const size_t from = first_event(position_);
    const size_t to = first_event(position);
    for (size_t index = from; index < to; ++index) put(events[index], events[index].after);
    for (size_t index = from; index > to; --index) put(events[index - 1], events[index - 1].before);
    // A jump flashes only its last steps, as playing would have.
    const size_t lingering = std::max<size_t>(end() / 50, 1);
    flash_from_ = position - std::min({position, lingering, position > position_ ? position - position_ : 1});
    position_ = position;
}

size_t Playback::end_of_launch(int launch) const {
    const std::vector<Step>& steps = story_->trace().steps;
    return std::ranges::upper_bound(steps, static_cast<uint32_t>(launch), {}, &Step::launch) - steps.begin();
}

std::vector<int> Playback::main_buffers() const {
    std::vector<int> buffers;
    const Job& job = story_->job();
    for (int index = 0; index < std::ssize(job.buffers) && buffers.size() < max_main_buffers; ++index)
        if (job.buffers[index].layout.is_picture || index == job.result_slot) buffers.push_back(index);
    return buffers;
}

cv::Mat Playback::picture(int buffer) const {
    const Layout& layout = story_->job().buffers[buffer].layout;
    return image_like(story_->input(), layout.without_padding(memory_[buffer].data()), layout);
}

cv::Mat Playback::flashes(int buffer) const {
    const Layout& layout = story_->job().buffers[buffer].layout;
    cv::Mat marks = cv::Mat::zeros(static_cast<int>(layout.height), static_cast<int>(layout.width), CV_8U);
    for (size_t index = first_event(flash_from_); index < first_event(position_); ++index) {
        const Event& event = story_->trace().events[index];
        const auto pixel = event.size == 0 && event.buffer == buffer ? layout.pixel_at(event.offset) : std::nullopt;
        if (pixel) marks.at<uint8_t>(static_cast<int>((*pixel)[1]), static_cast<int>((*pixel)[0])) |= event.timing;
    }
    return marks;
}

std::vector<cv::Rect> Playback::running_groups() const {
    std::vector<cv::Rect> boxes;
    if (position_ == 0) return boxes;
    const Step& step = story_->trace().steps[position_ - 1];
    const std::vector<Footprint>& groups = story_->trace().footprints[step.launch];
    for (const Footprint& group : groups)
        if (group.first_step < position_ && group.last_step >= position_ && boxes.size() < max_running_groups)
            boxes.push_back(rect_of(group.writes));
    boxes.push_back(rect_of(groups[step.group].writes));
    return boxes;
}

std::string Playback::caption() const {
    if (position_ == 0) return "Before the first launch.";
    const Job& job = story_->job();
    const Step& step = story_->trace().steps[position_ - 1];
    const auto events = std::span(story_->trace().events)
                            .subspan(first_event(position_ - 1), step.end_event - first_event(position_ - 1));
    const int64_t stale = std::ranges::count_if(events, [](const Event& event) { return event.size == 0; });

    std::string group;
    uint32_t launches = 0;
    job.for_each_launch([&](const RepeatedLaunch& launch, const Slots&) {
        if (launches++ != step.launch) return;
        const size_t across = launch.global[0] / launch.replay_group()[0];
        group = launch.global.size() == 1 ? std::to_string(step.group)
                                          : fmt::format("({}, {})", step.group % across, step.group / across);
    });
    std::string deed = stale == std::ssize(events)
                           ? ""
                           : fmt::format("writes {}{}", step.pass > 0 ? fmt::format("pass {} to ", step.pass) : "",
                                         job.buffers[events.back().buffer].name);
    if (stale > 0) deed += (deed.empty() ? "makes " : ", after ") + counted(stale, "stale read");
    return fmt::format("Step {} of {}{}: {} {} {}.", fmt::group_digits(position_), fmt::group_digits(end()),
                       launches > 1 ? fmt::format(", launch {}", step.launch + 1) : "",
                       job.source.is_cuda() ? "block" : "group", group, deed);
}

}  // namespace passlens
