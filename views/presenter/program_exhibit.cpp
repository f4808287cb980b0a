#include "presenter/program_exhibit.hpp"

#include <sstream>

#include "presenter/style.hpp"

namespace passlens {

void show_program(const Workbench& bench) {
    const ProgramReport report = bench.outcome().program.value_or(ProgramReport());
    if (!bench.program()->is_allowed) write("Press D to run it.", Face::bold, yellow);
    for (const std::string& paragraph : report.paragraphs)
        write(paragraph, Face::plain, report.notes.empty() ? grey : orange);
    ImGui::BeginChild("program", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PushFont(font_of(Face::code));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    std::istringstream lines(bench.program()->text);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        const bool is_noted = report.notes.contains(++number);
        ImGui::TextColored(ImColor(is_noted                      ? orange
                                   : line.starts_with("#pragma") ? blue
                                                                 : white),
                           "%2d %s", number, line.c_str());
        if (is_noted && !ImGui::IsItemVisible() && !ImGui::IsWindowHovered()) ImGui::SetScrollHereY();
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::EndChild();
}

}  // namespace passlens
