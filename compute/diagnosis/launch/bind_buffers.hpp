#pragma once

#include "launch/formula.hpp"
#include "launch/job.hpp"

namespace passlens {

/// What buffers are filled from.
struct Contents {
    const cv::Mat& image;
    const std::vector<Stage>& stages;
};

/// `user` is a parameter that takes this buffer, if any does; it gives a mask or a list its type.
Buffer bind_buffer(const BufferSpec& spec, const Parameter* user, const Contents& contents, const Formulas& formulas);
/// The layout that bind_buffer gives it, without taking its memory.
Layout buffer_layout(const BufferSpec& spec, const Parameter* user, const Contents& contents, const Formulas& formulas);

/// The buffer that the argument "mask" or "weights" (not divided) stands for.
Buffer mask_buffer(const std::string& name, Scalar type, const std::vector<Stage>& stages);

/// Whether the copy stays within its allocations is for check_transfers to say.
Transfer bind_transfer(const TransferSpec& spec, const Buffer& buffer, size_t host_row_bytes, size_t host_bytes,
                       const Formulas& formulas);

/// Reads "sampler(clamp_to_edge, nearest)".
Sampler parse_sampler(std::string_view text);

}  // namespace passlens
