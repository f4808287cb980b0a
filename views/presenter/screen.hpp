#pragma once

#include <functional>
#include <optional>
#include <string>

#include <opencv2/core.hpp>

#include "presenter/notes_window.hpp"

namespace passlens {

/// The GLFW window with Dear ImGui on it. Only one may exist.
class Screen {
public:
    /// What has happened since the last frame.
    struct Input {
        std::vector<std::string> keys;  ///< A typed letter in lower case, or a name such as "PageDown".
        std::vector<std::string> dropped;
    };

    /// Without a size it fills the second monitor, or the only one.
    /// Throws InputError if there is no display or no OpenGL 3.3.
    explicit Screen(std::optional<cv::Size> size);
    ~Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    /// From any thread: ends a wait.
    static void wake();
    /// As LiveOptions::use_gl_context.
    bool use_worker_context(bool current);

    /// Waits for an event, for at most this long.
    Input wait(double seconds);
    /// Fonts will hold the letters of this text, beside the European ones.
    void need_letters_of(std::string text);
    void begin_frame();
    /// `under` draws with OpenGL before Dear ImGui does. With `keep`, returns the pixels.
    cv::Mat end_frame(const std::function<void()>& under, bool keep);

    void set_title(const std::string& title);
    void toggle_full_screen();
    /// Whether it is full screen, beside a monitor that shows something else.
    bool has_spare_monitor() const;
    /// The teacher's notes fill a spare monitor, or else have a window.
    void toggle_notes();
    /// Throws InputError if there is no spare one.
    void swap_monitors();
    /// Between frames. It does nothing while the notes are closed.
    void draw_notes(const std::function<void(const cv::Rect2d& all)>& content);
    void close();
    bool is_closed() const;

private:
    void listen_to(GLFWwindow* source);
    void on_key(int key, int action, int modifiers);

    GLFWwindow* window_ = nullptr;
    GLFWwindow* worker_ = nullptr;
    std::optional<NotesWindow> notes_;
    Input input_;
    std::vector<int> pressed_, held_for_a_frame_;
    std::string title_, letters_;
    int styled_height_ = 0;
};

}  // namespace passlens
