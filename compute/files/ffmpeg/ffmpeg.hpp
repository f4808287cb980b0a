#pragma once

#include <memory>
#include <span>
#include <string>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

#include "base/errors.hpp"

// Owners of FFmpeg's objects, and what differs between its versions.
namespace passlens {

template <auto Free>
struct FreeByAddress {
    void operator()(auto* object) const { Free(&object); }
};

using AvFrame = std::unique_ptr<AVFrame, FreeByAddress<av_frame_free>>;
using AvPacket = std::unique_ptr<AVPacket, FreeByAddress<av_packet_free>>;
using AvCodec = std::unique_ptr<AVCodecContext, FreeByAddress<avcodec_free_context>>;

std::string av_error_text(int code);

/// Returns the code, or throws InputError that begins with `failure` if it is an error.
int checked(int code, std::string_view failure);

/// Not opened yet.
AvCodec decoder_for(const AVStream& stream, const AVCodec* codec);

/// Empty if the stream has none.
std::span<const uint8_t> side_data(const AVStream& stream, AVPacketSideDataType type);
void add_side_data(AVStream& stream, AVPacketSideDataType type, std::span<const uint8_t> bytes);

/// "the sound of stream 1 (aac)"
std::string stream_title(const AVStream& stream);

}  // namespace passlens
