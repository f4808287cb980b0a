#include <CLI/CLI.hpp>

#include "filter/image_memory.hpp"
#include "images/image_writer.hpp"
#include "lessons/claims.hpp"
#include "lessons/lesson_file.hpp"
#include "lessons/teachers_notes.hpp"
#include "presenter/presenter.hpp"
#include "system/standard_streams.hpp"

using namespace passlens;

namespace {

struct PresentOptions {
    std::string start, lessons, device, screenshot, slides;
    std::vector<int> size;
    bool running_order = false, notes = false, notes_window = false, check = false;
};

int check_claims(const Course& course, const std::string& device) {
    bool all_hold = true;
    for (size_t lesson = 0; lesson < course.lessons.size(); ++lesson) {
        const std::vector<std::string> failures = rehearse(course, lesson, device);
        fmt::print("{} {}: {}\n", lesson + 1, course.lessons[lesson].title,
                   failures.empty() ? "every claim holds" : "");
        for (const std::string& failure : failures) fmt::print("  {}\n", failure);
        all_hold = all_hold && failures.empty();
    }
    return all_hold ? 0 : 1;
}

/// Each question and each answer of the lesson that is open, or of all.
void save_slides(Presenter& presenter, const PresentOptions& options, bool one_lesson) {
    Classroom& classroom = presenter.classroom();
    const size_t lesson = classroom.position().lesson;
    make_folder(options.slides);
    for (const Classroom::Position& at : classroom.positions(options.running_order)) {
        if (one_lesson && at.lesson != lesson) continue;
        classroom.go_to(at);
        for (const char* part : {"a", "b"}) {
            write_image(fs::path(options.slides) /
                            fmt::format("{:02}-{}-{}{}.png", at.lesson + 1, at.step + 1, at.version + 1, part),
                        {presenter.settled_screen()});
            classroom.reveal();
        }
    }
}

int present(PresentOptions options) {
    if (options.lessons.empty() && is_course(options.start)) options.lessons = std::exchange(options.start, "");
    const Course course = options.lessons.empty() ? built_in_course() : read_course(options.lessons);
    if (options.notes) fmt::print("{}", teachers_notes(course));
    if (options.check) return check_claims(course, options.device);
    if (options.notes) return 0;
    if (!options.screenshot.empty()) check_image_destination(options.screenshot);
    if (same_file(options.screenshot, options.start))
        throw InputError("\"{}\" is the input. Choose another name.", options.start);

    Screen screen(options.size.empty() ? std::nullopt : std::optional(cv::Size(options.size[0], options.size[1])));
    Presenter presenter(screen, course, options.device);
    Classroom& classroom = presenter.classroom();
    classroom.keeps_running_order = options.running_order;
    if (options.start.find_first_not_of("0123456789.") != std::string::npos)
        presenter.open(options.start);
    else
        classroom.go_to(options.start.empty() ? Classroom::Position() : classroom.position_named(options.start),
                        !options.screenshot.empty());

    if (!options.slides.empty()) {
        save_slides(presenter, options, !options.start.empty());
        return 0;
    }
    if (options.start.empty()) presenter.show_page(Presenter::Page::menu);
    if (options.screenshot.empty()) {
        if (options.notes_window || screen.has_spare_monitor()) screen.toggle_notes();
        presenter.run();
        return 0;
    }
    write_image(options.screenshot, {presenter.settled_screen()});
    fmt::print("display: {}\n", presenter.bench().results().display.name());
    return 0;
}

int parse_and_present(int argc, char** argv) {
    use_huge_pages_for_images();
    CLI::App app("Presents lessons on GPU convolution and its traps, full screen. Press ? for the keys.",
                 "passlens present");
    PresentOptions options;
    app.add_option("LESSON", options.start,
                   "A number such as 4 or 4.2; or a project, a kernel, an image or lessons of your own");
    app.add_option("--lessons", options.lessons, "A .lesson file or a folder of them, in place of the built-in ones");
    app.add_flag("--running-order", options.running_order, "Keep to the steps of the 50-minute running order");
    app.add_option("--size", options.size, "WIDTHxHEIGHT of a window, in place of the full screen")
        ->delimiter('x')
        ->expected(2)
        ->allow_extra_args(false)
        ->check(CLI::Range(360, 8192));
    app.add_option("--device", options.device, "An index, gpu, cpu or a part of a name; by default the best GPU");
    app.add_option("--screenshot", options.screenshot,
                   "Save the screen as this PNG once the answer is drawn, and exit");
    app.add_option("--slides", options.slides, "Save every question and answer in this folder, and exit");
    app.add_flag("--notes", options.notes, "Print the running order and the teacher's notes");
    app.add_flag("--notes-window", options.notes_window,
                 "Show the notes, the next question and the clock in a window. A second screen gets them anyway");
    app.add_flag("--check", options.check, "Run every step with no window, and say whether it does what it claims");
    try {
        app.parse(argc, argv);
        return present(options);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
}

}  // namespace

int main(int argc, char** argv) {
    return run_with_standard_streams("passlens", [&] { return parse_and_present(argc, argv); });
}
