#include "ffmpeg/output_file.hpp"

namespace passlens {
namespace {

constexpr int io_buffer_bytes = 1 << 16;

}  // namespace

void OutputFile::free_io(AVIOContext** io) {
    av_freep(&(*io)->buffer);
    avio_context_free(io);
}

OutputFile::OutputFile(VideoTarget target) : target_(std::move(target)) {
    // An exception must not pass through FFmpeg's C.
    static constexpr auto guarded = [](void* opaque, int64_t result, const auto& work) -> int64_t {
        auto& self = *static_cast<OutputFile*>(opaque);
        try {
            work(self.target_);
            return result;
        } catch (const std::exception&) {
            self.failure_ = std::current_exception();
            return AVERROR(EIO);
        }
    };
    const auto write = [](void* self, auto* bytes, int size) {
        const std::string_view piece(reinterpret_cast<const char*>(bytes), size);
        return static_cast<int>(guarded(self, size, [&](const VideoTarget& to) { to.write(piece); }));
    };
    const auto seek = [](void* self, int64_t offset, int from) -> int64_t {
        if (from != SEEK_SET) return AVERROR(ENOSYS);
        return guarded(self, offset, [&](const VideoTarget& to) { to.seek(offset); });
    };
    io_.reset(avio_alloc_context(static_cast<uint8_t*>(av_malloc(io_buffer_bytes)), io_buffer_bytes, 1, this, nullptr,
                                 write, seek));
    AVFormatContext* format = nullptr;
    check(avformat_alloc_output_context2(&format, nullptr, is_matroska() ? "matroska" : &target_.ending[1], nullptr));
    format_.reset(format);
    format->pb = io_.get();
}

AVStream& OutputFile::add_copy_of(const AVStream& source) {
    AVStream& stream = *avformat_new_stream(format_.get(), nullptr);
    check(avcodec_parameters_copy(stream.codecpar, source.codecpar));
    stream.codecpar->codec_tag = 0;
    stream.time_base = source.time_base;
    stream.disposition = source.disposition;
    copy_tags(source.metadata, stream.metadata);
    return stream;
}

AVStream& OutputFile::add_stream(AVCodecContext& encoder) {
    if (format_->oformat->flags & AVFMT_GLOBALHEADER) encoder.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    check(avcodec_open2(&encoder, nullptr, nullptr));
    AVStream& stream = *avformat_new_stream(format_.get(), nullptr);
    check(avcodec_parameters_from_context(stream.codecpar, &encoder));
    stream.time_base = encoder.time_base;
    return stream;
}

bool OutputFile::can_copy(const AVStream& source) const {
    if (source.codecpar->codec_type == AVMEDIA_TYPE_ATTACHMENT) return is_matroska();
    if (avformat_query_codec(format_->oformat, source.codecpar->codec_id, FF_COMPLIANCE_NORMAL) != 1) return false;
    // Muxers refuse some of the codecs that they list, and only when they start.
    OutputFile trial({target_.name, target_.ending, [](std::string_view) {}, [](int64_t) {}});
    trial.add_copy_of(source);
    return avformat_write_header(&trial.format(), nullptr) >= 0;
}

void OutputFile::start() {
    check(avformat_write_header(format_.get(), nullptr));
}

void OutputFile::write(AVPacket& packet, AVRational time_base, const AVStream& stream) {
    av_packet_rescale_ts(&packet, time_base, stream.time_base);
    packet.stream_index = stream.index;
    // Rounding may give two packets one time, which muxers refuse.
    if (packet.dts != AV_NOPTS_VALUE) {
        const auto last = last_times_.try_emplace(stream.index, packet.dts - 1).first;
        const int64_t step = format_->oformat->flags & AVFMT_TS_NONSTRICT ? 0 : 1;
        last->second = packet.dts = std::max(packet.dts, last->second + step);
        packet.pts = std::max(packet.pts, packet.dts);
    }
    check(av_interleaved_write_frame(format_.get(), &packet));
}

void OutputFile::encode(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream, int64_t duration) {
    if (duration > 0) durations_[{stream.index, frame->pts}] = duration;
    check(avcodec_send_frame(&encoder, frame));
    const AvPacket packet(av_packet_alloc());
    for (int code = 0;
         (code = avcodec_receive_packet(&encoder, packet.get())) != AVERROR(EAGAIN) && code != AVERROR_EOF;) {
        check(code);
        if (const auto known = durations_.extract({stream.index, packet->pts})) packet->duration = known.mapped();
        write(*packet, encoder.time_base, stream);
    }
}

void OutputFile::finish() {
    check(av_write_trailer(format_.get()));
    avio_flush(io_.get());
    check(io_->error);
}

void OutputFile::check(int code) const {
    if (failure_) std::rethrow_exception(failure_);
    if (code < 0)
        throw InputError("Cannot write \"{}\" ({}). Nothing was changed. Try another format.", target_.name,
                         av_error_text(code));
}

void copy_tags(const AVDictionary* from, AVDictionary*& to) {
    av_dict_copy(&to, from, 0);
    for (const char* start : {"encoder", "rotate", "alpha_mode", "duration", "bps", "number_of_", "_statistics",
                              "major_brand", "minor_version", "compatible_brands", "vendor_id"})
        while (const AVDictionaryEntry* tag = av_dict_get(to, start, nullptr, AV_DICT_IGNORE_SUFFIX))
            av_dict_set(&to, std::string(tag->key).c_str(), nullptr, 0);
}

}  // namespace passlens
