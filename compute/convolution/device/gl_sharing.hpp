#pragma once

#include <list>

#include "device/pipeline.hpp"
#include "device/shared_texture.hpp"

namespace passlens {

/// Carries frames into OpenGL textures through cl_khr_gl_sharing, with no trip through the host.
/// It lives and dies on one thread, on which an OpenGL context of the views' share group is current.
class GlSharing {
public:
    /// Opens the device so that it shares with the current context, and proves it with a test frame.
    /// Throws Incomplete with the reason, as a clause, if it cannot.
    std::shared_ptr<Device> open(const DeviceInfo& info, DeviceOptions options);

    /// Null if the frame is larger than OpenGL's or OpenCL's largest image.
    std::shared_ptr<const SharedTexture> present(const Pipeline& pipeline, const DeviceFrame& frame);

private:
    struct Slot {
        std::shared_ptr<SharedTexture> texture;
        cl::ImageGL image;  ///< Declared last, as OpenCL must let go before the texture is deleted.
    };

    void prove();
    Slot& free_slot(Shape shape);

    std::shared_ptr<Device> device_;
    std::list<Slot> slots_;
};

/// The texture's pixels as OpenGL has them, in the frame's own shape.
cv::Mat read_texture(const SharedTexture& texture);

}  // namespace passlens
