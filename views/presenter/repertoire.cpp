#include "presenter/repertoire.hpp"

#include "presenter/filter_exhibits.hpp"
#include "presenter/kernel_exhibits.hpp"
#include "presenter/style.hpp"

namespace passlens {
namespace {

void choose_order(Workbench& bench) {
    Order order = bench.order();
    bool is_changed = enum_box("##schedule", order.schedule, 6);
    ImGui::SameLine();
    if (order.schedule == Schedule::shuffled || order.schedule == Schedule::gpu) {
        if (ImGui::Button(fmt::format("seed {}###seed", order.seed).c_str())) is_changed = ++order.seed > 0;
        ImGui::SameLine();
    }
    if (is_changed) bench.set_order(order);
}

}  // namespace

const Repertoire& repertoire_of(const Project& project) {
    using enum Arrangement;
    static const Repertoire of_kernel{
        Baseline::reference, {side_by_side, with_difference, memory}, show_history, choose_order};
    static const Repertoire of_filter{Baseline::input,
                                      {side_by_side, with_difference},
                                      [](Viewpoint& viewpoint) { show_arithmetic(viewpoint); },
                                      [](Workbench&) {}};
    return project.kernel ? of_kernel : of_filter;
}

}  // namespace passlens
