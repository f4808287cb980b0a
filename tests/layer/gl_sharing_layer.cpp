// An OpenCL loader layer that adds cl_khr_gl_sharing to any device by copying, and aborts on misuse of it.
// Pixels reach the texture only at clFinish on the queue that released it, which is the least that a driver promises.
//
// SHARING_LAYER_FAULT=blank makes sharing silently do nothing; =elsewhere says that another device drives OpenGL.
#define CL_TARGET_OPENCL_VERSION 300
#include <epoxy/gl.h>

#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include <CL/cl_layer.h>

namespace {

struct Shared {
    GLuint texture = 0;
    GLenum type = 0;
    size_t width = 0;
    size_t height = 0;
    int references = 1;
    bool acquired = false;
    cl_command_queue released_on = nullptr;
};

cl_icd_dispatch own;
const cl_icd_dispatch* next = nullptr;
std::recursive_mutex mutex;
std::map<cl_mem, Shared> shared;
std::map<cl_kernel, cl_mem> shared_argument;

bool has_fault(const std::string& name) {
    const char* fault = std::getenv("SHARING_LAYER_FAULT");
    return fault && name == fault;
}

void require(bool holds, const char* misuse) {
    if (holds) return;
    std::fprintf(stderr, "misuse of CL-GL sharing: %s\n", misuse);
    std::abort();
}

cl_int answer(const void* value, size_t bytes, size_t room, void* out, size_t* bytes_out) {
    if (bytes_out) *bytes_out = bytes;
    if (out && room < bytes) return CL_INVALID_VALUE;
    if (out) std::memcpy(out, value, bytes);
    return CL_SUCCESS;
}

cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void* out, size_t* bytes) {
    if (name != CL_DEVICE_EXTENSIONS) return next->clGetDeviceInfo(device, name, room, out, bytes);
    std::vector<char> text(1 << 16);
    next->clGetDeviceInfo(device, name, text.size(), text.data(), nullptr);
    const std::string more = std::string(text.data()) + " cl_khr_gl_sharing";
    return answer(more.c_str(), more.size() + 1, room, out, bytes);
}

cl_context_properties property(const cl_context_properties* list, cl_context_properties key) {
    for (; list && *list != 0; list += 2)
        if (*list == key) return list[1];
    return 0;
}

cl_int gl_context_info(const cl_context_properties* list, cl_gl_context_info /*name*/, size_t room, void* out,
                       size_t* bytes) {
    require(
        property(list, CL_GL_CONTEXT_KHR) && (property(list, CL_GLX_DISPLAY_KHR) || property(list, CL_EGL_DISPLAY_KHR)),
        "no context or no display");
    std::vector<cl_device_id> devices(16);
    cl_uint count = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how OpenCL passes it.
    auto* platform = reinterpret_cast<cl_platform_id>(property(list, CL_CONTEXT_PLATFORM));
    if (!has_fault("elsewhere"))
        next->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), &count);
    return answer(devices.data(), count * sizeof(void*), room, out, bytes);
}

void* extension_function(cl_platform_id platform, const char* name) {
    if (std::strcmp(name, "clGetGLContextInfoKHR") == 0) return reinterpret_cast<void*>(gl_context_info);
    return next->clGetExtensionFunctionAddressForPlatform(platform, name);
}

cl_context create_context(const cl_context_properties* /*list*/, cl_uint count, const cl_device_id* devices,
                          void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* error) {
    return next->clCreateContext(nullptr, count, devices, notify, data, error);
}

