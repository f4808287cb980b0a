#include "images/raw_buffers.hpp"

#include <regex>

#include "base/text.hpp"
#include "filter/pixels.hpp"
#include "images/formats.hpp"
#include "images/pictures.hpp"

namespace passlens {
namespace {

constexpr size_t max_buffer_file_bytes = size_t{4} << 30;

/// Throws InputError unless `bytes` is what the layout takes.
Layout checked_layout(size_t bytes, const RawLayout& raw, const fs::path& path) {
    if (raw.width < 1 || raw.height < 1 || raw.channels < 1 || raw.channels > 4)
        throw InputError(
            "\"{}\" would be {}x{} with {} channels. An image has at least one pixel, and 1 to 4 channels.",
            path.string(), raw.width, raw.height, raw.channels);
    validate_image_size(raw.width, raw.height, raw.channels);
    Layout layout{raw.type, static_cast<size_t>(raw.channels), static_cast<size_t>(raw.width),
                  static_cast<size_t>(raw.height)};
    layout.pitch = raw.pitch > 0 ? raw.pitch : layout.row_bytes();
    // The last row may lack its padding.
    if (layout.pitch < layout.row_bytes() || bytes > layout.bytes() ||
        bytes < layout.bytes() - layout.pitch + layout.row_bytes())
        throw InputError("\"{}\" has {}, but {} rows of {} bytes, {} apart, take {}. Check the size, type and pitch.",
                         path.string(), counted(static_cast<int64_t>(bytes), "byte"), layout.height, layout.row_bytes(),
                         layout.pitch, fmt::group_digits(layout.bytes()));
    return layout;
}

cv::Mat image_from(std::string_view bytes, const RawLayout& raw, const fs::path& path) {
    Layout layout = checked_layout(bytes.size(), raw, path);
    layout.is_picture = false;  // Or integers that happen to be small would be taken for 8-bit samples.
    return image_of_bytes(layout.without_padding(reinterpret_cast<const uint8_t*>(bytes.data())), layout, CV_8U);
}

}  // namespace

bool is_raw_buffer(const fs::path& path) {
    return medium_of(path) == Medium::raw_buffer;
}

RawLayout parse_raw_layout(std::string_view text) {
    const std::string plain = replaced(std::string(text.substr(0, 100)), " ", "");
    std::smatch parts;
    if (!std::regex_match(plain, parts, std::regex(R"((\d{1,9})x(\d{1,9})(?:x(\d))?(?:,(\w+))?(?:,(\d{1,9}))?)")))
        throw InputError(
            "\"{}\" is no buffer layout. Write WIDTHxHEIGHT[xCHANNELS][,TYPE[,PITCH]], as in 640x480x3,f32.", text);
    return {std::stoi(parts[1]), std::stoi(parts[2]), parts[3].matched ? std::stoi(parts[3]) : 1,
            parts[4].matched ? parse_name<Scalar>(parts.str(4)) : Scalar::u8,
            parts[5].matched ? std::stoi(parts[5]) : 0};
}

cv::Mat read_raw(const fs::path& path, const std::optional<RawLayout>& layout) {
    if (!layout)
        throw InputError("\"{}\" is a bare buffer. Give its layout, as in --raw 640x480x3,f32.", path.string());
    require_readable(path, "buffer");
    checked_layout(fs::is_regular_file(path) ? fs::file_size(path) : 0, *layout, path);
    return image_from(read_file(path, "buffer", max_buffer_file_bytes), *layout, path);
}

cv::Mat read_npy(const fs::path& path) {
    const std::string file = read_file(path, "array", max_buffer_file_bytes);
    const auto damaged = [&] {
        return InputError("\"{}\" is no array of 2 or 3 dimensions of little-endian numbers. Save it with np.save.",
                          path.string());
    };
    if (file.size() < 12 || !file.starts_with("\x93NUMPY")) throw damaged();
    const Scalar length_type = file[6] == 1 ? Scalar::u16 : Scalar::u32;
    const size_t start = 8 + size_of(length_type) +
                         static_cast<size_t>(load_scalar(length_type, reinterpret_cast<const uint8_t*>(&file[8])));
    const std::string header = file.substr(0, std::min<size_t>(start, 1024));
    std::smatch type;
    std::smatch shape;
    if (start > file.size() || !std::regex_search(header, type, std::regex(R"('descr': *'[<|]([buif])([1248])')")) ||
        !std::regex_search(
            header, shape,
            std::regex(R"('shape': *\((?:1, *(?=\d+, *\d+, *\d))?(\d{1,9}), *(\d{1,9})(?:, *(\d{1,9}))?,? *\))")))
        throw damaged();
    const bool by_columns = header.find("'fortran_order': True") != std::string::npos;
    std::array sides{std::stoi(shape[1]), std::stoi(shape[2]), shape[3].matched ? std::stoi(shape[3]) : 1};
    const bool planes_first = shape[3].matched && sides[2] > 4 && sides[0] <= 4;  // As PyTorch has them.
    if (by_columns && planes_first)
        throw InputError("\"{}\" is in Fortran order. Save it with np.ascontiguousarray.", path.string());
    const auto scalar =
        parse_name<Scalar>(fmt::format("{}{}", type[1] == "b" ? "u" : type.str(1), 8 * std::stoi(type[2])));
    const std::string_view bytes = std::string_view(file).substr(start);
    if (!by_columns && !planes_first) return image_from(bytes, {sides[1], sides[0], sides[2], scalar}, path);

    const int channels = planes_first ? sides[0] : sides[2];
    validate_image_size(planes_first ? sides[2] : sides[0], sides[1], channels);
    if (channels < 1 || channels > 4)
        throw InputError("\"{}\" has {} channels, and the limit is 4.", path.string(), channels);
    const cv::Mat stacked =
        image_from(bytes, {planes_first ? sides[2] : sides[0], channels * sides[1], 1, scalar}, path);
    std::vector<cv::Mat> planes;
    for (int channel = 0; channel < channels; ++channel)
        planes.push_back(stacked.rowRange(channel * sides[1], (channel + 1) * sides[1]));
    cv::Mat image;
    cv::merge(planes, image);
    return by_columns ? image.t() : image;
}

}  // namespace passlens
