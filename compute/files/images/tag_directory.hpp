#pragma once

#include <map>
#include <vector>

#include "images/byte_order.hpp"

// The directories of tags that TIFF files and Exif blocks are made of. libvips has no Exif in TIFF, and libexif reads
// only the first 64 kB of a file.
namespace passlens {

enum TagNumber : uint16_t {
    tag_orientation = 274,
    tag_x_resolution = 282,
    tag_y_resolution = 283,
    tag_resolution_unit = 296,
    tag_sub_images = 330,
    tag_extra_samples = 338,
    tag_xmp = 700,
    tag_iptc = 33723,
    tag_photoshop = 34377,
    tag_exif = 34665,
    tag_gps = 34853,
    tag_maker_note = 37500,
    tag_layers = 37724,
    tag_pixel_width = 40962,
    tag_pixel_height = 40963,
    tag_interoperability = 40965,
    tag_sensor_x_resolution = 41486,
    tag_sensor_y_resolution = 41487,
};

struct Tag;
using TagDirectory = std::map<uint16_t, Tag>;

struct Tag {
    uint16_t type = 0;
    std::string values;                ///< Little-endian.
    uint64_t offset = 0;               ///< Where they lay.
    std::vector<TagDirectory> inside;  ///< The one directory that the tag points at, if it does.

    static Tag of_short(uint16_t value);
    static Tag of_long(uint32_t value);
    static Tag of_fraction(double value);
    /// The first value of an unsigned integer or a fraction.
    double number() const;
};

ByteOrder byte_order_of(std::string_view file);

/// The tags of a page of a TIFF or BigTIFF file, or of an Exif block. Those that are damaged are left out.
TagDirectory read_tags(std::string_view file, int page = 1);

/// Appends the tags to a classic TIFF file, as its only page.
void replace_tags(std::string& file, const TagDirectory& tags);

/// A maker's note stays at its old offset, since some hold offsets of their own.
std::string exif_block(const TagDirectory& tags, ByteOrder order);

}  // namespace passlens
