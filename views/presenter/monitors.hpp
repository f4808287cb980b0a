#pragma once

#include <opencv2/core.hpp>

struct GLFWmonitor;
struct GLFWwindow;

namespace passlens {

/// Null if there is none there.
GLFWmonitor* monitor_at(cv::Point point);
/// Null if it is null, or every other one mirrors it.
GLFWmonitor* monitor_beside(GLFWmonitor* monitor);
/// The primary monitor is the teacher's own, if there is another.
GLFWmonitor* projector();

void fill_monitor(GLFWwindow* window, GLFWmonitor* monitor);
/// It fills the monitor, if it is given one. Null if it does not open. Later windows start hidden.
GLFWwindow* open_window(const char* title, cv::Size size, GLFWmonitor* monitor);

}  // namespace passlens
