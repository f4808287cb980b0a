#pragma once

#include <optional>

#include "ffmpeg/file_reader.hpp"
#include "ffmpeg/other_streams.hpp"

namespace passlens {

/// Starts the file at the first frame, which decides the encoding.
class FileWriter : public VideoEncoder {
public:
    explicit FileWriter(const VideoTarget& target);
    ~FileWriter() override;

    void add(const cv::Mat& image) override;
    std::vector<std::string> finish() override;

private:
    void start(const cv::Mat& image);
    void describe_like_source();
    void write_other_packets();

    FileReader* source_;
    OutputFile file_;
    AvCodec encoder_;
    AVStream* stream_ = nullptr;
    std::optional<OtherStreams> others_;
    std::vector<AvPacket> other_packets_;
    ColourConverter colours_;
    int64_t next_time_ = INT64_MIN;  ///< The earliest that the next frame may have.
    std::vector<std::string> notes_;
};

}  // namespace passlens
