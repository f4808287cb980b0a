#include "commands/output.hpp"

#include <unistd.h>

namespace passlens {
namespace {

constexpr double redraw_seconds = 0.3;
constexpr std::string_view clear_line = "\r\033[K";

}  // namespace

void print_json(const Json& object) {
    // File names need not be UTF-8.
    fmt::print("{}\n", object.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_note(std::string_view note) {
    fmt::print(stderr, "note: {}\n", note);
}

ProgressLine::ProgressLine(Control& control, std::string activity, int total, std::string unit)
    : control_(&control), activity_(std::move(activity)), total_(total), unit_(std::move(unit)) {
    if (isatty(STDERR_FILENO)) control.report = [this](double done) { show(done); };
}

ProgressLine::~ProgressLine() {
    control_->report = nullptr;
    if (shown_at_ > 0) std::fputs(clear_line.data(), stderr);
}

void ProgressLine::show(double done) {
    const double now = clock_.seconds();
    if (now < shown_at_ + redraw_seconds || done <= 0) return;
    shown_at_ = now;
    fmt::print(stderr, "{}{}: {} {} of {}, {:.0f}%, about {:.0f} s left", clear_line, activity_, unit_,
               std::min(static_cast<int>(done) + 1, total_), total_, 100 * done / total_, now * (total_ / done - 1));
}

}  // namespace passlens
