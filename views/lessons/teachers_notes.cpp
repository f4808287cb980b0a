#include "lessons/teachers_notes.hpp"

#include <regex>

namespace passlens {
namespace {

std::string table_cell(const std::string& text) {
    return std::regex_replace(std::regex_replace(text, std::regex(R"([\\`*_<>\[\]|])"), "\\$&"), std::regex(R"(\s+)"),
                              " ");
}

}  // namespace

std::string teachers_notes(const Course& course) {
    std::string timed;
    std::string others;
    int clock = 0;
    for (size_t lesson = 0; lesson < course.lessons.size(); ++lesson)
        for (size_t number = 0; const LessonStep& step : course.lessons[lesson].steps) {
            const std::string row = fmt::format("| {}.{} {} | {} |\n", lesson + 1, ++number, table_cell(step.title()),
                                                table_cell(step.notes));
            if (step.minutes > 0)
                timed += fmt::format("| {} {}", clock, row);
            else
                others += row;
            clock += step.minutes;
        }
    std::string text = "# Teacher's notes\n\nPrinted by `passlens present --notes`.\n";
    if (!timed.empty())
        text += fmt::format("\n## A running order of {} minutes\n\n| Minute | Step | Notes |\n| --- | --- | --- |\n{}",
                            clock, timed);
    if (!others.empty()) text += "\n## Further steps\n\n| Step | Notes |\n| --- | --- |\n" + others;
    return text;
}

}  // namespace passlens
