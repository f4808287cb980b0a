#pragma once

#include "ffmpeg/input_file.hpp"
#include "ffmpeg/output_file.hpp"

extern "C" {
#include <libavutil/audio_fifo.h>
#include <libswresample/swresample.h>
}

namespace passlens {

/// Encodes sound again, for a container that cannot hold it as it is. Gaps become silence, so that it stays in step.
class SoundConverter {
public:
    SoundConverter(const InputFile& input, const AVStream& source, OutputFile& output);

    const AVStream& stream() const { return *stream_; }
    /// Null at the end.
    void add(const AVPacket* packet);

private:
    AvFrame new_frame(int samples) const;
    void resample(const AVFrame* frame);
    void encode_queued(bool is_end);

    const InputFile* input_;
    OutputFile* output_;
    AvCodec decoder_, encoder_;
    AVStream* stream_ = nullptr;
    std::unique_ptr<SwrContext, FreeByAddress<swr_free>> resampler_{swr_alloc()};
    std::unique_ptr<AVAudioFifo, decltype(&av_audio_fifo_free)> queue_{nullptr, av_audio_fifo_free};
    int64_t samples_written_ = 0;
};

}  // namespace passlens
