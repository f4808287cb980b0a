#include "device/shared_texture.hpp"

#include <epoxy/gl.h>

namespace passlens {

TextureFormat texture_format(int depth) {
    // RGBA formats are the only ones that every OpenCL 1.2 driver must be able to share.
    if (depth == CV_8U) return {GL_RGBA8, GL_UNSIGNED_BYTE};
    return depth == CV_16U ? TextureFormat{GL_RGBA16, GL_UNSIGNED_SHORT} : TextureFormat{GL_RGBA32F, GL_FLOAT};
}

unsigned new_texture() {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return name;
}

SharedTexture::SharedTexture(Shape shape) : shape_(shape), name_(new_texture()) {
    const TextureFormat format = texture_format(shape.depth);
    glTexImage2D(GL_TEXTURE_2D, 0, format.internal, shape.width, shape.height, 0, GL_RGBA, format.type, nullptr);
}

SharedTexture::~SharedTexture() {
    glDeleteSync(static_cast<GLsync>(fence_.load()));
    glDeleteTextures(1, &name_);
}

void SharedTexture::mark_drawn() const {
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();  // Another context may wait only for a fence that was flushed.
    glDeleteSync(static_cast<GLsync>(fence_.exchange(fence)));
}

void SharedTexture::wait_until_unused() const {
    if (auto* fence = static_cast<GLsync>(fence_.exchange(nullptr))) {
        while (glClientWaitSync(fence, 0, 100'000'000) == GL_TIMEOUT_EXPIRED) continue;
        glDeleteSync(fence);
    }
}

}  // namespace passlens
