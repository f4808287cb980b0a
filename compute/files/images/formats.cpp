#include "images/formats.hpp"

#include "base/text.hpp"

namespace passlens {
namespace {

constexpr StillFormat tiff_still{".tif", Depth::u8, Depth::f32, "1234"};
constexpr StillFormat jpeg_still{".jpg", Depth::u8, Depth::u8, "13", true, true, true};

constexpr FileFormat known_formats[] = {
    {.ending = ".png", .still = StillFormat{".png[compression=3]", Depth::u8, Depth::u16, "1234"}},
    {.ending = ".tif", .still = tiff_still},
    {.ending = ".tiff", .still = tiff_still},
    {.ending = ".jpg", .still = jpeg_still},
    {.ending = ".jpeg", .still = jpeg_still},
    {.ending = ".webp", .still = StillFormat{".webp[lossless]", Depth::u8, Depth::u8, "34", true, false, true}},
    {.ending = ".bmp", .still = StillFormat{".bmp", Depth::u8, Depth::u8, "134", false}},
    {.ending = ".ppm", .still = StillFormat{nullptr, Depth::u8, Depth::u16, "3", false}},
    {.ending = ".pgm", .still = StillFormat{nullptr, Depth::u8, Depth::u16, "1", false}},
    {.ending = ".pfm", .still = StillFormat{nullptr, Depth::f32, Depth::f32, "13", false}},
    {.ending = ".gif", .is_animated = true},
    {".pbm"},
    {".pam"},
    {".exr"},
    {".hdr"},
    {".npy", Medium::array},
    {".raw", Medium::raw_buffer},
    {".bin", Medium::raw_buffer},
    {".dat", Medium::raw_buffer},
    {.ending = ".mp4", .medium = Medium::video, .is_animated = true},
    {.ending = ".mov", .medium = Medium::video, .is_animated = true},
    {.ending = ".avi", .medium = Medium::video, .is_animated = true},
    {.ending = ".mkv", .medium = Medium::video, .is_animated = true},
    {".webm", Medium::video},
    {".m4v", Medium::video},
    {".mpg", Medium::video},
    {".mpeg", Medium::video},
    {".ogv", Medium::video},
    {".ts", Medium::video},
    {".mts", Medium::video},
    {".m2ts", Medium::video},
    {".wmv", Medium::video},
    {".flv", Medium::video},
    {".3gp", Medium::video},
    {".mxf", Medium::video},
    {".y4m", Medium::video},
};

template <typename Property>
std::vector<std::string_view> endings_with(Property FileFormat::*property) {
    std::vector<std::string_view> endings;
    for (const FileFormat& format : known_formats)
        if (format.*property) endings.push_back(format.ending);
    return endings;
}

}  // namespace

std::span<const FileFormat> file_formats() {
    return known_formats;
}

std::string ending_of(const fs::path& path) {
    return lower_case(path.extension().string());
}

const FileFormat* format_named(const fs::path& path) {
    const auto* format = std::ranges::find(known_formats, ending_of(path), &FileFormat::ending);
    return format == std::end(known_formats) ? nullptr : format;
}

Medium medium_of(const fs::path& path) {
    const FileFormat* format = format_named(path);
    return format ? format->medium : Medium::image;
}

bool can_animate(const fs::path& path) {
    const FileFormat* format = format_named(path);
    return format && format->is_animated;
}

std::vector<std::string_view> still_endings() {
    return endings_with(&FileFormat::still);
}

std::vector<std::string_view> animation_endings() {
    return endings_with(&FileFormat::is_animated);
}

}  // namespace passlens
