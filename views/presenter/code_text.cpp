#include "presenter/code_text.hpp"

#include "canvas/code_words.hpp"
#include "presenter/style.hpp"

namespace passlens {
namespace {

/// The editor's colour, lightened for a projector and for the bands.
ImU32 projected_colour(CodeShade shade) {
    const auto part = [rgb = rgb_of(shade, true)](int shift) { return 64 + (rgb >> shift & 255) * 3 / 4; };
    return IM_COL32(part(16), part(8), part(0), 255);
}

Face face_of(const ChangeLine& line) {
    return line.kind == ChangeLine::sentence ? Face::plain : Face::code;
}

std::string signed_text(const ChangeLine& line) {
    return line.kind == ChangeLine::sentence ? line.text : fmt::format("{} {}", line.sign(), line.text);
}

}  // namespace

const uint32_t faulty_band = IM_COL32(112, 42, 0, 255), changed_band = IM_COL32(0, 72, 55, 255);

void write_code(const std::string& text, const std::function<void(int number)>& before_each) {
    ImGui::PushFont(font_of(Face::code));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const std::vector<CodeShade> shades = shades_of(text);
    int number = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (before_each) before_each(++number);
        for (const size_t line_end = std::min(text.find('\n', at), text.size()); at < line_end;) {
            const size_t start = at;
            while (at < line_end && shades[at] == shades[start]) ++at;
            ImGui::PushStyleColor(ImGuiCol_Text, projected_colour(shades[start]));
            ImGui::TextUnformatted(&text[start], &text[at]);
            ImGui::PopStyleColor();
            ImGui::SameLine();
        }
        ImGui::TextUnformatted("");
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

bool write_line_number(int number, uint32_t band) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 end(ImGui::GetWindowPos().x + ImGui::GetWindowWidth(), start.y + ImGui::GetTextLineHeight());
    ImGui::GetWindowDrawList()->AddRectFilled(start, end, band);
    ImGui::TextColored(ImColor(band != 0 ? white : IM_COL32(130, 135, 145, 255)), "%2d ", number);
    ImGui::SameLine();
    return ImGui::IsMouseHoveringRect(start, end);
}

void write_changes(const std::vector<ChangeLine>& lines) {
    const float width = ImGui::GetWindowWidth();
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    for (const ChangeLine& line : lines) {
        const ImVec2 start = ImGui::GetCursorScreenPos();
        const float height = height_of(signed_text(line), face_of(line), width) - gap;
        if (line.kind != ChangeLine::sentence)
            ImGui::GetWindowDrawList()->AddRectFilled(start, {start.x + width, start.y + height},
                                                      line.kind == ChangeLine::removed ? faulty_band : changed_band);
        write(signed_text(line), face_of(line), line.kind == ChangeLine::sentence ? green : white);
        ImGui::SetCursorScreenPos({start.x, start.y + height});
    }
}

float height_of(const std::vector<ChangeLine>& lines, double width) {
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    float height = gap;
    for (const ChangeLine& line : lines) height += height_of(signed_text(line), face_of(line), width) - gap;
    return height;
}

}  // namespace passlens
