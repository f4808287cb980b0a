#pragma once

namespace passlens {

/// An OpenGL 3.3 context with no window, current on this thread while it lives.
class HeadlessGl {
public:
    /// Throws Incomplete with the reason, as a clause, if EGL offers none.
    HeadlessGl();
    ~HeadlessGl();
    HeadlessGl(const HeadlessGl&) = delete;
    HeadlessGl& operator=(const HeadlessGl&) = delete;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace passlens
