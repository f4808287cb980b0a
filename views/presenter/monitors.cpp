#include "presenter/monitors.hpp"

#include <epoxy/gl.h>
// After epoxy, which stands in for the OpenGL header that GLFW would include.
#include <span>

#include <GLFW/glfw3.h>

namespace passlens {
namespace {

std::span<GLFWmonitor*> all_monitors() {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    return {monitors, static_cast<size_t>(count)};
}

cv::Rect bounds_of(GLFWmonitor* monitor) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    cv::Rect bounds(0, 0, mode ? mode->width : 0, mode ? mode->height : 0);
    glfwGetMonitorPos(monitor, &bounds.x, &bounds.y);
    return bounds;
}

}  // namespace

GLFWmonitor* monitor_at(cv::Point point) {
    for (GLFWmonitor* monitor : all_monitors())
        if (bounds_of(monitor).contains(point)) return monitor;
    return nullptr;
}

GLFWmonitor* monitor_beside(GLFWmonitor* monitor) {
    for (GLFWmonitor* other : all_monitors())
        if (monitor && other != monitor && (bounds_of(other) & bounds_of(monitor)).empty()) return other;
    return nullptr;
}

GLFWmonitor* projector() {
    GLFWmonitor* other = monitor_beside(glfwGetPrimaryMonitor());
    return other ? other : glfwGetPrimaryMonitor();
}

void fill_monitor(GLFWwindow* window, GLFWmonitor* monitor) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (!mode) return;
    // Some window managers fill the monitor that the window is on, whichever they are asked for.
    const cv::Rect bounds = bounds_of(monitor);
    glfwSetWindowMonitor(window, nullptr, bounds.x, bounds.y, bounds.width, bounds.height, GLFW_DONT_CARE);
    glfwSetWindowMonitor(window, monitor, 0, 0, bounds.width, bounds.height, mode->refreshRate);
}

GLFWwindow* open_window(const char* title, cv::Size size, GLFWmonitor* monitor) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(size.width, size.height, title, nullptr, nullptr);
    if (!window) return nullptr;
    glfwSetWindowSizeLimits(window, 640, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwShowWindow(window);  // First, since a window manager places a new window as it likes.
    if (monitor) fill_monitor(window, monitor);
    return window;
}

}  // namespace passlens
