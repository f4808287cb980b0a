#pragma once

#include <atomic>

#include "filter/pixels.hpp"

namespace passlens {

/// An OpenGL texture that the device fills. It is not written again while a view holds it.
class SharedTexture {
public:
    /// Both need a current context of the share group.
    explicit SharedTexture(Shape shape);
    ~SharedTexture();

    unsigned name() const { return name_; }
    Shape shape() const { return shape_; }

    /// A view calls this after each draw, since OpenGL may read the texture long after the view has let go of it.
    void mark_drawn() const;
    /// Waits for the draws so marked.
    void wait_until_unused() const;

private:
    Shape shape_;
    unsigned name_ = 0;
    mutable std::atomic<void*> fence_ = nullptr;
};

/// The internal format and pixel type of a texture for this OpenCV depth.
struct TextureFormat {
    int internal = 0;
    unsigned type = 0;
};
TextureFormat texture_format(int depth);

/// A new texture, bound, and complete without mipmaps as OpenCL requires.
unsigned new_texture();

}  // namespace passlens
