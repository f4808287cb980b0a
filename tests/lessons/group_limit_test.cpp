#include "launch/formula.hpp"
#include "lessons/lesson_file.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

double largest_group_of(Project project) {
    const std::optional<KernelSpec> kernel = std::exchange(project.kernel, {});
    if (!kernel) return 0;
    const Formulas formulas(load_document(project).input_shape(), project.stages);
    double largest = 0;
    for (const LaunchSpec& launch : kernel->launches) {
        double items = 1;
        for (const Formula& side : launch.local) items *= formulas.number(side);
        largest = std::max(largest, items);
    }
    EXPECT_FALSE(kernel->launches.empty()) << "a guessed group is not checked";
    return largest;
}

/// Many GPUs allow no more. The one step that shows a block being refused runs nowhere.
TEST(Lessons, NoGroupHasMoreThan256Items) {
    int grouped = 0;
    for (const Lesson& lesson : built_in_course().lessons)
        for (const LessonStep& step : lesson.steps)
            for (const Version& version : step.versions) {
                if (version.claims == std::vector<std::string>{"refused: 1024"}) continue;
                const double items = largest_group_of(version.project);
                EXPECT_LE(items, 256) << step.title() << ": " << version.title;
                grouped += items > 0 ? 1 : 0;
            }
    EXPECT_GT(grouped, 20);
}

}  // namespace
}  // namespace passlens
