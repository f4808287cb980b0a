// What the presenter's keys do. Clickers send PageDown and PageUp or arrows, and a full stop or B for a black screen.
#include "presenter/presenter.hpp"
#include "presenter/repertoire.hpp"

namespace passlens {
namespace {

bool is_among(std::string_view names, const std::string& name) {
    return fmt::format(" {} ", names).find(fmt::format(" {} ", name)) != std::string::npos;
}

void add_passes(Workbench& bench, int more) {
    bench.edit_stage([&](Stage& stage) { stage.passes = std::clamp(stage.passes + more, 0, max_passes); });
}

void next_schedule(Workbench& bench) {
    Order order = bench.order();
    order.schedule =
        static_cast<Schedule>((static_cast<size_t>(order.schedule) + 1) % std::size(Names<Schedule>::words));
    bench.set_order(order);
}

void next_view(Viewpoint& viewpoint) {
    const std::vector<Arrangement>& views = repertoire_of(viewpoint.bench().project()).views;
    viewpoint.change([&](View& view) {
        const auto next = std::ranges::find(views, view.arrangement) - views.begin() + 1;
        view.arrangement = views[next < std::ssize(views) ? next : 0];
    });
}

}  // namespace

std::span<const Presenter::Key> Presenter::keys() {
    using P = Presenter;
    // clang-format off
    static constexpr Key all[] = {
        {"Right Down PageDown Enter", "Show the answer, or go on", [](P& p) { p.classroom_.next(); }},
        {"Left Up PageUp", "Go back", [](P& p) { p.classroom_.previous(); }},
        {"r", "Reset the step", [](P& p) { if (p.classroom_.is_teaching()) p.classroom_.reset(); }},
        {"m Esc", "Lesson menu", [](P& p) { p.in_menu_ = p.classroom_.position(); p.page_ = Page::menu; }},
        {"n", "Notes on this screen", [](P& p) { p.shows_notes_ = !p.shows_notes_; }},
        {"t", "Notes in their own window", [](P& p) { p.screen_->toggle_notes(); }},
        {"x", "Swap the two screens", [](P& p) { p.screen_->swap_monitors(); }},
        {"b .", "Black screen", [](P& p) { p.page_ = Page::blank; }},
        {"Tab", "Next panel", [](P& p) { p.cycle_exhibit(); }},
        {"e", "Edit the kernel", [](P& p) { if (exhibit_for(p.bench_.project(), Exhibit::source) == Exhibit::source) { p.exhibit_ = Exhibit::source; p.source_.start_editing(); } }},
        {"Ctrl+z", "Undo", [](P& p) { p.bench_.undo(); }},
        {"Space", "Slow motion", [](P& p) { p.toggle_slow_motion(); }},
        {"]", "Next pass or step", [](P& p) { p.move_by(1); }},
        {"[", "Previous pass or step", [](P& p) { p.move_by(-1); }},
        {"+ =", "One pass more", [](P& p) { add_passes(p.bench_, 1); }},
        {"-", "One pass fewer", [](P& p) { add_passes(p.bench_, -1); }},
        {"s", "Next schedule", [](P& p) { next_schedule(p.bench_); }},
        {"d", "Real device or replay", [](P& p) { p.toggle_device(); }},
        {"v", "Difference or memory", [](P& p) { next_view(p.viewpoint_); }},
        {"i", "Input or reference", [](P& p) { p.viewpoint_.change([](View& v) { v.baseline = v.baseline == Baseline::input ? Baseline::reference : Baseline::input; }); }},
        {"w", "First wrong pixel", [](P& p) { p.viewpoint_.go_to_first_wrong_pixel(); p.exhibit_ = Exhibit::pixel; }},
        {"k", "Marks on or off", [](P& p) { p.viewpoint_.change([](View& v) { v.marks = v.marks == 0 ? UINT8_MAX : 0; }); }},
        {"g", "Work-groups", [](P& p) { p.viewpoint_.change([](View& v) { v.shows_groups = !v.shows_groups; }); }},
        {"z", "Magnifier", [](P& p) { p.pictures_.toggle_magnifier(); }},
        {"f", "Fit the picture", [](P& p) { p.pictures_.board().camera().fit(); }},
        {"c", "Camera", [](P& p) { p.toggle_camera(); }},
        {"p", "Pause the video", [](P& p) { p.video_.toggle_playing(); }},
        {"F11", "Full screen", [](P& p) { p.screen_->toggle_full_screen(); }},
        {"? h", "These keys", [](P& p) { p.page_ = Page::keys; }},
        {"Ctrl+q", "Quit", [](P& p) { p.screen_->close(); }},
    };
    // clang-format on
    return all;
}

/// Returns whether the key was the menu's.
bool Presenter::press_in_menu(const std::string& name) {
    const std::vector<Lesson>& lessons = classroom_.course().lessons;
    const size_t steps = lessons[in_menu_.lesson].steps.size();
    in_menu_.version = 0;
    if (is_among("Down PageDown", name))
        in_menu_ = {(in_menu_.lesson + 1) % lessons.size()};
    else if (is_among("Up PageUp", name))
        in_menu_ = {(in_menu_.lesson + lessons.size() - 1) % lessons.size()};
    else if (is_among("Right Left", name))
        in_menu_.step = (in_menu_.step + (name == "Right" ? 1 : steps - 1)) % steps;
    else if (name == "o")
        classroom_.keeps_running_order = !classroom_.keeps_running_order;
    else if (is_among("Enter Space m Esc .", name))
        page_ = Page::stage;
    else
        return !is_among("Ctrl+q F11 ? h t x", name);
    if (is_among("Enter Space .", name)) classroom_.go_to(in_menu_);
    return true;
}

void Presenter::press(const std::string& name) {
    if (name != "d" && std::exchange(asked_about_device_, false)) message_.clear();
    if (page_ == Page::menu && press_in_menu(name)) return;
    if ((page_ == Page::blank || page_ == Page::keys) && name != "Ctrl+q") return show_page(Page::stage);
    for (const Key& key : keys())
        if (is_among(key.names, name)) key.press(*this);
}

}  // namespace passlens
