#include "ffmpeg/ffmpeg.hpp"

#include <algorithm>
#include <array>

namespace passlens {

std::string av_error_text(int code) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    return av_make_error_string(text.data(), text.size(), code);
}

int checked(int code, std::string_view failure) {
    if (code < 0) throw InputError("{} ({}).", failure, av_error_text(code));
    return code;
}

AvCodec decoder_for(const AVStream& stream, const AVCodec* codec) {
    if (!codec) throw InputError("FFmpeg has no decoder for {}.", stream_title(stream));
    AvCodec decoder(avcodec_alloc_context3(codec));
    checked(avcodec_parameters_to_context(decoder.get(), stream.codecpar), "Cannot start a decoder");
    decoder->pkt_timebase = stream.time_base;
    return decoder;
}

std::span<const uint8_t> side_data(const AVStream& stream, AVPacketSideDataType type) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData* found =
        av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, type);
    return {found ? found->data : nullptr, found ? found->size : 0};
#else
    size_t size = 0;
    const uint8_t* bytes = av_stream_get_side_data(&stream, type, &size);
    return {bytes, size};
#endif
}

void add_side_data(AVStream& stream, AVPacketSideDataType type, std::span<const uint8_t> bytes) {
    if (bytes.empty()) return;
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    AVCodecParameters& codec = *stream.codecpar;
    std::ranges::copy(
        bytes, av_packet_side_data_new(&codec.coded_side_data, &codec.nb_coded_side_data, type, bytes.size(), 0)->data);
#else
    std::ranges::copy(bytes, av_stream_new_side_data(&stream, type, bytes.size()));
#endif
}

std::string stream_title(const AVStream& stream) {
    const AVMediaType type = stream.codecpar->codec_type;
    const char* kind = stream.disposition & AV_DISPOSITION_ATTACHED_PIC ? "cover picture"
                       : type == AVMEDIA_TYPE_AUDIO                     ? "sound"
                       : type == AVMEDIA_TYPE_SUBTITLE                  ? "subtitles"
                       : type == AVMEDIA_TYPE_UNKNOWN                   ? "data"
                                                                        : av_get_media_type_string(type);
    const AVCodecID codec = stream.codecpar->codec_id;
    return fmt::format("the {} of stream {}{}", kind, stream.index,
                       codec == AV_CODEC_ID_NONE ? "" : fmt::format(" ({})", avcodec_get_name(codec)));
}

}  // namespace passlens
