#include "presenter/notes_window.hpp"

#include <epoxy/gl.h>
// After epoxy, which stands in for the OpenGL header that GLFW would include.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>

#include "base/errors.hpp"
#include "presenter/monitors.hpp"
#include "presenter/style.hpp"

namespace passlens {
NotesWindow::NotesWindow(GLFWmonitor* monitor) : window_(open_window("Teacher's notes", {960, 540}, monitor)) {
    if (!window_) throw InputError("The window for the notes did not open. N shows them here.");
    interface_ = ImGui::CreateContext();
    in_own_contexts([] {
        glfwSwapInterval(0);  // The stage waits for its own screen, and must not wait for this one too.
        ImGui::GetIO().IniFilename = nullptr;
        ImGui_ImplOpenGL3_Init("#version 330 core");
        ImGui_ImplOpenGL3_CreateDeviceObjects();
    });
}

NotesWindow::~NotesWindow() {
    in_own_contexts(ImGui_ImplOpenGL3_Shutdown);
    ImGui::DestroyContext(interface_);
    glfwDestroyWindow(window_);
}

void NotesWindow::in_own_contexts(const std::function<void()>& work) {
    GLFWwindow* stage = glfwGetCurrentContext();
    ImGuiContext* stages_interface = ImGui::GetCurrentContext();
    glfwMakeContextCurrent(window_);
    ImGui::SetCurrentContext(interface_);
    work();
    ImGui::SetCurrentContext(stages_interface);
    glfwMakeContextCurrent(stage);
}

void NotesWindow::draw(const std::string& letters, const std::function<void(const cv::Rect2d&)>& content) {
    cv::Size size;
    glfwGetFramebufferSize(window_, &size.width, &size.height);
    if (size.empty()) return;
    in_own_contexts([&] {
        if (const std::pair wanted(style_height(size), letters); std::exchange(styled_for_, wanted) != wanted)
            apply_style(wanted.first, letters);
        ImGui::GetIO().DisplaySize = vec({1.0 * size.width, 1.0 * size.height});
        // Dear ImGui learns sizes a frame late, and this window is drawn seldom.
        for (int frame = 0; frame < 2; ++frame) {
            ImGui_ImplOpenGL3_NewFrame();
            ImGui::NewFrame();
            content({{}, cv::Size2d(size)});
            ImGui::Render();
        }
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window_);
    });
}

}  // namespace passlens
