#pragma once

#include "ffmpeg/sound_converter.hpp"

namespace passlens {

/// Carries a file's sound, subtitles, attachments, chapters and tags into another.
class OtherStreams {
public:
    /// Adds the streams, and a note for each that is converted or left out.
    OtherStreams(const InputFile& input, OutputFile& output, std::vector<std::string>& notes);

    /// The time in the input, in ticks of this stream, at which the output starts.
    int64_t origin(const AVStream& source) const { return av_rescale_q(origin_, {1, AV_TIME_BASE}, source.time_base); }
    void add(AVPacket& packet);
    void finish();

private:
    bool can_copy(const AVStream& source) const;
    void copy_chapters();

    const InputFile* input_;
    OutputFile* output_;
    int64_t origin_ = 0;
    std::map<int, const AVStream*> copies_;
    std::map<int, SoundConverter> converters_;
};

}  // namespace passlens
