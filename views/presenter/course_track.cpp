#include "presenter/course_track.hpp"

#include "presenter/style.hpp"

namespace passlens {
namespace {

constexpr double present_lessons_share = 0.45;
constexpr ImU32 open_question = IM_COL32(110, 116, 130, 255), still_to_come = IM_COL32(62, 66, 78, 255),
                earlier_lesson = IM_COL32(40, 105, 170, 255);

void fill_segment(const cv::Rect2d& box, double gap, ImU32 colour) {
    ImGui::GetForegroundDrawList()->AddRectFilled(vec(box.tl()),
                                                  vec({box.br().x - std::min(gap, box.width / 3), box.br().y}), colour,
                                                  static_cast<float>(box.height) / 2);
}

}  // namespace

void draw_course_track(const Classroom& classroom, const cv::Rect2d& place) {
    const Classroom::Position now = classroom.position();
    const size_t lessons = classroom.course().lessons.size();
    const double present_width = place.width * (lessons == 1 ? 1 : present_lessons_share);
    const double other_width = (place.width - present_width) / static_cast<double>(std::max<size_t>(lessons - 1, 1));
    const std::vector<Classroom::Position> questions = classroom.questions_in_lesson();
    cv::Rect2d box = place;
    const auto add = [&](double width, ImU32 colour) {
        box.width = width;
        fill_segment(box, place.height, colour);
        box.x += width;
    };
    for (size_t lesson = 0; lesson < now.lesson; ++lesson) add(other_width, earlier_lesson);
    for (const Classroom::Position& at : questions)
        add(present_width / static_cast<double>(questions.size()), at == now && !classroom.is_revealed() ? yellow
                                                                   : at <= now                           ? blue
                                                                               : open_question);
    for (size_t lesson = now.lesson + 1; lesson < lessons; ++lesson) add(other_width, still_to_come);
}

}  // namespace passlens
