#pragma once

#include <exception>
#include <map>

#include "ffmpeg/ffmpeg.hpp"
#include "video/video_module.hpp"

namespace passlens {

/// A container that is written through a target's functions, so that FFmpeg opens nothing itself.
class OutputFile {
public:
    explicit OutputFile(VideoTarget target);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    const VideoTarget& target() const { return target_; }
    AVFormatContext& format() const { return *format_; }
    bool is_avi() const { return target_.ending == ".avi"; }
    bool is_matroska() const { return target_.ending == ".mkv"; }

    /// A stream of the packets of another.
    AVStream& add_copy_of(const AVStream& source);
    /// Opens the encoder, and adds a stream for it.
    AVStream& add_stream(AVCodecContext& encoder);
    /// Whether the container takes such packets as they are.
    bool can_copy(const AVStream& source) const;

    void start();
    void write(AVPacket& packet, AVRational time_base, const AVStream& stream);
    /// Writes what the encoder gives for a frame, or at the end for null. A `duration` of 0 is left to the encoder.
    void encode(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream, int64_t duration = 0);
    void finish();

    /// Throws what a write threw, or InputError if the code is an error.
    void check(int code) const;

private:
    static void free_io(AVIOContext** io);

    VideoTarget target_;
    std::exception_ptr failure_;
    std::unique_ptr<AVIOContext, FreeByAddress<free_io>> io_;
    std::unique_ptr<AVFormatContext, decltype(&avformat_free_context)> format_{nullptr, avformat_free_context};
    std::map<int, int64_t> last_times_;                     ///< By stream.
    std::map<std::pair<int, int64_t>, int64_t> durations_;  ///< Of frames in an encoder, by stream and time.
};

/// Tags such as language and title, less those that describe the old encoding.
void copy_tags(const AVDictionary* from, AVDictionary*& to);

}  // namespace passlens
