#pragma once

#include <atomic>

#include "ffmpeg/ffmpeg.hpp"

namespace passlens {

/// A video file's packets. It is refused if it is cut short or damaged, where FFmpeg would go on with what is left.
class InputFile {
public:
    explicit InputFile(std::string path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    const std::string& path() const { return path_; }
    AVFormatContext& format() const { return *format_; }
    std::span<AVStream*> streams() const { return {format_->streams, format_->nb_streams}; }
    AVStream& video() const { return *video_; }

    /// Null at the end.
    AvPacket next_packet();
    /// Takes any error that this decoder logs for damage.
    void listen_to(AVCodecContext& decoder) { decoder.opaque = &has_logged_error_; }
    /// Throws if the code is an error, or if one has been logged.
    void check(int code = 0) const;

private:
    bool is_cut_short() const;

    std::string path_;
    std::atomic<bool> has_logged_error_ = false;
    std::unique_ptr<AVFormatContext, FreeByAddress<avformat_close_input>> format_;
    AVStream* video_ = nullptr;
    int video_packets_ = 0;
};

/// Failures are told by the caller, in one message.
void silence_ffmpeg();

}  // namespace passlens
