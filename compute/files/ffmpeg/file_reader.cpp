#include "ffmpeg/file_reader.hpp"

#include <cstring>

#include "filter/pixels.hpp"
#include "images/orientation.hpp"

namespace passlens {
namespace {

constexpr AVRational usual_rate{25, 1};

/// Only libvpx reads the alpha of WebM files.
const AVCodec* best_decoder(const AVStream& stream) {
    const AVCodecID codec = stream.codecpar->codec_id;
    const AVDictionaryEntry* alpha = av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
    if (alpha && std::string_view(alpha->value) == "1" && (codec == AV_CODEC_ID_VP8 || codec == AV_CODEC_ID_VP9))
        return avcodec_find_decoder_by_name(codec == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
    return avcodec_find_decoder(codec);
}

}  // namespace

FileReader::FileReader(const std::string& path)
    : file_(path), decoder_(decoder_for(file_.video(), best_decoder(file_.video()))) {
    // H.264's strict mode refuses sound files that were cut without encoding. It marks the frames that it has had to
    // patch, but reliably only on one thread.
    const bool is_h264 = decoder_->codec_id == AV_CODEC_ID_H264;
    decoder_->thread_count = is_h264 ? 1 : 0;
    // The older decoders abort on some damage when they work on several frames at once.
    if (decoder_->codec_id != AV_CODEC_ID_HEVC) decoder_->thread_type = FF_THREAD_SLICE;
    decoder_->err_recognition = AV_EF_CRCCHECK | (is_h264 ? 0 : AV_EF_EXPLODE);
    decoder_->max_pixels = max_samples / 4;
    if (decoder_->codec_id == AV_CODEC_ID_FFV1) file_.listen_to(*decoder_);
    file_.check(avcodec_open2(decoder_.get(), nullptr, nullptr));
    rate_ = av_guess_frame_rate(&file_.format(), &file_.video(), nullptr);
    if (rate_.num <= 0 || rate_.den <= 0) rate_ = usual_rate;
    read_orientation(side_data(file_.video(), AV_PKT_DATA_DISPLAYMATRIX));
}

cv::Mat FileReader::next() {
    if (!frame_) ahead_ = decode();
    if (!ahead_) return {};
    frame_ = std::move(ahead_);
    ahead_ = decode();
    if (const AVFrameSideData* matrix = av_frame_get_side_data(frame_.get(), AV_FRAME_DATA_DISPLAYMATRIX))
        read_orientation({matrix->data, matrix->size});
    note_oddities();
    return upright(colours_.image_of(*frame_), orientation_);
}

AvFrame FileReader::decode() {
    AvFrame frame(av_frame_alloc());
    int code = 0;
    while ((code = avcodec_receive_frame(decoder_.get(), frame.get())) == AVERROR(EAGAIN)) feed_decoder();
    file_.check(code == AVERROR_EOF ? 0 : frame->decode_error_flags != 0 ? AVERROR_INVALIDDATA : code);
    if (code == AVERROR_EOF) return nullptr;
    set_time(*frame);
    return frame;
}

void FileReader::feed_decoder() {
    AvPacket packet = file_.next_packet();
    if (packet && packet->stream_index != file_.video().index) {
        if (on_other_packet) on_other_packet(std::move(packet));
        return;
    }
    if (packet && packet->size == 0) return;  // The frame before stays.
    if (packet && packet->pts >= last_time_)
        std::tie(last_time_, last_duration_) = std::pair(packet->pts, packet->duration);
    has_key_frame_ = has_key_frame_ || !packet || packet->flags & AV_PKT_FLAG_KEY;
    const int code = avcodec_send_packet(decoder_.get(), packet.get());
    if (has_key_frame_) return file_.check(code);
    notes_.emplace("The video starts between key frames. Frames that cannot be decoded there are left out.");
}

void FileReader::set_time(AVFrame& frame) {
    frame.pts = frame.best_effort_timestamp;
    if (frame.pts != AV_NOPTS_VALUE && (!frame_ || frame.pts > frame_->pts)) return;
    if (frame.pts != AV_NOPTS_VALUE)
        notes_.emplace("Some frames' times do not rise. Each of those was put one frame after the one before.");
    frame.pts =
        frame_ ? frame_->pts + std::max<int64_t>(av_rescale_q(1, av_inv_q(rate_), file_.video().time_base), 1) : 0;
}

int64_t FileReader::ticks_shown() const {
    if (ahead_) return ahead_->pts - frame_->pts;
    if (last_duration_ > 0) return last_duration_;
    return std::max<int64_t>(av_rescale_q(1, av_inv_q(rate_), file_.video().time_base), 1);
}

/// The matrix takes a stored pixel (p, q) to (a p + c q, b p + d q).
void FileReader::read_orientation(std::span<const uint8_t> matrix) {
    std::array<int32_t, 9> entries{};
    if (matrix.size() < sizeof entries) return;
    std::memcpy(entries.data(), matrix.data(), sizeof entries);
    const double a = entries[0];
    const double b = entries[1];
    const double c = entries[3];
    const double d = entries[4];
    const bool transposes = std::abs(b) > std::abs(a);
    const bool mirrors_x = (transposes ? c : a) < 0;
    const bool mirrors_y = (transposes ? b : d) < 0;
    orientation_ = (transposes ? 4 : 0) + (mirrors_x ? (mirrors_y ? 3 : 2) : mirrors_y ? 4 : 1);
    if (100 * std::abs(transposes ? a : b) > std::abs(transposes ? b : a))
        notes_.emplace("The video is to be shown at a slant. It was turned to the nearest quarter turn.");
}

AVRational FileReader::pixel_aspect() const {
    const AVRational stored = av_guess_sample_aspect_ratio(&file_.format(), &file_.video(), frame_.get());
    return orientation_ > 4 && stored.num > 0 ? av_inv_q(stored) : stored;
}

void FileReader::note_oddities() {
    if (const AVRational aspect = pixel_aspect(); aspect.num > 0 && aspect.num != aspect.den)
        notes_.insert(fmt::format(
            "The video's pixels are {}:{}. A saved video keeps that; images and the window show them square.",
            aspect.num, aspect.den));
    if (file_.video().codecpar->field_order > AV_FIELD_PROGRESSIVE)
        notes_.emplace("The video is interlaced. Both fields are filtered and saved as one picture.");
    const AVColorSpace matrix = frame_->colorspace;
    if (is_yuv(frame_->format) && matrix != AVCOL_SPC_UNSPECIFIED && !is_known_matrix(matrix))
        notes_.insert(fmt::format("FFmpeg cannot convert the video's colour matrix. It was read as {}.",
                                  av_color_space_name(matrix_of(*frame_))));
}

int FileReader::frame_count() const {
    const double estimate = static_cast<double>(file_.format().duration) / AV_TIME_BASE * av_q2d(rate_);
    const int64_t stated = file_.video().nb_frames;
    return cvRound(std::clamp(stated > 0 ? static_cast<double>(stated) : estimate, 0.0, 1e9));
}

std::vector<std::string> FileReader::other_streams() const {
    std::vector<std::string> titles;
    for (const AVStream* stream : file_.streams())
        if (stream != &file_.video()) titles.push_back(stream_title(*stream));
    return titles;
}

}  // namespace passlens
