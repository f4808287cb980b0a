#include "commands/terminal_events.hpp"

#include "command_line/output.hpp"
#include "system/standard_streams.hpp"

namespace passlens {
namespace {

constexpr double redraw_seconds = 0.3;
constexpr std::string_view clear_line = "\r\033[K";

/// A line on a terminal that follows long work, and is gone when the work is.
class ProgressLine {
public:
    explicit ProgressLine(Activity activity) : activity_(std::move(activity)) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    ~ProgressLine() {
        if (shown_at_ > 0) std::fputs(clear_line.data(), stderr);
    }

    void show(double done) {
        const double now = clock_.seconds();
        if (now < shown_at_ + redraw_seconds || done <= 0) return;
        shown_at_ = now;
        const int total = activity_.total;
        fmt::print(stderr, "{}{}: {} {} of {}, {:.0f}%, about {:.0f} s left", clear_line, activity_.name,
                   activity_.unit, std::min(static_cast<int>(done) + 1, total), total, 100 * done / total,
                   now * (total / done - 1));
    }

private:
    Activity activity_;
    Stopwatch clock_;
    double shown_at_ = 0;
};

std::function<void(double)> progress_of(const Activity& activity) {
    if (!errors_go_to_a_terminal()) return nullptr;
    return [line = std::make_shared<ProgressLine>(activity)](double done) { line->show(done); };
}

}  // namespace

TaskEvents terminal_events(bool json) {
    const auto pass_on = [json](std::string text) {
        std::ranges::replace(text, '\x1b', ' ');  // A kernel must not drive the terminal.
        std::fwrite(text.data(), 1, text.size(), json ? stderr : stdout);
    };
    return {.note = print_note, .printed = pass_on, .started = progress_of};
}

}  // namespace passlens
