#include "presenter/notes_page.hpp"

#include <fmt/chrono.h>

#include "presenter/code_text.hpp"
#include "presenter/course_track.hpp"
#include "presenter/style.hpp"

namespace passlens {
namespace {

void write_caption(std::string_view caption) {
    ImGui::Dummy({0, line_height() / 3});
    write(caption, Face::bold, grey);
}

void write_clock(const Classroom& classroom, double seconds_taught) {
    const auto seconds = static_cast<int>(seconds_taught);
    write(fmt::format("{:%H:%M}", fmt::localtime(std::time(nullptr))), Face::heading);
    ImGui::SameLine(0, line_height());
    write(fmt::format("{}:{:02} so far", seconds / 60, seconds % 60), Face::words, grey);
    if (!classroom.is_teaching() || classroom.step().minutes == 0) return;
    const int start = classroom.planned_minute();
    write(fmt::format("Running order: minute {} to {}", start, start + classroom.step().minutes), Face::plain, grey);
}

void write_present_question(const Classroom& classroom) {
    write(classroom.heading(), Face::heading);
    write_caption(classroom.is_revealed() ? "Question" : "Question, on screen");
    write(classroom.version().question, Face::words, classroom.is_revealed() ? grey : yellow);
    write_changes(classroom.change_lines());
    write_caption(classroom.is_revealed() ? "Answer, on screen" : "Answer, still hidden");
    write(classroom.version().answer, Face::words, classroom.is_revealed() ? white : grey);
}

void write_notes_and_next(const Classroom& classroom) {
    if (!classroom.step().notes.empty()) write_caption("Notes");
    write(classroom.step().notes, Face::words, blue);
    const auto next = classroom.upcoming();
    write_caption(next ? "Next: " + classroom.heading_of(*next) : "This is the last question.");
    if (next) write(classroom.version_at(*next).question);
}

}  // namespace

void draw_notes_page(const Classroom& classroom, double seconds_taught, const cv::Rect2d& all) {
    const double line = line_height();
    cv::Rect2d rest(line / 2, line / 2, all.width - line, all.height - line / 2);
    panel("help", cut_bottom(rest, 1.8 * line),
          [] { write("Keys work here too.    X swaps the screens    T closes these notes", Face::plain, grey); });
    const cv::Rect2d track = cut_top(rest, line);
    if (classroom.is_teaching())
        draw_course_track(classroom, {track.x + line / 2, track.y, track.width - line, line / 4});
    panel("question", cut_left(rest, 0.55), [&] {
        classroom.is_teaching() ? write_present_question(classroom) : write("No lesson is open. M shows the menu.");
    });
    panel("notes", rest, [&] {
        write_clock(classroom, seconds_taught);
        if (classroom.is_teaching()) write_notes_and_next(classroom);
    });
}

}  // namespace passlens