cl_mem from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint texture,
                    cl_int* error) {
    require(glIsTexture(texture), "not a texture");
    GLint width = 0;
    GLint height = 0;
    GLint internal = 0;
    GLint filter = 0;
    glBindTexture(target, texture);
    glGetTexLevelParameteriv(target, level, GL_TEXTURE_WIDTH, &width);
    glGetTexLevelParameteriv(target, level, GL_TEXTURE_HEIGHT, &height);
    glGetTexLevelParameteriv(target, level, GL_TEXTURE_INTERNAL_FORMAT, &internal);
    glGetTexParameteriv(target, GL_TEXTURE_MIN_FILTER, &filter);
    require(width > 0 && (filter == GL_NEAREST || filter == GL_LINEAR), "an incomplete texture");
    const std::map<GLint, std::pair<cl_channel_type, GLenum>> formats{{GL_RGBA8, {CL_UNORM_INT8, GL_UNSIGNED_BYTE}},
                                                                      {GL_RGBA16, {CL_UNORM_INT16, GL_UNSIGNED_SHORT}},
                                                                      {GL_RGBA32F, {CL_FLOAT, GL_FLOAT}}};
    require(formats.contains(internal), "a format that OpenCL 1.2 need not share");
    const cl_image_format format{CL_RGBA, formats.at(internal).first};
    cl_image_desc description{};
    description.image_type = CL_MEM_OBJECT_IMAGE2D;
    description.image_width = width;
    description.image_height = height;
    cl_mem image = next->clCreateImage(context, flags, &format, &description, nullptr, error);
    const std::scoped_lock lock(mutex);
    shared[image] = {texture, formats.at(internal).second, description.image_width, description.image_height};
    return image;
}

template <bool Acquire>
cl_int hand_over(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits, const cl_event* list,
                 cl_event* event) {
    const std::scoped_lock lock(mutex);
    for (cl_uint index = 0; index < count; ++index) {
        require(shared.contains(objects[index]), "not a shared object");
        Shared& object = shared[objects[index]];
        require(object.acquired != Acquire, Acquire ? "acquired twice" : "released but not acquired");
        object.acquired = Acquire;
        object.released_on = Acquire ? nullptr : queue;
    }
    return next->clEnqueueMarkerWithWaitList(queue, waits, list, event);
}

cl_int finish(cl_command_queue queue) {
    const cl_int status = next->clFinish(queue);
    const std::scoped_lock lock(mutex);
    for (auto& [image, object] : shared) {
        if (object.released_on != queue) continue;
        object.released_on = nullptr;
        std::vector<float> pixels(object.width * object.height * 4);
        const size_t origin[3] = {};
        const size_t region[3] = {object.width, object.height, 1};
        if (!has_fault("blank"))
            next->clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, pixels.data(), 0, nullptr, nullptr);
        glBindTexture(GL_TEXTURE_2D, object.texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, object.width, object.height, GL_RGBA, object.type, pixels.data());
        glFinish();
    }
    return status;
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
    const std::scoped_lock lock(mutex);
    if (bytes == sizeof(void*) && value && shared.contains(*static_cast<const cl_mem*>(value)))
        shared_argument[kernel] = *static_cast<const cl_mem*>(value);
    return next->clSetKernelArg(kernel, index, bytes, value);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset, const size_t* global,
              const size_t* local, cl_uint waits, const cl_event* list, cl_event* event) {
    const std::scoped_lock lock(mutex);
    if (const auto used = shared_argument.extract(kernel))
        require(shared.at(used.mapped()).acquired, "used but not acquired");
    return next->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, list, event);
}

cl_int retain(cl_mem memory) {
    const std::scoped_lock lock(mutex);
    if (shared.contains(memory)) ++shared[memory].references;
    return next->clRetainMemObject(memory);
}

cl_int release(cl_mem memory) {
    const std::scoped_lock lock(mutex);
    if (shared.contains(memory) && --shared[memory].references == 0) {
        require(!shared[memory].acquired, "freed while acquired");
        require(glIsTexture(shared[memory].texture), "the texture was deleted first, or no context is current");
        shared.erase(memory);
    }
    return next->clReleaseMemObject(memory);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetLayerInfo(cl_layer_info name, size_t room, void* out, size_t* bytes) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    return name == CL_LAYER_API_VERSION ? answer(&version, sizeof version, room, out, bytes) : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* target, cl_uint* count_out, const cl_icd_dispatch** layer) {
    next = target;
    own.clGetDeviceInfo = device_info;
    own.clGetExtensionFunctionAddressForPlatform = extension_function;
    own.clCreateContext = create_context;
    own.clCreateFromGLTexture = from_texture;
    own.clEnqueueAcquireGLObjects = hand_over<true>;
    own.clEnqueueReleaseGLObjects = hand_over<false>;
    own.clFinish = finish;
    own.clSetKernelArg = set_argument;
    own.clEnqueueNDRangeKernel = launch;
    own.clRetainMemObject = retain;
    own.clReleaseMemObject = release;
    *count_out = std::min<cl_uint>(count, sizeof own / sizeof(void*));
    *layer = &own;
    return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
