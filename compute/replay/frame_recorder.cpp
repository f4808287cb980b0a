#include "replay/frame_recorder.hpp"

namespace passlens {

Bytes dense_pixels(const Layout& layout, const Bytes& data) {
    Bytes pixels;
    for (size_t row = 0; row < layout.height; ++row)
        pixels.insert(pixels.end(), &data[row * layout.pitch], &data[row * layout.pitch] + layout.row_bytes());
    return pixels;
}

FrameRecorder::FrameRecorder(const Machine& machine, bool within_launches, Output& output)
    : machine_(&machine), within_launches_(within_launches), output_(&output) {}

void FrameRecorder::close(std::vector<Open>::iterator frame) {
    const Layout& layout = machine_->job().buffers[frame->buffer].layout;
    kept_bytes_ += layout.bytes();
    if (kept_bytes_ > max_frame_bytes)
        output_->frames_cut_short = true;
    else
        output_->frames.push_back({frame->buffer, machine_->launch_index(),
                                   dense_pixels(layout, machine_->buffer_memory(frame->buffer).data)});
    open_.erase(frame);
}

void FrameRecorder::on_access(const Access& access) {
    if (!is_picture(*access.region) || output_->frames_cut_short) return;
    const int buffer = static_cast<int>(access.region->buffer - machine_->job().buffers.data());
    auto frame = std::ranges::find(open_, buffer, &Open::buffer);
    if (within_launches_ && frame != open_.end() && frame->written[access.offset]) {
        close(frame);
        frame = open_.end();
    }
    if (!access.is_write) return;
    if (frame == open_.end())
        frame = open_.insert(frame, {buffer, std::vector<bool>(within_launches_ ? access.region->bytes : 0)});
    if (within_launches_)
        std::fill_n(frame->written.begin() + static_cast<ptrdiff_t>(access.offset), access.size, true);
}

void FrameRecorder::on_launch_end() {
    while (!open_.empty()) close(open_.begin());
}

}  // namespace passlens
