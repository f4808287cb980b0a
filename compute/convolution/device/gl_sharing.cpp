#include "device/gl_sharing.hpp"

#include <epoxy/gl.h>

#include "system/libraries.hpp"

namespace passlens {
namespace {

/// Calls a getter of a window-system library, if the toolkit has loaded that library.
cl_context_properties current_handle(const char* library, const char* getter) {
    auto* get = reinterpret_cast<void* (*)()>(find_loaded_symbol(library, getter));
    return get ? reinterpret_cast<cl_context_properties>(get()) : 0;
}

std::vector<cl_context_properties> sharing_properties(cl_platform_id platform) {
    struct WindowSystem {
        const char *library, *context, *display;
        cl_context_properties display_key;
    };
    constexpr WindowSystem systems[] = {
        {"libEGL.so.1", "eglGetCurrentContext", "eglGetCurrentDisplay", CL_EGL_DISPLAY_KHR},
        {"libGLX.so.0", "glXGetCurrentContext", "glXGetCurrentDisplay", CL_GLX_DISPLAY_KHR}};
    for (const WindowSystem& system : systems)
        if (const cl_context_properties context = current_handle(system.library, system.context))
            return {CL_GL_CONTEXT_KHR,
                    context,
                    system.display_key,
                    current_handle(system.library, system.display),
                    CL_CONTEXT_PLATFORM,
                    reinterpret_cast<cl_context_properties>(platform),
                    0};
    throw Incomplete("there is no GLX or EGL context to share with");
}

bool drives_context(cl_device_id device, cl_platform_id platform,
                    const std::vector<cl_context_properties>& properties) {
    const auto query = reinterpret_cast<clGetGLContextInfoKHR_fn>(
        clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR"));
    for (const cl_gl_context_info question : {CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, CL_DEVICES_FOR_GL_CONTEXT_KHR}) {
        std::array<cl_device_id, 16> devices{};
        if (query && query(properties.data(), question, sizeof devices, devices.data(), nullptr) == CL_SUCCESS &&
            std::ranges::count(devices, device) > 0)
            return true;
    }
    return false;
}

}  // namespace

std::shared_ptr<Device> GlSharing::open(const DeviceInfo& info, DeviceOptions options) {
    // First, since PoCL accepts OpenGL properties and fails only later.
    if (!info.offers_gl_sharing) throw Incomplete("this device has no cl_khr_gl_sharing");
    cl_platform_id platform = cl::Platform(cl::Device(info.id, true).getInfo<CL_DEVICE_PLATFORM>())();
    options.context_properties = sharing_properties(platform);
    if (!drives_context(info.id, platform, options.context_properties))
        throw Incomplete("another device draws the window");
    try {
        device_ = std::make_shared<Device>(info, options);
        prove();
    } catch (const Error& error) {
        throw Incomplete("the test of sharing failed: {}", error.what());
    }
    return device_;
}

/// Laptops with two GPUs advertise sharing that does not work.
void GlSharing::prove() {
    cv::Mat pattern(5, 7, CV_8UC4);
    cv::RNG(1).fill(pattern, cv::RNG::UNIFORM, 0, 256);
    Pipeline pipeline(device_, pattern);
    const auto texture = present(pipeline, pipeline.frame(0));
    if (!texture || !identical(read_texture(*texture), pattern)) throw Incomplete("the frame arrived changed");
}

GlSharing::Slot& GlSharing::free_slot(Shape shape) {
    const auto is_free = [](const Slot& slot) { return slot.texture.use_count() == 1; };
    slots_.remove_if([&](const Slot& slot) {
        return is_free(slot) &&
               (slot.texture->shape() != shape || slot.image.getInfo<CL_MEM_CONTEXT>()() != device_->context()());
    });
    if (const auto free = std::ranges::find_if(slots_, is_free); free != slots_.end()) return *free;
    const auto texture = std::make_shared<SharedTexture>(shape);
    glFinish();
    return slots_.emplace_back(texture,
                               cl::ImageGL(device_->context(), CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture->name()));
}

std::shared_ptr<const SharedTexture> GlSharing::present(const Pipeline& pipeline, const DeviceFrame& frame) {
    const Shape shape = pipeline.shape();
    const DeviceLimits& limits = device_->info().limits;
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (!frame->buffer() || shape.width > std::min<int>(largest, limits.image_sides[0]) ||
        shape.height > std::min<int>(largest, limits.image_sides[1]))
        return nullptr;

    return on_device([&] {
        const Slot& slot = free_slot(shape);
        cl::Kernel kernel(device_->programs().get({{"present.cl"}, sample_options(shape.depth)}), "present");
        kernel.setArg(0, frame->buffer);
        kernel.setArg(1, slot.image);
        kernel.setArg(2, shape.channels);
        const size_t group = std::min<size_t>(64, device_->limits_for(kernel).group_items);
        const size_t columns = cv::divUp(shape.width, group) * group;

        // Without cl_khr_gl_event, each side must have finished before the other starts.
        slot.texture->wait_until_unused();
        glFinish();
        const cl::CommandQueue& queue = pipeline.queue();
        const std::vector<cl::Memory> objects{slot.image};
        queue.enqueueAcquireGLObjects(&objects);
        device_->launch(queue, kernel, {{columns, static_cast<size_t>(shape.height)}, {group, 1}});
        queue.enqueueReleaseGLObjects(&objects);
        queue.finish();
        return slot.texture;
    });
}

cv::Mat read_texture(const SharedTexture& texture) {
    const Shape shape = texture.shape();
    cv::Mat rgba(shape.height, shape.width, CV_MAKETYPE(shape.depth, 4));
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, texture_format(shape.depth).type, rgba.data);
    cv::Mat frame(rgba.size(), shape.type());
    constexpr int in_order[] = {0, 0, 1, 1, 2, 2, 3, 3};
    cv::mixChannels(&rgba, 1, &frame, 1, in_order, shape.channels);
    return frame;
}

}  // namespace passlens
