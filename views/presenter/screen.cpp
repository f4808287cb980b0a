#include "presenter/screen.hpp"

#include <epoxy/gl.h>
// After epoxy, which stands in for the OpenGL header that GLFW would include.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "presenter/monitors.hpp"
#include "presenter/style.hpp"

namespace passlens {
namespace {

constexpr int windowed_width = 1280, windowed_height = 720;

Screen& screen_of(GLFWwindow* window) {
    return *static_cast<Screen*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Screen::Screen(std::optional<cv::Size> size) {
    if (!glfwInit()) throw InputError("There is no display to present on. Set DISPLAY.");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // It stays on the projector while the teacher reads elsewhere.
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "passlens");
    window_ =
        open_window("passlens", size.value_or(cv::Size(windowed_width, windowed_height)), size ? nullptr : projector());
    if (!window_) throw InputError("The presenter needs OpenGL 3.3, which this display does not offer.");
    worker_ = glfwCreateWindow(1, 1, "", nullptr, window_);
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);

    // Dear ImGui's own callbacks pass on to these.
    listen_to(window_);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void Screen::listen_to(GLFWwindow* source) {
    glfwSetWindowUserPointer(source, this);
    glfwSetKeyCallback(source, [](GLFWwindow* window, int key, int, int action, int modifiers) {
        screen_of(window).on_key(key, action, modifiers);
    });
    glfwSetCharCallback(source, [](GLFWwindow* window, unsigned letter) {
        if (letter < 128 && !ImGui::GetIO().WantTextInput)
            screen_of(window).input_.keys.push_back(
                letter == ' ' ? "Space" : lower_case(std::string(1, static_cast<char>(letter))));
    });
    glfwSetDropCallback(source, [](GLFWwindow* window, int count, const char** paths) {
        screen_of(window).input_.dropped.assign(paths, paths + count);
    });
}

Screen::~Screen() {
    notes_.reset();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

void Screen::on_key(int key, int action, int modifiers) {
    static const std::map<int, std::string> names{{GLFW_KEY_RIGHT, "Right"},
                                                  {GLFW_KEY_LEFT, "Left"},
                                                  {GLFW_KEY_UP, "Up"},
                                                  {GLFW_KEY_DOWN, "Down"},
                                                  {GLFW_KEY_PAGE_DOWN, "PageDown"},
                                                  {GLFW_KEY_PAGE_UP, "PageUp"},
                                                  {GLFW_KEY_ENTER, "Enter"},
                                                  {GLFW_KEY_TAB, "Tab"},
                                                  {GLFW_KEY_ESCAPE, "Esc"},
                                                  {GLFW_KEY_HOME, "Home"},
                                                  {GLFW_KEY_END, "End"},
                                                  {GLFW_KEY_F11, "F11"}};
    if (action == GLFW_RELEASE || key < 0) return;
    const bool is_typing = ImGui::GetIO().WantTextInput;
    if (is_typing && key == GLFW_KEY_ESCAPE) return ImGui::ClearActiveID();  // Dear ImGui would undo the typing.
    if (is_typing) pressed_.push_back(key);
    if (is_typing && key != GLFW_KEY_PAGE_DOWN && key != GLFW_KEY_PAGE_UP) return;
    if (names.contains(key)) input_.keys.push_back(names.at(key));
    if (const char* letter = glfwGetKeyName(key, 0); letter && (modifiers & GLFW_MOD_CONTROL) != 0)
        input_.keys.push_back(std::string("Ctrl+") + letter);
}

void Screen::wake() {
    glfwPostEmptyEvent();
}

bool Screen::use_worker_context(bool current) {
    glfwMakeContextCurrent(current ? worker_ : nullptr);
    return !current || glfwGetCurrentContext() != nullptr;
}

Screen::Input Screen::wait(double seconds) {
    glfwWaitEventsTimeout(seconds);
    return std::exchange(input_, {});
}

void Screen::need_letters_of(std::string text) {
    letters_ = std::move(text);
    styled_height_ = 0;
}

void Screen::begin_frame() {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(window_, &width, &height);
    if (const int fitting = style_height({width, height}); std::exchange(styled_height_, fitting) != fitting)
        apply_style(fitting, letters_);
    // Dear ImGui looks at keys once a frame, and would miss one that went down and up in between.
    ImGuiIO& io = ImGui::GetIO();
    for (const int key : held_for_a_frame_) io.KeysDown[key] = glfwGetKey(window_, key) == GLFW_PRESS;
    held_for_a_frame_ = std::exchange(pressed_, {});
    for (const int key : held_for_a_frame_) io.KeysDown[key] = true;
    if (!io.WantTextInput) io.KeysDown[GLFW_KEY_TAB] = false;  // It chooses the panel here, and not a field.
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

cv::Mat Screen::end_frame(const std::function<void()>& under, bool keep) {
    ImGui::Render();
    under();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    cv::Mat pixels;
    if (keep) {
        cv::Size size;
        glfwGetFramebufferSize(window_, &size.width, &size.height);
        pixels.create(size, CV_8UC3);
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data);
        cv::flip(pixels, pixels, 0);
    }
    glfwSwapBuffers(window_);
    return pixels;
}

void Screen::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Screen::toggle_full_screen() {
    if (glfwGetWindowMonitor(window_))
        return glfwSetWindowMonitor(window_, nullptr, 40, 40, windowed_width, windowed_height, GLFW_DONT_CARE);
    // On the monitor that the window has been dragged to, which may be the projector.
    cv::Rect place;
    glfwGetWindowPos(window_, &place.x, &place.y);
    glfwGetWindowSize(window_, &place.width, &place.height);
    GLFWmonitor* monitor = monitor_at((place.tl() + place.br()) / 2);
    if (!monitor) return;
    if (notes_ && glfwGetWindowMonitor(notes_->handle()) == monitor) notes_.reset();
    fill_monitor(window_, monitor);
}

bool Screen::has_spare_monitor() const {
    return monitor_beside(glfwGetWindowMonitor(window_)) != nullptr;
}

void Screen::toggle_notes() {
    if (notes_) return notes_.reset();
    listen_to(notes_.emplace(monitor_beside(glfwGetWindowMonitor(window_))).handle());
    // So that typing reaches the kernel's editor. A window on the stage's own screen must stay in front of it.
    if (has_spare_monitor()) glfwFocusWindow(window_);
}

void Screen::swap_monitors() {
    GLFWmonitor* other = monitor_beside(glfwGetWindowMonitor(window_));
    if (!other) throw InputError("To swap screens, present full screen (F11) with a second one that is no mirror.");
    const bool had_notes = notes_.has_value();
    notes_.reset();
    fill_monitor(window_, other);
    if (had_notes) toggle_notes();
}

void Screen::draw_notes(const std::function<void(const cv::Rect2d&)>& content) {
    if (notes_ && glfwWindowShouldClose(notes_->handle())) notes_.reset();
    if (notes_) notes_->draw(letters_, content);
}

void Screen::close() {
    glfwSetWindowShouldClose(window_, GLFW_TRUE);
}

bool Screen::is_closed() const {
    return glfwWindowShouldClose(window_) != 0;
}

}  // namespace passlens
