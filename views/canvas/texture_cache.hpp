#pragma once

#include <list>

#include "canvas/pane.hpp"

namespace passlens {

/// The textures of copied pictures. Each picture is uploaded once, for as long as it stays on screen.
class TextureCache {
public:
    TextureCache() = default;
    ~TextureCache();
    TextureCache(const TextureCache&) = delete;
    TextureCache& operator=(const TextureCache&) = delete;

    /// Lets the textures of all but these pictures and their parts be used again.
    void keep_only(const std::vector<cv::Mat>& pictures);
    /// Binds the picture's texture to the active unit.
    void bind(const cv::Mat& pixels);

private:
    struct Entry {
        cv::Mat pixels;  ///< Held, so that its address names it. Empty if the texture is free.
        Shape shape;
        unsigned name = 0;
    };

    std::list<Entry> entries_;
};

}  // namespace passlens
