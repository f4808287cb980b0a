#include "ffmpeg/input_file.hpp"

#include <bit>
#include <filesystem>
#include <fstream>

#include "images/byte_order.hpp"

namespace passlens {
namespace {

/// No playlists or patterns, which would open other files or addresses.
constexpr auto plain_formats =
    "mov,matroska,avi,mpeg,mpegts,mpegvideo,m4v,h264,hevc,ogg,asf,flv,mxf,nut,yuv4mpegpipe,gif";
constexpr size_t tail_bytes = 1 << 17;  ///< More than an Ogg page or an MPEG pack.

bool is_format(const AVFormatContext& format, const char* name) {
    return format.iformat && av_match_name(name, format.iformat->name) != 0;
}

/// Some demuxers and decoders tell of damage only in the log, and then skip it.
void note_logged_error(void* source, int level, const char* /*format*/, va_list /*values*/) {
    if (!source || level > AV_LOG_ERROR) return;
    const AVClass* kind = *static_cast<const AVClass* const*>(source);
    void* flag = nullptr;
    if (kind == avcodec_get_class()) flag = static_cast<AVCodecContext*>(source)->opaque;
    if (const auto* format = static_cast<AVFormatContext*>(source); kind == avformat_get_class())
        if (is_format(*format, "matroska") || is_format(*format, "ogg")) flag = format->opaque;
    if (flag) *static_cast<std::atomic<bool>*>(flag) = true;
}

std::string bytes_at(const std::string& path, uint64_t offset, size_t size) {
    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    bytes.resize(file.seekg(static_cast<std::streamoff>(offset))
                     .read(bytes.data(), static_cast<std::streamsize>(size))
                     .gcount());
    return bytes;
}

/// Where the header says that the file ends. 0 if it was written as a stream.
uint64_t matroska_end(std::string_view start) {
    const size_t segment = start.find("\x18\x53\x80\x67");
    if (segment == std::string_view::npos || segment + 12 > start.size()) return 0;
    const size_t length = std::min(std::countl_zero(static_cast<uint8_t>(start[segment + 4])) + 1, 8);
    const uint64_t unknown = (uint64_t{1} << (7 * length)) - 1;
    const uint64_t size = number_at(start, segment + 4, length, ByteOrder::big) & unknown;
    return size == unknown ? 0 : segment + 4 + length + size;
}

/// Over 1 GB, an AVI file is several RIFF chunks.
uint64_t avi_end(const std::string& path) {
    uint64_t end = 0;
    for (std::string head; (head = bytes_at(path, end + end % 2, 8)).starts_with("RIFF");) {
        const uint64_t size = number_at(head, 4, 4, ByteOrder::little);
        if (size == UINT32_MAX) return 0;
        end += end % 2 + 8 + size;
    }
    return end;
}

bool ends_ogg_stream(std::string_view tail) {
    constexpr size_t flags_at = 5, segments_at = 26, last_page = 4;
    const size_t page = tail.rfind("OggS");
    if (page == std::string_view::npos) return false;
    const auto byte = [&](size_t at) { return number_at(tail, page + at, 1, ByteOrder::big); };
    size_t end = page + segments_at + 1 + byte(segments_at);
    for (size_t segment = 1; segment <= byte(segments_at); ++segment) end += byte(segments_at + segment);
    return (byte(flags_at) & last_page) != 0 && end <= tail.size();
}

/// After a pack's header come packets that each state their length.
bool ends_inside_mpeg_packet(std::string_view tail) {
    constexpr std::string_view pack("\0\0\1\xBA", 4), end_code("\0\0\1\xB9", 4);
    size_t at = tail.rfind(pack);
    if (at == std::string_view::npos) return false;
    const bool is_mpeg2 = number_at(tail, at + 4, 1, ByteOrder::big) >> 6 == 1;
    at += is_mpeg2 ? 14 + number_at(tail, at + 13, 1, ByteOrder::big) % 8 : 12;
    while (number_at(tail, at, 3, ByteOrder::big) == 1 && !tail.substr(at).starts_with(end_code))
        at += 6 + number_at(tail, at + 4, 2, ByteOrder::big);
    return at > tail.size();
}

}  // namespace

void silence_ffmpeg() {
    av_log_set_callback(note_logged_error);
}

InputFile::InputFile(std::string path) : path_(std::move(path)) {
    AVFormatContext* opened = avformat_alloc_context();
    opened->opaque = &has_logged_error_;
    av_opt_set(opened, "protocol_whitelist", "file", 0);
    av_opt_set(opened, "format_whitelist", plain_formats, 0);
    check(avformat_open_input(&opened, ("file:" + path_).c_str(), nullptr, nullptr));
    format_.reset(opened);
    if (is_cut_short()) throw InputError("The video \"{}\" is cut short. Copy or download it again.", path_);
    check(avformat_find_stream_info(opened, nullptr));
    const int best = av_find_best_stream(opened, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
    if (best < 0 || streams()[best]->disposition & AV_DISPOSITION_ATTACHED_PIC)
        throw InputError("\"{}\" holds no video.", path_);
    video_ = streams()[best];
}

bool InputFile::is_cut_short() const {
    const uint64_t size = std::filesystem::file_size(path_);
    const auto is = [&](const char* name) { return is_format(*format_, name); };
    if (is("matroska")) return matroska_end(bytes_at(path_, 0, 256)) > size;
    if (is("avi")) return avi_end(path_) > size;
    const std::string tail = bytes_at(path_, size - std::min<uint64_t>(size, tail_bytes), tail_bytes);
    if (is("ogg")) return !ends_ogg_stream(tail);
    if (is("mpeg")) return ends_inside_mpeg_packet(tail);
    if (int64_t packet = 0; is("mpegts") && av_opt_get_int(format_->priv_data, "ts_packetsize", 0, &packet) >= 0)
        return packet > 0 && size % packet != 0;
    for (AVStream* stream : streams())
        if (const AVIndexEntry* last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1))
            if (static_cast<uint64_t>(last->pos + last->size) > size) return true;
    return false;
}

AvPacket InputFile::next_packet() {
    AvPacket packet(av_packet_alloc());
    const int code = av_read_frame(format_.get(), packet.get());
    check(code == AVERROR_EOF ? format_->pb->error : packet->flags & AV_PKT_FLAG_CORRUPT ? AVERROR_INVALIDDATA : code);
    if (code != AVERROR_EOF) {
        video_packets_ += packet->stream_index == video_->index ? 1 : 0;
        return packet;
    }
    // AVI's demuxer skips damaged chunks without a word.
    if (is_format(*format_, "avi") && video_packets_ < avformat_index_get_entries_count(video_))
        check(AVERROR_INVALIDDATA);
    return nullptr;
}

void InputFile::check(int code) const {
    if (code < 0 || has_logged_error_)
        checked(code < 0 ? code : AVERROR_INVALIDDATA,
                fmt::format("The video \"{}\" is damaged, cut short or of a kind that cannot be read", path_));
}

}  // namespace passlens
