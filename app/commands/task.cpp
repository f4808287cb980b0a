#include "commands/task.hpp"

#include "base/text.hpp"
#include "commands/output.hpp"
#include "projects/project_file.hpp"
#include "recording/stray_letters.hpp"

namespace passlens {
namespace {

constexpr double kernel_time_limit = 30;

void save_document(const Document& document, const fs::path& path) {
    if (!is_project_file(path))
        throw InputError("A project's name ends in {}, which \"{}\" does not.", project_ending, path.string());
    if (fs::exists(path)) throw InputError("\"{}\" exists. Choose another name, or delete it first.", path.string());
    save_project(document, path);
    fmt::print(stderr, "Saved the launch as {}.\n", path.string());
}

}  // namespace

Task::Task(const Options& options, bool runs_on_device)
    : control(control_of(options)), venue{options.device, order_of(options)} {
    Project project = project_of(options);
    require_filter(options, project);
    if (project.kernel) {
        worker.warm_up();
        control.time_limit = control.time_limit.value_or(kernel_time_limit);
    }
    document = load_document(std::move(project));
    for (const std::string& note : notes_on(*document.picture, options, document.project.page)) print_note(note);

    const Inspector inspector{worker, runs_on_device && !venue.order ? std::optional(venue.device) : std::nullopt};
    std::optional<GuessedDocument> guessed;
    if (document.project.kernel && document.project.kernel->launches.empty()) {
        guessed = guess_document(document, options.entry, inspector, control);
        document = guessed->document;
        guesses = guessed->lines;
        fmt::print(stderr, "Guessed for {}:\n  {}\n", document.project.kernel->launches[0].name,
                   fmt::join(guesses, "\n  "));
    }
    if (options.save) save_document(document, *options.save);
    if (guessed && !guessed->unknown.empty())
        throw InputError("Cannot guess: {}. {} in place of each \"?\".", fmt::join(guessed->unknown, "; "),
                         options.save ? "Edit the saved project, and put a value"
                                      : "Add --save NAME.passlens, and put a value there");
    if (guessed && !options.save)
        fmt::print(stderr, "If a guess is wrong, add --save NAME.passlens and correct it there.\n\n");

    if (document.project.kernel)
        kernel = guessed ? bind_document(document, guessed->inspection) : bind_document(document, inspector, control);
    // The replay's compiler takes some of them for spaces, which a GPU's need not.
    for (const Diagnostic& stray : stray_letters(kernel ? kernel->job.source.path : "", document.kernel_text, false))
        print_note(fmt::format("{}:{}:{}: {}.", stray.file, stray.line, stray.column, stray.message));
    input = kernel ? kernel->input : document.input();
}

std::vector<std::string> notes_on(const Picture& picture, const Options& options, int page) {
    std::vector<std::string> notes = picture.notes;
    if (picture.pages > 1 && page == 1 && !options.page)
        notes.push_back(fmt::format("This is the first of {} pages. --page chooses another.", picture.pages));
    return notes;
}

void show_printed(const Output& output, const Options& options) {
    std::string text = output.printed;
    std::ranges::replace(text, '\x1b', ' ');  // A kernel must not drive the terminal.
    std::fwrite(text.data(), 1, text.size(), options.json ? stderr : stdout);
}

}  // namespace passlens
