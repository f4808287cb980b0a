#include "presenter/kernel_exhibits.hpp"

#include <imgui_stdlib.h>

#include "base/text.hpp"
#include "explain/history_text.hpp"
#include "explain/tap_grid.hpp"
#include "findings/finding_text.hpp"
#include "form/launch_form.hpp"
#include "host_code/host_code.hpp"
#include "launch/bind.hpp"
#include "presenter/code_text.hpp"
#include "presenter/style.hpp"

namespace passlens {
namespace {

/// The lines of the source that a try has written.
std::set<int> changed_lines(const std::string& text, const std::vector<Replacement>& changes) {
    std::set<int> lines;
    for (const Replacement& change : changes) {
        const std::string_view added = trimmed(change.new_text);
        for (size_t at = text.find(added); !added.empty() && at != std::string::npos; at = text.find(added, at + 1))
            for (int more = 0; more <= std::ranges::count(added, '\n'); ++more)
                lines.insert(1 + more +
                             static_cast<int>(std::ranges::count(std::string_view(text).substr(0, at), '\n')));
    }
    return lines;
}

void show_form_row(Workbench& bench, const FormRow& row, ImU32 colour) {
    ImGui::PushID(row.key.c_str());
    ImGui::AlignTextToFramePadding();
    write(row.label, Face::plain, colour);
    ImGui::SameLine(7.2F * line_height());
    std::string text = row.text;
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputText("##text", &text, ImGuiInputTextFlags_EnterReturnsTrue))
        bench.edit_kernel([&](KernelSpec& spec) { row.set(spec, text); });
    if (ImGui::IsItemHovered() && !row.value.empty()) ImGui::SetTooltip("%s", row.value.c_str());
    ImGui::PopID();
}

}  // namespace

void SourceExhibit::edit(Workbench& bench) {
    std::string text = bench.document().kernel_text;
    ImGui::PushFont(font_of(Face::code));
    if (starting_) ImGui::SetKeyboardFocusHere();
    if (ImGui::InputTextMultiline("##source", &text, {-FLT_MIN, -1.3F * line_height()},
                                  ImGuiInputTextFlags_AllowTabInput))
        bench.edit([&](Document& document) { document.kernel_text = text; }, "typing");
    ImGui::PopFont();
    if (ImGui::IsItemActive()) starting_ = false;
    editing_ = starting_ || ImGui::IsItemActive();
    write("It runs as you type. Esc ends editing.", Face::plain, grey);
}

void SourceExhibit::show(Viewpoint& viewpoint, const std::vector<Replacement>& changes) {
    Workbench& bench = viewpoint.bench();
    if (editing_) return edit(bench);
    const std::string& text = bench.document().kernel_text;
    const auto notes = bench.diagnosis().line_notes(bench.project().kernel->file, viewpoint.view().finding);
    const std::set<int> changed = changed_lines(text, changes);
    // Lessons keep the kernel, and so the point, at the end of the file.
    const int focus = !changed.empty() ? *changed.begin()
                      : !notes.empty() ? notes.rbegin()->first
                                       : static_cast<int>(std::ranges::count(text, '\n'));
    const bool scrolls = std::exchange(scrolled_to_, {text, focus}) != std::pair(text, focus);
    write_code(text, [&](int number) {
        const auto note = notes.find(number);
        const bool is_noted = note != notes.end();
        const ImU32 band = is_noted && note->second.is_grave      ? faulty_band
                           : is_noted || changed.contains(number) ? changed_band
                                                                  : 0;
        if (write_line_number(number, band) && is_noted) ImGui::SetTooltip("%s", note->second.text.c_str());
        if (scrolls && number == focus) ImGui::SetScrollHereY();
    });
    if (ImGui::IsWindowHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) start_editing();
}

void LaunchExhibit::show(Workbench& bench, const std::optional<KernelSpec>& other) {
    const Diagnosis& diagnosis = bench.diagnosis();
    const Formulas formulas = formulas_of(diagnosis.kernel ? diagnosis.kernel->job : Job(),
                                          bench.document().input_shape(), bench.project().stages);
    bool has_focus = false;
    for (const FormRow& row : launch_form(*bench.project().kernel, other, diagnosis.inspection, formulas,
                                          {!diagnosis.error.empty(), diagnosis.mistake})) {
        const bool differs = other && !row.is_guess && !row.text.empty();
        if (!row.set)
            write(row.label, Face::bold, blue);
        else if (shows_all_ || differs || !row.is_routine)
            show_form_row(bench, row, row.is_mistake ? orange : differs ? yellow : white);
        if (differs && !std::exchange(has_focus, true) && std::exchange(scrolled_to_, row.key) != row.key)
            ImGui::SetScrollHereY();
    }
    ImGui::Checkbox("Every setting", &shows_all_);
    write("Enter runs a change.", Face::plain, grey);
}

void show_findings(Viewpoint& viewpoint) {
    const Diagnosis& diagnosis = viewpoint.bench().diagnosis();
    if (!diagnosis.check) return write(diagnosis.jobs > 0 ? "Checking…" : "It did not run.");
    const std::vector<Finding>& findings = diagnosis.check->findings;
    write(summary_of(*diagnosis.check), Face::bold);
    const auto selected = viewpoint.view().finding;
    for (size_t index = 0; index < findings.size(); ++index) {
        const Finding& finding = findings[index];
        if (choice(list_entry(finding), selected == index, Face::plain, finding.is_fault() ? orange : white))
            viewpoint.change(
                [&](View& view) { view.finding = selected == index ? std::nullopt : std::optional(index); });
        if (index == selected.value_or(0)) write(describe(finding).example);
    }
    for (const std::string& remark : diagnosis.remarks()) write(remark, Face::plain, blue);
}

void show_history(Viewpoint& viewpoint) {
    const Diagnosis& diagnosis = viewpoint.bench().diagnosis();
    if (!diagnosis.history || !viewpoint.view().picked)
        return write(viewpoint.view().picked && diagnosis.jobs > 0
                         ? "Replaying…"
                         : "Click a pixel to see what it read. W finds the first wrong one.");
    const PixelHistory history = *diagnosis.history;
    const auto kernel = diagnosis.kernel;
    write(writer_sentence(history, kernel->job.source));
    const TapGrid taps(history.taps);
    std::vector<GridCell> cells;
    for (const TapGrid::Cell& cell : taps.cells)
        cells.push_back({cell.place, cell.text,
                         cell.style ? colour_of(cell.style->colour, cell.style->mark == mark_damage ? 70 : 140) : 0});
    const auto hovered = grid(taps.size, cells, ImGui::GetWindowHeight() * 0.4F);
    if (!hovered) return write(reason_sentence(history, kernel->job.source), Face::plain, yellow);
    const Tap& tap = history.taps[taps.cells[*hovered].tap];
    write(tap_sentence(tap, history, kernel->job.source), Face::plain, yellow);
    if (tap.buffer < 0 || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
    viewpoint.bench().show_frame(tap.pass);
    viewpoint.go_to({static_cast<int>(tap.x), static_cast<int>(tap.y)});
}

void show_host_code(const Workbench& bench, const std::vector<Listing>& listings) {
    for (const Listing& listing : listings) {
        write(listing.title, Face::bold, blue);
        write_code(listing.text);
        ImGui::Dummy({0, line_height() / 3});
    }
    if (const auto& kernel = bench.diagnosis().kernel; kernel && listings.empty())
        write_code(host_code(kernel->job, *kernel->document.project.kernel, kernel->inspection));
}

}  // namespace passlens
