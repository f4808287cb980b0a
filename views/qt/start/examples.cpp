#include "start/examples.hpp"

#include "base/embedded.hpp"
#include "filter/mask_text.hpp"
#include "lessons/lesson_file.hpp"
#include "projects/project_file.hpp"
#include "reference/reference.hpp"
#include "tasks/run.hpp"

namespace passlens {
namespace {

Document filter_example(const char* image, std::initializer_list<const char*> masks) {
    Project project{.image = image};
    for (const char* mask : masks) read_mask(mask).apply_to(project.stages.emplace_back());
    return load_document(project);
}

/// The kernel has no file until it is saved.
Document without_files(const Project& project, std::string kernel_text) {
    return {project, std::make_shared<const Picture>(load_picture(project.image, {})), std::move(kernel_text)};
}

Document kernel_example(const std::string& name) {
    const std::string folder = "resources/lessons/";
    const Project project = parse_project(embedded_file(folder + name), "/dev/null/" + name);
    return without_files(project,
                         std::string(embedded_file(folder + fs::path(project.kernel->file).filename().string())));
}

Document lesson_example(size_t lesson) {
    const Version version = built_in_course().lessons.at(lesson).steps[0].versions[0];
    return without_files(version.project, version.kernel_text);
}

constexpr Example all_examples[] = {
    {Mode::tune, "Motion blur", [] { return filter_example("sample:chart", {"motion:25,30"}); }},
    {Mode::tune, "Finding edges",
     [] {
         return filter_example("sample:chart", {"gaussian:1", "gradient"});
     }},
    {Mode::debug, "Three calls", [] { return kernel_example("three-calls.passlens"); }},
    {Mode::debug, "A missing barrier", [] { return kernel_example("tile.passlens"); }},
    {Mode::learn, "What a mask does", [] { return lesson_example(0); }, 0},
    {Mode::learn, "Borders", [] { return lesson_example(2); }, 2},
};

}  // namespace

std::span<const Example> built_in_examples() {
    return all_examples;
}

cv::Mat result_of(const Example& example, const Control& control) {
    const Document document = example.load();
    if (!document.project.kernel) return reference_result(document.input(), Chain(document.project.stages), control);
    return TaskRun(prepared({document, {.order = Order{Schedule::gpu}}, control})).result(control);
}

}  // namespace passlens
