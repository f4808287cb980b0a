#include "presenter/program_exhibit.hpp"

#include "presenter/code_text.hpp"
#include "presenter/style.hpp"

namespace passlens {

void show_program(const Workbench& bench) {
    const ProgramReport report = bench.outcome().program.value_or(ProgramReport());
    if (!bench.program()->is_allowed) write("Press D to run it.", Face::bold, yellow);
    for (const std::string& paragraph : report.paragraphs)
        write(paragraph, Face::plain, report.notes.empty() ? grey : orange);
    ImGui::BeginChild("program", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    write_code(bench.program()->text, [&](int number) {
        const bool is_noted = report.notes.contains(number);
        write_line_number(number, is_noted ? faulty_band : 0);
        if (is_noted && !ImGui::IsItemVisible() && !ImGui::IsWindowHovered()) ImGui::SetScrollHereY();
    });
    ImGui::EndChild();
}

}  // namespace passlens
