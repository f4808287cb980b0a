#include "presenter/style.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <fontconfig/fontconfig.h>

namespace passlens {
namespace {

std::string font_file(const char* description) {
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(description)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch)
        throw Incomplete("There is no font to write with. Install fonts-inter.");
    return reinterpret_cast<const char*>(file);
}

void load_fonts(float height, const std::string& letters) {
    static ImVector<ImWchar> ranges;  // The atlas keeps the pointer.
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    ImFontGlyphRangesBuilder builder;
    builder.AddRanges(atlas.GetGlyphRangesDefault());
    builder.AddText((letters + "✓✗≈≠●○■▶◀‖›→←↑↓…–‘’“”−√·").c_str());
    ranges.clear();
    builder.BuildRanges(&ranges);
    ImFontConfig crisp;
    crisp.OversampleH = 1;
    crisp.PixelSnapH = true;
    ImFontConfig merged = crisp;
    merged.MergeMode = true;
    const std::string for_rare_letters = font_file("DejaVu Sans");
    // In the order of Face, with how many lines of each would fill the screen.
    for (const auto& [description, lines] : {std::pair("Inter", 32.F),
                                             {"Inter:semibold", 23.F},
                                             {"Inter", 24.F},
                                             {"Inter:semibold", 32.F},
                                             {"JetBrains Mono,monospace", 32.F}}) {
        const float size = std::round(height / lines);
        atlas.AddFontFromFileTTF(font_file(description).c_str(), size, &crisp, ranges.Data);
        atlas.AddFontFromFileTTF(for_rare_letters.c_str(), size, &merged, ranges.Data);
    }
}

}  // namespace

void apply_style(int height, const std::string& letters) {
    load_fonts(static_cast<float>(height), letters);
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {10, 4};
    style.ItemSpacing = {8, 5};
    style.FramePadding = {6, 3};
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(static_cast<float>(height) / 720);
    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(colour);
    };
    paint(black, {ImGuiCol_WindowBg});
    paint(IM_COL32(22, 24, 30, 255), {ImGuiCol_PopupBg});
    paint(IM_COL32(44, 48, 58, 255), {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint(IM_COL32(20, 80, 150, 255), {ImGuiCol_Header, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint(IM_COL32(60, 70, 92, 255),
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint(yellow, {ImGuiCol_PlotLines, ImGuiCol_CheckMark});
}

ImFont* font_of(Face face) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)];
}

float line_height() {
    return font_of(Face::plain)->FontSize;
}

ImU32 colour_of(std::optional<Agreement> agreement) {
    return agreement ? std::array{green, blue, orange, yellow}[static_cast<size_t>(*agreement)] : grey;
}

ImU32 colour_of(std::span<const uint8_t> rgb, int alpha) {
    return IM_COL32(rgb[0], rgb[1], rgb[2], alpha);
}

ImU32 weight_tint(double share) {
    const int alpha = std::isfinite(share) ? cvRound(190 * std::sqrt(std::min(std::abs(share), 1.0))) : 0;
    return share < 0 ? IM_COL32(50, 125, 215, alpha) : IM_COL32(200, 105, 20, alpha);
}

void write(std::string_view text, Face face, ImU32 colour) {
    if (text.empty()) return;
    ImGui::PushFont(font_of(face));
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.begin(), text.end());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

float height_of(std::string_view text, Face face, double width) {
    if (text.empty()) return 0;
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImFont* font = font_of(face);
    const float room = static_cast<float>(width) - 2 * style.WindowPadding.x;
    return font->CalcTextSizeA(font->FontSize, FLT_MAX, room, text.begin(), text.end()).y + style.ItemSpacing.y;
}

void write_centred(const cv::Rect2d& box, const std::string& lines, Face face, ImU32 colour) {
    const ImFont* font = font_of(face);
    const ImVec2 whole = font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, lines.c_str());
    const double scale = std::min({1.0, 0.94 * box.width / whole.x, box.height / whole.y});
    const auto size = static_cast<float>(font->FontSize * scale);
    if (scale < 0.45) return;
    std::istringstream parts(lines);
    double y = box.y + (box.height - whole.y * scale) / 2;
    for (std::string line; std::getline(parts, line); y += size) {
        const double x = box.x + (box.width - font->CalcTextSizeA(size, FLT_MAX, 0, line.c_str()).x) / 2;
        ImGui::GetWindowDrawList()->AddText(font, size, vec({x, y}), colour, line.c_str());
    }
}

bool choice(const std::string& text, bool selected, Face face, ImU32 colour) {
    const ImVec2 start = ImGui::GetCursorPos();
    const double width = ImGui::GetContentRegionAvail().x + 2 * ImGui::GetStyle().WindowPadding.x;
    ImGui::PushID(cvRound(start.y));
    const bool clicked =
        ImGui::Selectable("##choice", selected, 0, {0, height_of(text, face, width) - ImGui::GetStyle().ItemSpacing.y});
    ImGui::PopID();
    ImGui::SetCursorPos(start);
    write(text, face, colour);
    return clicked;
}

cv::Rect2d cut_bottom(cv::Rect2d& place, double height) {
    height = std::round(std::min(height, place.height / 2));
    place.height -= height;
    return {place.x, place.br().y, place.width, height};
}

cv::Rect2d cut_top(cv::Rect2d& place, double height) {
    const cv::Rect2d strip(place.x, place.y, place.width, std::round(height));
    place = {place.x, strip.br().y, place.width, place.height - strip.height};
    return strip;
}

cv::Rect2d cut_left(cv::Rect2d& place, double share) {
    const cv::Rect2d strip(place.x, place.y, std::round(place.width * share), place.height);
    place = {strip.br().x, place.y, place.width - strip.width, place.height};
    return strip;
}

void panel(const char* name, const cv::Rect2d& place, const std::function<void()>& content, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(vec(place.tl()));
    ImGui::SetNextWindowSize(vec(place.br() - place.tl()));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    content();
    ImGui::End();
}

std::optional<size_t> grid(cv::Size size, const std::vector<GridCell>& cells, float most_height) {
    if (size.empty()) return std::nullopt;
    const double width = ImGui::GetContentRegionAvail().x;
    const double high = std::min({1.0 * most_height / size.height, width / size.width, 3.2 * line_height()});
    const cv::Size2d cell(std::min(width / size.width, cells.empty() || cells[0].text.empty() ? high : 2 * high), high);
    const cv::Point2d corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
    const double gap = high > line_height() / 2 ? 2 : 0;
    std::optional<size_t> hovered;
    for (size_t index = 0; index < cells.size(); ++index) {
        const GridCell& each = cells[index];
        const cv::Rect2d box(corner.x + each.place.x * cell.width, corner.y + each.place.y * cell.height,
                             cell.width - gap, cell.height - gap);
        for (const ImU32 layer : {IM_COL32(32, 35, 42, 255), each.tint})
            ImGui::GetWindowDrawList()->AddRectFilled(vec(box.tl()), vec(box.br()), layer);
        if (!each.text.empty())
            write_centred(box, each.text, high > 2.4 * line_height() ? Face::words : Face::plain, white);
        if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(vec(box.tl()), vec(box.br()))) hovered = index;
    }
    ImGui::InvisibleButton("grid",
                           vec({std::max(cell.width * size.width, 1.0), std::max(cell.height * size.height, 1.0)}));
    return hovered;
}

}  // namespace passlens
