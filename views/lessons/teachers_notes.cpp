#include "lessons/teachers_notes.hpp"

#include <regex>

#include "lessons/try_changes.hpp"

namespace passlens {
namespace {

std::string table_cell(const std::string& text) {
    return std::regex_replace(std::regex_replace(text, std::regex(R"([\\`*_<>\[\]|])"), "\\$&"), std::regex(R"(\s+)"),
                              " ");
}

/// Each try with its change, and the answer to expect.
std::string tries_of(const LessonStep& step) {
    std::string text;
    for (const Version& tried : std::span(step.versions).subspan(1)) {
        text += fmt::format("\n**{}.** {}\n", table_cell(tried.title), table_cell(tried.question));
        std::string code;
        for (const ChangeLine& line : changes_between(step.versions[0], tried))
            if (line.kind == ChangeLine::sentence)
                text += fmt::format("{}\n", table_cell(line.text));
            else
                code += fmt::format("    {} {}\n", line.sign(), line.text);
        text += fmt::format("{}{}\n> {}\n", code.empty() ? "" : "\n", code, table_cell(tried.answer));
    }
    return text;
}

}  // namespace

std::string teachers_notes(const Course& course) {
    std::string timed;
    std::string others;
    std::string tries;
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
            if (step.versions.size() > 1)
                tries +=
                    fmt::format("\n### {}.{} {}\n{}", lesson + 1, number, table_cell(step.title()), tries_of(step));
        }
    std::string text = "# Teacher's notes\n\nPrinted by `passlens present --notes`.\n";
    if (!timed.empty())
        text += fmt::format("\n## A running order of {} minutes\n\n| Minute | Step | Notes |\n| --- | --- | --- |\n{}",
                            clock, timed);
    if (!others.empty()) text += "\n## Further steps\n\n| Step | Notes |\n| --- | --- |\n" + others;
    if (!tries.empty()) text += "\n## The tries\n" + tries;
    return text;
}

}  // namespace passlens
