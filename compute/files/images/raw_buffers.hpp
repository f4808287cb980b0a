#pragma once

#include <optional>

#include <opencv2/core.hpp>

#include "recording/scalar.hpp"
#include "system/file_io.hpp"

// Memory that was dumped from a GPU: bare bytes, or NumPy's .npy. Types that images lack become floats, unscaled.
namespace passlens {

struct RawLayout {
    int width = 0;
    int height = 0;
    int channels = 1;
    Scalar type = Scalar::u8;
    int pitch = 0;  ///< Bytes from row to row; 0 for no padding.

    bool operator==(const RawLayout&) const = default;
};

/// By its ending: .raw, .bin or .dat.
bool is_raw_buffer(const fs::path& path);

/// Reads "640x480", "640x480x3,f32" or "640x480,u8,768".
RawLayout parse_raw_layout(std::string_view text);

cv::Mat read_raw(const fs::path& path, const std::optional<RawLayout>& layout);
cv::Mat read_npy(const fs::path& path);

}  // namespace passlens
