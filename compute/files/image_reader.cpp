#include "files/image_reader.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "files/raw_buffers.hpp"
#include "files/vips.hpp"
#include "filter/pixels.hpp"

namespace passlens {
namespace {

using vips::VImage;

std::string profile_of(const VImage& image) {
    if (image.get_typeof(VIPS_META_ICC_NAME) == 0) return {};
    size_t length = 0;
    const void* bytes = image.get_blob(VIPS_META_ICC_NAME, &length);
    return {static_cast<const char*>(bytes), length};
}

/// Samples that mean gray or RGB, at a depth that a filter can take.
VImage in_plain_colours(VImage image) {
    const VipsInterpretation space = image.interpretation();
    if (image.coding() == VIPS_CODING_RAD) return image.rad2float();
    if (space == VIPS_INTERPRETATION_CMYK || space == VIPS_INTERPRETATION_LAB || space == VIPS_INTERPRETATION_LABS ||
        space == VIPS_INTERPRETATION_LABQ) {
        image =
            image
                .colourspace(image.format() == VIPS_FORMAT_UCHAR ? VIPS_INTERPRETATION_sRGB : VIPS_INTERPRETATION_RGB16)
                .copy();
        image.remove(VIPS_META_ICC_NAME);
    }
    return image;
}

/// Other integers become floats from 0 (or -1) to 1, as 8 and 16 bits do.
VImage at_known_depth(const VImage& image) {
    switch (image.format()) {
    case VIPS_FORMAT_UCHAR:
    case VIPS_FORMAT_USHORT:
    case VIPS_FORMAT_FLOAT:
        return image;
    case VIPS_FORMAT_DOUBLE:
        return image.cast(VIPS_FORMAT_FLOAT);
    case VIPS_FORMAT_CHAR:
        return image / INT8_MAX;
    case VIPS_FORMAT_SHORT:
        return image / INT16_MAX;
    case VIPS_FORMAT_INT:
        return image / INT32_MAX;
    case VIPS_FORMAT_UINT:
        return image / UINT32_MAX;
    default:
        throw InputError("its samples are complex numbers");
    }
}

cv::Mat pixels_of(const VImage& image) {
    if (image.bands() > 4) throw InputError("it has {} channels, and the limit is 4", image.bands());
    const int depth = image.format() == VIPS_FORMAT_UCHAR    ? CV_8U
                      : image.format() == VIPS_FORMAT_USHORT ? CV_16U
                                                             : CV_32F;
    cv::Mat pixels(image.height(), image.width(), CV_MAKETYPE(depth, image.bands()));
    image.write(VImage::new_from_memory(pixels.data, Shape::of(pixels).bytes(), image.width(), image.height(),
                                        image.bands(), image.format()));
    return pixels;
}

/// libvips leaves Netpbm samples running from 0 to the file's own maximum, and PFM rows from the bottom up.
void mend_netpbm(const VImage& header, cv::Mat& pixels) {
    if (header.get_typeof("pfm-scale") != 0) return cv::flip(pixels, pixels, 0);
    if (header.get_typeof("ppm-max-value") == 0) return;
    const double maximum = header.get_double("ppm-max-value");
    const double white = full_scale(pixels.depth());
    if (maximum > 0 && maximum != white) pixels.convertTo(pixels, -1, white / maximum);
}

/// The fourth byte of a 32-bit BMP is usually padding, which the loader takes for full transparency.
void drop_empty_bitmap_alpha(const VImage& header, cv::Mat& pixels) {
    if (pixels.channels() != 4 || !std::string_view(header.get_string(VIPS_META_LOADER)).starts_with("magick")) return;
    if (cv::sum(pixels)[3] == 0) pixels = converted(pixels, Channels::rgb, Depth::keep);
}

Picture decode(const fs::path& path) {
    const char* loader = vips_foreign_find_load(path.c_str());
    if (!loader) {
        vips_error_clear();
        throw InputError("it is in no image format that passlens knows");
    }
    VImage header;
    VImage::call(loader, VImage::option()
                             ->set("filename", path.c_str())
                             ->set("fail_on", VIPS_FAIL_ON_ERROR)
                             ->set("memory", true)
                             ->set("out", &header));
    validate_image_size(header.width(), header.height(), header.bands());
    const VImage plain = in_plain_colours(header.autorot());
    Picture picture{pixels_of(at_known_depth(plain)), profile_of(plain)};
    mend_netpbm(header, picture.pixels);
    drop_empty_bitmap_alpha(header, picture.pixels);
    return picture;
}

}  // namespace

Picture read_image(const fs::path& path) {
    require_readable(path, "image");
    if (lower_case(path.extension().string()) == ".npy") return {read_npy(path)};
    start_vips();
    try {
        return decode(path);
    } catch (const vips::VError& error) {
        throw InputError(
            "The image \"{}\" is damaged or of a kind that cannot be read ({}). Save it again as PNG or TIFF.",
            path.string(), take_vips_error(error));
    } catch (const InputError& error) {
        const std::string_view reason = error.what();
        throw InputError("Cannot read the image \"{}\": {}{}", path.string(), reason,
                         reason.ends_with('.') ? "" : ". Save it again as PNG or TIFF.");
    }
}

}  // namespace passlens
