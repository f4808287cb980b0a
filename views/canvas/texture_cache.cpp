#include "canvas/texture_cache.hpp"

#include <epoxy/gl.h>

namespace passlens {
namespace {

bool same_picture(const cv::Mat& one, const cv::Mat& other) {
    return one.data == other.data && Shape::of(one) == Shape::of(other);
}

void upload(const cv::Mat& pixels, bool resize) {
    constexpr GLenum layouts[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA};
    const GLenum layout = layouts[pixels.channels() - 1];
    const TextureFormat format = texture_format(pixels.depth());
    const cv::Mat packed = pixels.step[0] % pixels.elemSize() == 0 ? pixels : pixels.clone();
    glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(packed.step[0] / packed.elemSize()));
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (resize)
        glTexImage2D(GL_TEXTURE_2D, 0, format.internal, pixels.cols, pixels.rows, 0, layout, format.type, packed.data);
    else
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, pixels.cols, pixels.rows, layout, format.type, packed.data);
    // The toolkits count on the defaults.
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

}  // namespace

TextureCache::~TextureCache() {
    for (const Entry& entry : entries_) glDeleteTextures(1, &entry.name);
}

void TextureCache::keep_only(const std::vector<cv::Mat>& pictures) {
    for (Entry& entry : entries_)
        if (std::ranges::none_of(pictures,
                                 [&](const cv::Mat& kept) { return kept.datastart == entry.pixels.datastart; }))
            entry.pixels.release();
}

void TextureCache::bind(const cv::Mat& pixels) {
    auto entry = std::ranges::find_if(entries_, [&](const Entry& known) { return same_picture(known.pixels, pixels); });
    if (entry != entries_.end()) return glBindTexture(GL_TEXTURE_2D, entry->name);
    entry = std::ranges::find_if(
        entries_, [&](const Entry& known) { return known.pixels.empty() && known.shape == Shape::of(pixels); });
    if (entry == entries_.end())
        entry = std::ranges::find_if(entries_, [](const Entry& known) { return known.pixels.empty(); });
    if (entry == entries_.end()) entry = entries_.insert(entry, {.name = new_texture()});
    glBindTexture(GL_TEXTURE_2D, entry->name);
    upload(pixels, entry->shape != Shape::of(pixels));
    entry->pixels = pixels;
    entry->shape = Shape::of(pixels);
}

}  // namespace passlens
