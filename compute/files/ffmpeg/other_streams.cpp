#include "ffmpeg/other_streams.hpp"

namespace passlens {
namespace {

/// How much sound from before the start a decoder may need.
constexpr double max_lead_seconds = 0.1;

/// Muxers make these again from the chapters and the timecode tag.
bool is_made_again(const AVStream& stream, const AVFormatContext& format) {
    const uint32_t tag = stream.codecpar->codec_tag;
    return stream.codecpar->codec_type == AVMEDIA_TYPE_DATA &&
           (tag == MKTAG('t', 'm', 'c', 'd') || (tag == MKTAG('t', 'e', 'x', 't') && format.nb_chapters > 0));
}

}  // namespace

OtherStreams::OtherStreams(const InputFile& input, OutputFile& output, std::vector<std::string>& notes)
    : input_(&input), output_(&output) {
    const AVFormatContext& format = input.format();
    const VideoTarget& target = output.target();
    // A broadcast's clock starts anywhere, and AVI has none.
    if (format.iformat->flags & AVFMT_TS_DISCONT || output.is_avi()) origin_ = std::max<int64_t>(format.start_time, 0);
    if (const AVStream& video = input.video(); output.is_avi() && video.start_time > 0 && video.r_frame_rate.num > 0) {
        // Its frames lie on whole ticks, so the sound moves by the rest.
        const int64_t delay = av_rescale_q(video.start_time, video.time_base, {1, AV_TIME_BASE}) - origin_;
        origin_ += delay % std::max<int64_t>(av_rescale_q(1, av_inv_q(video.r_frame_rate), {1, AV_TIME_BASE}), 1);
    }
    std::vector<std::string> lost;
    for (const AVStream* source : input.streams()) {
        const AVCodecParameters& codec = *source->codecpar;
        if (source == &input.video() || (is_made_again(*source, format) && !output.is_avi())) continue;
        if (can_copy(*source)) {
            copies_[source->index] = &output.add_copy_of(*source);
        } else if (codec.codec_type == AVMEDIA_TYPE_AUDIO && codec.sample_rate > 0 &&
                   avcodec_find_decoder(codec.codec_id)) {
            const SoundConverter& converter =
                converters_.try_emplace(source->index, input, *source, output).first->second;
            notes.push_back(fmt::format("For {}, {} was converted to {}.", target.ending, stream_title(*source),
                                        avcodec_get_name(converter.stream().codecpar->codec_id)));
        } else {
            lost.push_back(stream_title(*source));
        }
    }
    if (output.is_avi() && format.nb_chapters > 0) lost.emplace_back("the chapters");
    if (!lost.empty() && target.replaces_source)
        throw InputError("Replacing \"{}\" would delete {}. Choose another name.", target.name, fmt::join(lost, ", "));
    if (!lost.empty()) notes.push_back(fmt::format("Left out {}.", fmt::join(lost, ", ")));
    copy_tags(format.metadata, output.format().metadata);
    copy_chapters();
}

bool OtherStreams::can_copy(const AVStream& source) const {
    const AVMediaType type = source.codecpar->codec_type;
    if (type == AVMEDIA_TYPE_VIDEO)
        return source.disposition & AV_DISPOSITION_ATTACHED_PIC && output_->target().ending == ".mp4";
    // AVI plays sound from the start and without gaps, whatever its times were.
    if (output_->is_avi() && std::string_view(input_->format().iformat->name) != "avi") return false;
    return type != AVMEDIA_TYPE_DATA && output_->can_copy(source);
}

void OtherStreams::copy_chapters() {
    AVFormatContext& format = output_->format();
    const std::span chapters(input_->format().chapters, input_->format().nb_chapters);
    format.chapters = static_cast<AVChapter**>(av_calloc(chapters.size(), sizeof(void*)));
    for (const AVChapter* chapter : chapters) {
        auto* copy = static_cast<AVChapter*>(av_memdup(chapter, sizeof *chapter));
        copy->metadata = nullptr;
        av_dict_copy(&copy->metadata, chapter->metadata, 0);
        format.chapters[format.nb_chapters++] = copy;
    }
}

void OtherStreams::add(AVPacket& packet) {
    const AVStream& source = *input_->streams()[packet.stream_index];
    for (int64_t* time : {&packet.pts, &packet.dts})
        if (*time != AV_NOPTS_VALUE) *time -= origin(source);
    if (converters_.contains(source.index)) return converters_.at(source.index).add(&packet);
    // A trimmed MP4 keeps what was trimmed, and Matroska would play it.
    const bool is_trimmed = packet.flags & AV_PKT_FLAG_DISCARD && output_->is_matroska() &&
                            static_cast<double>(packet.pts) * av_q2d(source.time_base) < -max_lead_seconds;
    if (copies_.contains(source.index) && !is_trimmed) output_->write(packet, source.time_base, *copies_[source.index]);
}

void OtherStreams::finish() {
    for (auto& [index, converter] : converters_) converter.add(nullptr);
}

}  // namespace passlens
