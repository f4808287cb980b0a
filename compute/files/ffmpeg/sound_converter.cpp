#include "ffmpeg/sound_converter.hpp"

#include <algorithm>

namespace passlens {
namespace {

constexpr int usual_frame_samples = 1024;
constexpr int aac_bits_a_channel = 128'000;
constexpr int aac_rates[] = {8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000, 64000, 88200, 96000};
constexpr double max_drift_seconds = 0.02;

void name_channels(AVChannelLayout& layout) {
    if (layout.order == AV_CHANNEL_ORDER_UNSPEC) av_channel_layout_default(&layout, layout.nb_channels);
}

}  // namespace

SoundConverter::SoundConverter(const InputFile& input, const AVStream& source, OutputFile& output)
    : input_(&input), output_(&output), decoder_(decoder_for(source, avcodec_find_decoder(source.codecpar->codec_id))) {
    input.check(avcodec_open2(decoder_.get(), nullptr, nullptr));
    const bool is_aac = !output.is_avi() && !output.is_matroska();
    const bool is_deep = output.is_matroska() || decoder_->bits_per_raw_sample > 16;
    encoder_.reset(avcodec_alloc_context3(avcodec_find_encoder(is_aac    ? AV_CODEC_ID_AAC
                                                               : is_deep ? AV_CODEC_ID_PCM_S24LE
                                                                         : AV_CODEC_ID_PCM_S16LE)));
    encoder_->sample_fmt = is_aac ? AV_SAMPLE_FMT_FLTP : is_deep ? AV_SAMPLE_FMT_S32 : AV_SAMPLE_FMT_S16;
    const int rate = decoder_->sample_rate;
    encoder_->sample_rate = is_aac ? *std::lower_bound(aac_rates, std::end(aac_rates) - 1, rate) : rate;
    encoder_->time_base = {1, encoder_->sample_rate};
    output.check(av_channel_layout_copy(&encoder_->ch_layout, &decoder_->ch_layout));
    name_channels(encoder_->ch_layout);
    if (is_aac) encoder_->bit_rate = aac_bits_a_channel * encoder_->ch_layout.nb_channels;
    stream_ = &output.add_stream(*encoder_);
    stream_->disposition = source.disposition;
    copy_tags(source.metadata, stream_->metadata);
    queue_.reset(av_audio_fifo_alloc(encoder_->sample_fmt, encoder_->ch_layout.nb_channels, usual_frame_samples));
    av_opt_set_int(resampler_.get(), "first_pts", 0, 0);
    av_opt_set_double(resampler_.get(), "min_comp", 0.001, 0);
    av_opt_set_double(resampler_.get(), "min_hard_comp", max_drift_seconds, 0);
}

AvFrame SoundConverter::new_frame(int samples) const {
    AvFrame frame(av_frame_alloc());
    frame->format = encoder_->sample_fmt;
    frame->sample_rate = encoder_->sample_rate;
    frame->nb_samples = samples;
    output_->check(av_channel_layout_copy(&frame->ch_layout, &encoder_->ch_layout));
    output_->check(av_frame_get_buffer(frame.get(), 0));
    return frame;
}

void SoundConverter::add(const AVPacket* packet) {
    input_->check(avcodec_send_packet(decoder_.get(), packet));
    const AvFrame frame(av_frame_alloc());
    for (int code = 0;
         (code = avcodec_receive_frame(decoder_.get(), frame.get())) != AVERROR(EAGAIN) && code != AVERROR_EOF;) {
        input_->check(code);
        name_channels(frame->ch_layout);
        resample(frame.get());
        encode_queued(false);
    }
    if (packet) return;
    if (swr_is_initialized(resampler_.get())) resample(nullptr);
    encode_queued(true);
    output_->encode(*encoder_, nullptr, *stream_);
}

void SoundConverter::resample(const AVFrame* frame) {
    SwrContext* resampler = resampler_.get();
    if (!swr_is_initialized(resampler)) {
        output_->check(swr_config_frame(resampler, new_frame(1).get(), frame));
        output_->check(swr_init(resampler));
    }
    if (frame && frame->best_effort_timestamp != AV_NOPTS_VALUE) {
        const double seconds = static_cast<double>(frame->best_effort_timestamp) * av_q2d(decoder_->pkt_timebase);
        swr_next_pts(resampler, std::llround(seconds * frame->sample_rate * encoder_->sample_rate));
    }
    const AvFrame converted = new_frame(std::max(swr_get_out_samples(resampler, frame ? frame->nb_samples : 0), 1));
    output_->check(swr_convert_frame(resampler, converted.get(), frame));
    output_->check(
        av_audio_fifo_write(queue_.get(), reinterpret_cast<void**>(converted->extended_data), converted->nb_samples));
}

void SoundConverter::encode_queued(bool is_end) {
    const int whole = encoder_->frame_size > 0 ? encoder_->frame_size : usual_frame_samples;
    while (av_audio_fifo_size(queue_.get()) >= (is_end ? 1 : whole)) {
        const AvFrame frame = new_frame(std::min(whole, av_audio_fifo_size(queue_.get())));
        av_audio_fifo_read(queue_.get(), reinterpret_cast<void**>(frame->extended_data), frame->nb_samples);
        frame->pts = samples_written_;
        samples_written_ += frame->nb_samples;
        output_->encode(*encoder_, frame.get(), *stream_);
    }
}

}  // namespace passlens
