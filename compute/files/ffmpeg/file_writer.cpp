#include "ffmpeg/file_writer.hpp"

#include "ffmpeg/encoding.hpp"

namespace passlens {
namespace {

constexpr AVRational millisecond{1, 1000};

/// AVI has one chunk a tick, which is empty where the frame before stays. So a tick is a frame if it can be.
AVRational avi_tick(const FileReader& source) {
    InputFile file(source.file().path());
    const AVRational frame = av_inv_q(source.frame_rate());
    std::optional<int64_t> first;
    while (const AvPacket packet = file.next_packet()) {
        if (packet->stream_index != file.video().index || packet->pts == AV_NOPTS_VALUE) continue;
        if (!first) first = packet->pts;
        const double seconds = static_cast<double>(packet->pts - *first) * av_q2d(file.video().time_base);
        if (std::abs(std::remainder(seconds, av_q2d(frame))) > av_q2d(millisecond)) return millisecond;
    }
    return frame;
}

}  // namespace

FileWriter::FileWriter(const VideoTarget& target) : source_(dynamic_cast<FileReader*>(target.source)), file_(target) {
    if (source_) source_->on_other_packet = [this](AvPacket packet) { other_packets_.push_back(std::move(packet)); };
}

FileWriter::~FileWriter() {
    if (source_) source_->on_other_packet = nullptr;
}

void FileWriter::start(const cv::Mat& image) {
    encoder_ = encoder_for(image, source_ ? &source_->frame() : nullptr, file_, notes_);
    encoder_->framerate = source_ ? source_->frame_rate() : av_d2q(file_.target().frames_a_second, 1001);
    encoder_->time_base = !source_         ? av_inv_q(encoder_->framerate)
                          : file_.is_avi() ? avi_tick(*source_)
                                           : source_->file().video().time_base;
    if (source_) encoder_->sample_aspect_ratio = source_->pixel_aspect();
    stream_ = &file_.add_stream(*encoder_);
    stream_->sample_aspect_ratio = encoder_->sample_aspect_ratio;
    stream_->avg_frame_rate = encoder_->framerate;
    if (source_) {
        describe_like_source();
        others_.emplace(source_->file(), file_, notes_);
    }
    file_.start();
}

void FileWriter::describe_like_source() {
    const AVStream& old = source_->file().video();
    copy_tags(old.metadata, stream_->metadata);
    stream_->disposition = old.disposition;
    constexpr std::pair<AVPacketSideDataType, AVFrameSideDataType> kinds[] = {
        {AV_PKT_DATA_MASTERING_DISPLAY_METADATA, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA},
        {AV_PKT_DATA_CONTENT_LIGHT_LEVEL, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL},
        {AV_PKT_DATA_ICC_PROFILE, AV_FRAME_DATA_ICC_PROFILE},
        {AV_PKT_DATA_SPHERICAL, AV_FRAME_DATA_SPHERICAL},
        {AV_PKT_DATA_STEREO3D, AV_FRAME_DATA_STEREO3D}};
    for (const auto& [of_stream, of_frame] : kinds) {
        const AVFrameSideData* own = av_frame_get_side_data(&source_->frame(), of_frame);
        add_side_data(*stream_, of_stream,
                      own ? std::span<const uint8_t>(own->data, own->size) : side_data(old, of_stream));
    }
}

void FileWriter::write_other_packets() {
    for (const AvPacket& packet : std::exchange(other_packets_, {})) others_->add(*packet);
}

void FileWriter::add(const cv::Mat& image) {
    if (!encoder_) start(image);
    const AvFrame frame(av_frame_alloc());
    frame->format = encoder_->pix_fmt;
    frame->width = image.cols;
    frame->height = image.rows;
    frame->colorspace = encoder_->colorspace;
    frame->color_range = encoder_->color_range;
    frame->color_primaries = encoder_->color_primaries;
    frame->color_trc = encoder_->color_trc;
    frame->sample_aspect_ratio = encoder_->sample_aspect_ratio;
    frame->quality = encoder_->global_quality;
    file_.check(av_frame_get_buffer(frame.get(), 0));
    colours_.fill(*frame, image);

    int64_t time = 0;
    int64_t duration = 1;
    if (source_) {
        const AVStream& old = source_->file().video();
        time = av_rescale_q(source_->frame().pts - others_->origin(old), old.time_base, encoder_->time_base);
        duration = std::max<int64_t>(av_rescale_q(source_->ticks_shown(), old.time_base, encoder_->time_base), 1);
    }
    frame->pts = std::max(time, next_time_);
    next_time_ = frame->pts + 1;
    file_.encode(*encoder_, frame.get(), *stream_, duration);
    write_other_packets();
}

std::vector<std::string> FileWriter::finish() {
    file_.encode(*encoder_, nullptr, *stream_);
    write_other_packets();
    if (others_) others_->finish();
    file_.finish();
    return notes_;
}

}  // namespace passlens
