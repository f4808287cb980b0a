#include "bench/headless_gl.hpp"

#define EGL_NO_X11
#include <epoxy/egl.h>

#include <array>

#include "base/errors.hpp"

namespace passlens {

HeadlessGl::HeadlessGl() {
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        throw Incomplete("EGL with EGL_EXT_platform_device is not installed");
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    constexpr EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    for (int i = 0; i < count; ++i) {
        display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr);
        if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) continue;
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
        if (!context_) continue;
        if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) return;
        eglDestroyContext(display_, context_);
    }
    throw Incomplete("EGL offers no OpenGL 3.3 context");
}

HeadlessGl::~HeadlessGl() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

}  // namespace passlens
