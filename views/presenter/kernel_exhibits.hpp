#pragma once

#include "canvas/viewpoint.hpp"
#include "lessons/lesson.hpp"

namespace passlens {

/// The kernel with its faulty lines lit, or an editor for it.
class SourceExhibit {
public:
    void show(Viewpoint& viewpoint, const std::vector<Replacement>& changes);
    bool is_editing() const { return editing_ && !starting_; }
    void start_editing() { editing_ = starting_ = true; }

private:
    void edit(Workbench& bench);

    bool editing_ = false;
    bool starting_ = false;
    std::pair<std::string, int> scrolled_to_;
};

/// The launch as a form.
class LaunchExhibit {
public:
    /// Settings that differ from those of `other` are what the step is about, and are brought into sight.
    void show(Workbench& bench, const std::optional<KernelSpec>& other);

private:
    bool shows_all_ = false;
    std::string scrolled_to_;
};
void show_findings(Viewpoint& viewpoint);
void show_history(Viewpoint& viewpoint);
/// The lesson's listings if it has any, and else the launch as host code.
void show_host_code(const Workbench& bench, const std::vector<Listing>& listings);

}  // namespace passlens
