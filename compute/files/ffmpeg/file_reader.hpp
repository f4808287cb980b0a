#pragma once

#include <set>

#include "ffmpeg/colours.hpp"
#include "ffmpeg/input_file.hpp"
#include "video/video_module.hpp"

namespace passlens {

/// Decodes one frame ahead, since a frame is shown until the next is.
class FileReader : public VideoReader {
public:
    explicit FileReader(const std::string& path);

    cv::Mat next() override;
    double seconds_shown() const override {
        return static_cast<double>(ticks_shown()) * av_q2d(file_.video().time_base);
    }
    int frame_count() const override;
    std::vector<std::string> notes() const override { return {notes_.begin(), notes_.end()}; }
    std::vector<std::string> other_streams() const override;

    const InputFile& file() const { return file_; }
    /// The latest, as it was decoded. Its `pts` is later than the one before.
    const AVFrame& frame() const { return *frame_; }
    int64_t ticks_shown() const;
    AVRational frame_rate() const { return rate_; }
    /// Of an upright pixel. 0 if it is not stated.
    AVRational pixel_aspect() const;

    /// Gets the packets of the other streams, as they are read.
    std::function<void(AvPacket)> on_other_packet;

private:
    AvFrame decode();
    void feed_decoder();
    void set_time(AVFrame& frame);
    void read_orientation(std::span<const uint8_t> matrix);
    void note_oddities();

    InputFile file_;
    AvCodec decoder_;
    ColourConverter colours_;
    AvFrame frame_, ahead_;
    AVRational rate_{};
    int64_t last_time_ = 0;      ///< Of any packet.
    int64_t last_duration_ = 0;  ///< Of the packet with that time.
    int orientation_ = 1;
    bool has_key_frame_ = false;
    std::set<std::string> notes_;
};

}  // namespace passlens
