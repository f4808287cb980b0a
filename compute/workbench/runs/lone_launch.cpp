#include "runs/lone_launch.hpp"

#include <atomic>

#include "explain/story.hpp"
#include "runs/buffer_picture.hpp"

namespace passlens {
namespace {

uint64_t new_recording_id() {
    static std::atomic<uint64_t> last;
    return ++last;
}

}  // namespace

LoneLaunch::LoneLaunch(const Recording& whole, int command, int shown, const std::vector<Layout>& shapes,
                       const Before& before)
    : id_(new_recording_id()) {
    Launch launch = whole.launches[std::get<Enqueue>(whole.commands[command].action).launch];
    recording_.programs = {whole.programs[std::exchange(launch.program, 0)]};
    recording_.waived_lines = whole.waived_lines;
    Launch::for_allocations(launch, [&](int& allocation) { allocation = keep(whole, allocation, shapes, before); });
    shown_ = keep(whole, shown, shapes, before);
    recording_.commands.push_back({recording_.add(launch)});

    if (!whole.allocations[shown].image) recording_.allocations[shown_].layout = shapes[shown];
    recording_.allocations[shown_].layout.is_picture = true;
    const Layout layout = recording_.allocations[shown_].layout;
    recording_.outputs = {recording_.add({whole.allocations[shown].name, layout, {}, true})};
    recording_.commands.push_back({Copy::of_bytes(shown_, recording_.outputs[0], layout.bytes())});
}

int LoneLaunch::keep(const Recording& whole, int allocation, const std::vector<Layout>& shapes, const Before& before) {
    if (const auto known = numbers_.find(allocation); known != numbers_.end()) return known->second;
    Allocation kept = whole.allocations[allocation];
    kept.contents.clear();
    if (!kept.image) {
        kept.layout = shapes[allocation];
        kept.layout.is_picture = !is_short_list(kept.layout);
        // Reads of the padding are to be marked and listed too.
        kept.layout.width = kept.layout.pitch / kept.layout.pixel_bytes();
    }
    if (kept.part_of) kept.part_of->allocation = keep(whole, kept.part_of->allocation, shapes, before);
    const int number = numbers_[allocation] = recording_.add(kept);
    if (!kept.part_of) upload(number, before(allocation));
    return number;
}

/// Stretch by stretch, so that unwritten bytes stay so.
void LoneLaunch::upload(int allocation, const BufferState& state) {
    const int host = recording_.add({"the host", Layout::list_of(Scalar::u8, state.data.size()), state.data, true});
    const Bytes& written = state.written;
    for (auto start = std::ranges::find(written, 1); start != written.end();) {
        const auto end = std::find(start, written.end(), 0);
        Copy copy = Copy::of_bytes(host, allocation, end - start);
        copy.from.origin[0] = copy.to.origin[0] = start - written.begin();
        recording_.commands.push_back({copy});
        start = std::find(end, written.end(), 1);
    }
}

void LoneLaunch::trace(const BufferState& after, const Order& order, ReplayWorker& worker, const Control& control) {
    order_ = order;
    trace_ = worker.trace(recording_, id_, order, control);
    if (!trace_.replay.unfinished.empty()) throw Incomplete("{}", trace_.replay.unfinished);
    if (!std::equal(after.data.begin(), after.data.end(), trace_.replay.output.results.at(0).begin()))
        throw Incomplete("This launch depends on memory beyond its arguments, so it cannot be followed.");
}

cv::Mat LoneLaunch::marks(const Finding* selected) const {
    const Layout& layout = recording_.allocations[shown_].layout;
    cv::Mat marks = cv::Mat::zeros(static_cast<int>(layout.height), static_cast<int>(layout.width), CV_8U);
    for (const Event& event : trace_.events) {
        if (event.buffer != shown_ || event.timing == on_time) continue;
        for (size_t byte = 0; byte < event.size; ++byte)
            if (const auto pixel = layout.pixel_at(event.offset + byte))
                marks.data[(*pixel)[1] * layout.width + (*pixel)[0]] |= event.timing;
    }
    for (size_t index = 0; const Finding& found : trace_.replay.findings) {
        const bool is_selected = selected && selected->kind == found.kind && selected->place == found.place &&
                                 selected->other_place == found.other_place && selected->buffer == found.buffer;
        const int mark =
            (is_selected ? mark_finding : 0) | (found.kind == FindingKind::out_of_bounds ? mark_out_of_bounds : 0);
        for (const uint32_t pixel : trace_.finding_pixels[index++]) marks.data[pixel] |= mark;
    }
    return marks;
}

std::optional<PixelHistory> LoneLaunch::history(cv::Point pixel, int pass, ReplayWorker& worker,
                                                const Control& control) const {
    const Layout& layout = recording_.allocations[shown_].layout;
    const size_t start = pixel.y * layout.pitch + pixel.x * layout.pixel_bytes();
    const auto write = std::find_if(trace_.events.rbegin(), trace_.events.rend(), [&](const Event& event) {
        return event.buffer == shown_ && event.size > 0 && (pass == 0 || event.pass == pass) &&
               event.offset < start + layout.pixel_bytes() && event.offset + event.size > start;
    });
    if (write == trace_.events.rend()) return std::nullopt;
    const size_t index = trace_.events.rend() - write - 1;
    const uint32_t group = std::ranges::upper_bound(trace_.steps, index, {}, &Step::end_event)->group;
    PixelHistory history = worker.history(
        recording_, id_, order_,
        {shown_, static_cast<uint32_t>(pixel.x), static_cast<uint32_t>(pixel.y), write->pass, 0, group}, control);
    const auto renumber = [&](int& buffer) {
        if (buffer >= 0) buffer = std::ranges::find(numbers_, buffer, &std::pair<const int, int>::second)->first;
    };
    renumber(history.watch.buffer);
    for (Tap& tap : history.taps) renumber(tap.buffer);
    return history;
}

}  // namespace passlens
