#include "tools/frame_recorder.hpp"

namespace passlens {

FrameRecorder::FrameRecorder(const Machine& machine, bool within_launches, Output& output)
    : machine_(&machine), within_launches_(within_launches), output_(&output) {}

int FrameRecorder::pass_under_way(const Region& region) const {
    const auto frame = std::ranges::find(open_, machine_->number_of(region), &Open::buffer);
    return frame == open_.end() ? 0 : static_cast<int>(frame->index) + 1;
}

void FrameRecorder::close(std::vector<Open>::iterator frame) {
    const Region& region = machine_->allocation(frame->buffer);
    output_->frames[frame->index].pixels = region.allocation->layout.without_padding(region.data());
    open_.erase(frame);
}

void FrameRecorder::on_access(const Access& access) {
    if (!is_picture(*access.region)) return;
    const int buffer = machine_->number_of(*access.region);
    auto frame = std::ranges::find(open_, buffer, &Open::buffer);
    if (within_launches_ && frame != open_.end() && frame->written[access.offset]) {
        close(frame);
        frame = open_.end();
    }
    if (!access.is_write) return;
    if (frame == open_.end()) {
        output_->frames_cut_short =
            output_->frames_cut_short || (kept_bytes_ += access.region->bytes) > max_frame_bytes;
        if (output_->frames_cut_short) return;
        frame = open_.insert(
            frame, {buffer, output_->frames.size(), std::vector<bool>(within_launches_ ? access.region->bytes : 0)});
        output_->frames.push_back({buffer, machine_->launch_index()});
    }
    if (within_launches_)
        std::fill_n(frame->written.begin() + static_cast<ptrdiff_t>(access.offset), access.size, true);
}

void FrameRecorder::on_launch_end() {
    while (!open_.empty()) close(open_.begin());
}

}  // namespace passlens
