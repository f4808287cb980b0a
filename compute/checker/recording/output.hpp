#pragma once

#include <string>

#include "recording/scalar.hpp"

namespace passlens {

/// Frames stop being kept past this many bytes.
constexpr size_t max_frame_bytes = size_t{1} << 30;

/// An allocation's pixels at some moment, with no padding.
struct BufferFrame {
    int buffer = 0;
    int launch = 0;  ///< Counted from 0, in the order of the commands.
    Bytes pixels;

    void serialize(auto& archive) { archive(buffer, launch, pixels); }
};

/// What a recording left, on a device or in the replay.
struct Output {
    std::vector<Bytes> results;  ///< One for each of its outputs, or none if it did not finish.
    std::vector<BufferFrame> frames;
    bool frames_cut_short = false;
    std::string printed;
    double seconds = 0;       ///< Of the launches.
    double copy_seconds = 0;  ///< On a device: of all copies.

    void serialize(auto& archive) { archive(results, frames, frames_cut_short, printed, seconds, copy_seconds); }
};

}  // namespace passlens
