#pragma once

#include <functional>
#include <string>

#include <opencv2/core.hpp>

struct GLFWmonitor;
struct GLFWwindow;
struct ImGuiContext;

namespace passlens {

/// The teacher's own window, with an OpenGL context and a Dear ImGui of its own. Each call leaves the stage's current.
class NotesWindow {
public:
    /// It fills the monitor, if it is given one. Throws InputError if it cannot open.
    explicit NotesWindow(GLFWmonitor* monitor);
    ~NotesWindow();
    NotesWindow(const NotesWindow&) = delete;
    NotesWindow& operator=(const NotesWindow&) = delete;

    GLFWwindow* handle() const { return window_; }
    /// Its fonts will hold `letters`.
    void draw(const std::string& letters, const std::function<void(const cv::Rect2d& all)>& content);

private:
    void in_own_contexts(const std::function<void()>& work);

    GLFWwindow* window_;
    ImGuiContext* interface_ = nullptr;
    std::pair<int, std::string> styled_for_;
};

}  // namespace passlens
