#include "background/program_runner.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "compare/against.hpp"
#include "findings/finding_text.hpp"
#include "images/image_reader.hpp"
#include "programs/record.hpp"
#include "programs/verdict.hpp"
#include "system/user_program.hpp"

namespace passlens {
namespace {

constexpr double max_program_seconds = 60;

void write_plain_gray(const fs::path& file, const cv::Mat& picture) {
    if (picture.type() != CV_8UC1) throw InputError("A lesson's program takes a gray picture of 8 bits.");
    const cv::Mat packed = picture.clone();
    write_file(file, fmt::format("P5\n{} {}\n255\n", packed.cols, packed.rows) +
                         std::string(packed.ptr<char>(), packed.total()));
}

ProgramReport report_on(const ProgramCheck& check, const fs::path& source) {
    ProgramReport report{.facts = {std::string(check.verdict())}};
    for (const Replay& replay : check.replays)
        for (const Finding& finding : replay.findings) {
            const FindingText text = describe(finding);
            if (finding.is_fault()) report.facts.emplace_back(name_of(finding.kind));
            std::vector<Place> places{finding.place};
            places.insert(places.end(), finding.calls.begin(), finding.calls.end());
            const auto own = std::ranges::find(places, source.string(), &Place::file);
            if (own != places.end()) report.notes[own->line] = {text.title, finding.is_fault(), true};
            report.paragraphs.push_back(fmt::format(
                "{}{}. {}", own == places.end() ? "" : fmt::format("Line {}: ", own->line), text.title, text.example));
        }
    report.paragraphs.insert(report.paragraphs.end(), check.gaps.begin(), check.gaps.end());
    if (report.paragraphs.empty()) report.paragraphs = check.remarks;
    return report;
}

void run_and_judge(const LessonProgram& program, const Document& document, const Control& control, Outcome& outcome) {
    const TemporaryFolder scratch;
    const fs::path folder = fs::canonical(scratch.path());
    const fs::path source = folder / fs::path(program.file).filename();
    Snapshot& shown = outcome.snapshot;
    write_file(source, program.text);
    write_file(folder / "picture.h", embedded_file("resources/lessons/picture.h"));
    write_plain_gray(folder / "in.pgm", shown.input);

    ReplayWorker worker;
    ProgramRequest request{.sources = {source},
                           .options = {"-fopenacc"},
                           .words = {folder / "in.pgm", folder / "out.pgm"},
                           .prints_to_errors = true};
    const ProgramCheck check = check_program(record_program(request, worker, control), {}, worker, control);
    control.check();
    outcome.program = report_on(check, source);
    outcome.headline = {check.has_faults() ? Agreement::differs : Agreement::incomplete, check.summary()};
    if (!fs::exists(folder / "out.pgm")) {
        outcome.headline.text += " It saved no picture.";
        return;
    }
    const cv::Mat saved = read_image(folder / "out.pgm").pixels;
    shown.comparison = judge_file(shown.input, document.project.stages, saved, control);
    shown.pixels = saved;
    const Verdict& verdict = shown.comparison->verdict;
    outcome.agreement = verdict.agreement;
    outcome.headline = headline_of(check, verdict);
}

}  // namespace

void ProgramRunner::submit(const Document& document, Brief& brief, Outcome& outcome) {
    const LessonProgram& program = *brief.program;
    Outcome start{.snapshot = {.request = ++brief.request,
                               .frame = 1,
                               .title = "Saved by " + program.file,
                               .computed_by = "OpenACC, in passlens",
                               .input = document.input()},
                  .headline = {.text = fmt::format("Building and running {}…", program.file)},
                  .last_frame = 1,
                  .ends_in_read_back = true};
    if (!program.is_allowed) {
        start.headline = {Agreement::incomplete,
                          fmt::format("{} has not been run: it is native code, from a file.", program.file)};
        start.is_current = start.is_drawn = start.is_settled = true;
    }
    {
        const std::scoped_lock lock(mutex_);
        newest_ = start;
    }
    collect(brief, outcome);
    if (!program.is_allowed) return stop();
    thread_.post([this, program, document, done = start](const std::stop_token& stop) mutable {
        try {
            run_and_judge(program, document, {stop, max_program_seconds}, done);
        } catch (const std::exception& error) {
            const std::string why = stop.stop_requested() ? "It was stopped." : message_of(error);
            done.headline = {Agreement::incomplete, fmt::format("{} could not be run here. {}", program.file, why)};
            done.program = {
                .paragraphs = {why, "Lessons build their programs with g++. The answer says what the check finds."}};
        }
        done.is_current = done.is_drawn = done.is_settled = true;
        {
            const std::scoped_lock lock(mutex_);
            if (newest_.snapshot.request == done.snapshot.request) newest_ = std::move(done);
        }
        on_change_();
    });
}

void ProgramRunner::collect(const Brief& brief, Outcome& outcome) {
    const std::scoped_lock lock(mutex_);
    outcome = newest_;
    if (brief.frame == 0)
        outcome.snapshot = {.request = brief.request,
                            .title = "Input",
                            .input = newest_.snapshot.input,
                            .pixels = newest_.snapshot.input};
    outcome.snapshot.thumbnails = {{0, newest_.snapshot.input}};
    if (!newest_.snapshot.pixels.empty()) outcome.snapshot.thumbnails[1] = newest_.snapshot.pixels;
}

}  // namespace passlens
