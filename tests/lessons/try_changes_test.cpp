#include "lessons/try_changes.hpp"

#include <regex>

#include "lessons/lesson_file.hpp"
#include "lessons/progress.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

using testing::ElementsAre;

std::vector<std::string> texts_of_changes(const Version& posed, const Version& tried) {
    std::vector<std::string> texts;
    for (const ChangeLine& line : changes_between(posed, tried)) texts.push_back(std::string(line.sign()) + line.text);
    return texts;
}

TEST(Tries, ReadAsWholeLinesOfCodeAndSentences) {
    const Course course = built_in_course();
    const std::vector<Version>& calls = course.lessons[3].steps[0].versions;
    EXPECT_THAT(texts_of_changes(calls[0], calls[0]), ElementsAre());
    EXPECT_THAT(texts_of_changes(calls[0], calls[1]),
                ElementsAre("Work-items run all in step instead of a few groups at a time."));
    EXPECT_THAT(texts_of_changes(calls[0], calls[2]),
                ElementsAre("-blur(b, a, w, h);", "-blur(a, b, w, h);",
                            "The host launches it once for each pass instead of just once."));
    const std::vector<Version>& axes = course.lessons[8].steps[0].versions;
    EXPECT_THAT(texts_of_changes(axes[0], axes[1]),
                ElementsAre("-tex2D<uchar>(tex, row, col);", "+tex2D<uchar>(tex, col, row);"));

    Version own = calls[0];
    own.project.stages[0].passes = 1;
    own.project.kernel->buffers[0].permission = Permission::read_only;
    own.project.kernel->launches[0].local = {"8", "8"};
    EXPECT_THAT(texts_of_changes(calls[0], own),
                ElementsAre("It runs 1 pass instead of 3 passes.", "The settings of buffer 1 change.",
                            "Groups of 8×8 instead of 16×16."));
}

TEST(Tries, EachBuiltInOneSaysWhatItChangesWithoutTheProjectFilesSyntax) {
    const std::regex syntax(R"(["\[\]]| = |sample:|host\(|sampler\(|=\{|The settings of)");
    for (const Lesson& lesson : built_in_course().lessons)
        for (const LessonStep& step : lesson.steps)
            for (const Version& tried : std::span(step.versions).subspan(1)) {
                const std::vector<ChangeLine> lines = changes_between(step.versions[0], tried);
                EXPECT_FALSE(lines.empty()) << tried.title;
                for (const ChangeLine& line : lines)
                    EXPECT_FALSE(line.kind == ChangeLine::sentence && std::regex_search(line.text, syntax))
                        << line.text;
            }
}

TEST(LessonProgress, ResumesAtTheFirstOpenQuestionAndOutlastsReordering) {
    Course course = built_in_course();
    Progress progress;
    for (const Classroom::Position at : {Classroom::Position{3, 0, 0}, {3, 0, 1}, {3, 2, 0}, {0, 0, 0}, {0, 1, 0}})
        progress.record(course, at);
    const auto standing = [&](size_t lesson) {
        const Progress::Standing found = progress.standing_in(course, lesson);
        return std::tuple(found.answered, found.questions, found.resume_at);
    };
    EXPECT_EQ(standing(3), std::tuple(3U, 7U, Classroom::Position{3, 0, 2}));
    EXPECT_EQ(standing(0), std::tuple(2U, 2U, Classroom::Position{0, 0, 0}));
    std::swap(course.lessons[1], course.lessons[3]);
    EXPECT_EQ(standing(1), std::tuple(3U, 7U, Classroom::Position{1, 0, 2}));
    progress.forget({{course.lessons[1]}});
    EXPECT_EQ(progress.answered().size(), 2U);
}

}  // namespace
}  // namespace passlens
