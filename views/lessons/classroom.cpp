#include "lessons/classroom.hpp"

#include <regex>

#include "base/text.hpp"

namespace passlens {

Classroom::Classroom(Viewpoint& viewpoint, Course course, std::function<void()> posed)
    : viewpoint_(&viewpoint), course_(std::move(course)), posed_(std::move(posed)) {}

void Classroom::set_course(Course course) {
    std::swap(course_, course);
    try {
        go_to({});
    } catch (const std::exception&) {
        std::swap(course_, course);
        throw;
    }
}

Classroom::Position Classroom::position_named(std::string_view text) const {
    std::cmatch numbers;
    std::regex_match(text.begin(), text.end(), numbers, std::regex(R"((\d{1,4})(?:\.(\d{1,4}))?)"));
    const size_t lesson = numbers[1].matched ? std::stoul(numbers[1]) : 0;
    const size_t step = numbers[2].matched ? std::stoul(numbers[2]) : 1;
    if (lesson < 1 || lesson > course_.lessons.size())
        throw InputError("There is no lesson \"{}\". Give a number from 1 to {}.", text, course_.lessons.size());
    if (const size_t steps = course_.lessons[lesson - 1].steps.size(); step < 1 || step > steps)
        throw InputError("There is no step {}: lesson {} has {}.", text, lesson, counted(steps, "step"));
    return {lesson - 1, step - 1};
}

std::vector<Classroom::Position> Classroom::positions(bool only_timed) const {
    std::vector<Position> all;
    for (size_t lesson = 0; lesson < course_.lessons.size(); ++lesson)
        for (size_t step = 0; const LessonStep& each : course_.lessons[lesson].steps) {
            for (size_t version = 0; version < each.versions.size(); ++version)
                if (!only_timed || each.minutes > 0) all.push_back({lesson, step, version});
            ++step;
        }
    return all;
}

std::string Classroom::heading() const {
    return fmt::format("{}.{} {}{}", position_.lesson + 1, position_.step + 1, step().title(),
                       position_.version > 0 ? " › " + version().title : "");
}

std::string Classroom::words() const {
    if (!is_revealed()) return version().question;
    const bool is_changed = bench().can_undo() || bench().order() != version().staging.order;
    return is_changed ? version().answer + " (That is before your changes.)" : version().answer;
}

std::vector<std::string> Classroom::change_lines() const {
    std::vector<std::string> lines;
    const auto on_one_line = [](const std::string& text) {
        return std::regex_replace(std::string(trimmed(text)), std::regex(R"(\s+)"), " ");
    };
    for (const Replacement& change : version().changes) {
        lines.push_back("- " + on_one_line(change.old_text));
        if (!trimmed(change.new_text).empty()) lines.push_back("+ " + on_one_line(change.new_text));
    }
    return lines;
}

std::vector<Listing> Classroom::listings() const {
    std::vector<Listing> shown = is_teaching() ? version().listings : std::vector<Listing>();
    std::erase_if(shown, [&](const Listing& listing) { return listing.is_answer && !is_revealed(); });
    return shown;
}

Exhibit Classroom::exhibit() const {
    const Exhibit wanted = version().staging.exhibit;
    if (!tells_results(wanted)) return exhibit_for(bench().project(), wanted);
    return is_revealed() ? wanted : exhibits_of(bench().project()).front();
}

void Classroom::go_to(Position position, bool revealed) {
    const Version& version = course_.lessons.at(position.lesson).steps.at(position.step).versions.at(position.version);
    const Staging& staging = version.staging;
    Project filter_alone = version.project;
    filter_alone.kernel.reset();
    // With no file behind the kernel, saving a student's version cannot overwrite the lesson's.
    Document document{version.project, load_document(filter_alone).picture, version.kernel_text};
    std::optional<LessonProgram> program = version.program;
    if (program) program->is_allowed = course_.is_built_in;
    position_ = position;
    bench().pose(std::move(document), staging.order, staging.on_device, course_.is_built_in, staging.frame, program);
    viewpoint_->reset(staging.view);
    posed_();
    if (revealed) reveal();
}

void Classroom::next() {
    if (!is_teaching()) return go_to(position_);
    if (!is_revealed()) return reveal();
    const std::vector<Position> all = positions(false);
    const auto later = std::ranges::find_if(all, [&](const Position& each) {
        const bool same_step = each.lesson == position_.lesson && each.step == position_.step;
        return each > position_ &&
               (same_step || !keeps_running_order || course_.lessons[each.lesson].steps[each.step].minutes > 0);
    });
    if (later != all.end()) go_to(*later);
}

void Classroom::previous() {
    if (!is_teaching()) return go_to(position_);
    if (is_revealed()) return bench().withhold(true);
    const std::vector<Position> all = positions(keeps_running_order && position_.version == 0);
    if (const auto here = std::ranges::lower_bound(all, position_); here != all.begin()) go_to(*std::prev(here), true);
}

}  // namespace passlens
