// How long the real window takes from an edit to the painted frame.
#include <QtWidgets>
#include <fstream>

#include "bench/measure.hpp"
#include "filter/image_memory.hpp"
#include "filter/mask_text.hpp"
#include "shell/application.hpp"
#include "shell/main_window.hpp"

namespace passlens {
namespace {

constexpr int edits = 31;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double resident_megabytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

class WindowBench {
public:
    WindowBench() {
        QObject::connect(&window_.canvas(), &QOpenGLWidget::frameSwapped, [this] {
            is_painted_ = session().is_current() && !window_.canvas().panes().back().picture.empty();
        });
    }

    void first_frame() {
        window_.files().start(starting_project, {});
        window_.show_with_picture();
        wait_for([&] { return is_painted_; });
    }

    void drag(const std::string& size, bool zoomed) {
        open(size, dense_stage(7, 3));
        if (zoomed) window_.canvas().zoom_to_actual_size();
        const double kernel = best_kernel_seconds();
        std::vector<double> repaints;
        std::vector<double> times;
        for (int edit = 0; edit < edits; ++edit) repaints.push_back(until_painted([&] { window_.canvas().update(); }));
        for (int edit = 0; edit < edits; ++edit)
            times.push_back(until_painted(
                [&] { session().edit_stage([&](Stage& stage) { stage.mask.at(1, 2) = 5 + edit; }, "drag"); }));
        fmt::print(
            "Dragging a weight at {}{}: {:.1f} ms to the painted frame. The whole image's passes take {:.1f} ms and a "
            "repaint {:.1f} ms: {:.2f}x their sum.\n",
            size, zoomed ? ", zoomed in" : "", median(times) * 1e3, kernel * 1e3, median(repaints) * 1e3,
            median(times) / (kernel + median(repaints)));
    }

    void resize_mask() {
        open("1920x1080", dense_stage(3));
        std::vector<double> times;
        for (int size = 4; size <= 31; ++size)
            times.push_back(
                until_painted([&] { session().edit_stage([&](Stage& stage) { stage = dense_stage(size); }); }));
        fmt::print(
            "Each mask size from 4 to 31 at 1920x1080: {:.0f} ms to the painted frame, and {:.0f} ms at worst.\n",
            median(times) * 1e3, std::ranges::max(times) * 1e3);
    }

    void scrub() {
        open("3840x2160", dense_stage(3, 0));
        const double before = resident_megabytes();
        const double whole =
            until_painted([&] { session().edit_stage([](Stage& stage) { stage = dense_stage(3, 1000); }); });
        std::vector<double> times;
        double most = 0;
        cv::RNG random(1);
        for (int jump = 0; jump < edits; ++jump) {
            times.push_back(
                until_painted([&] { session().show_frame(jump * 32 % 992 + 1 + random.uniform(0, 7) * (jump % 2)); }));
            most = std::max(most, resident_megabytes() - before);
        }
        fmt::print(
            "1,000 passes at 3840x2160: {:.2f} s. A jump takes {:.1f}% of that, and {:.1f}% at worst. Memory grew by "
            "{:.0f} MB.\n",
            whole, 100 * median(times) / whole, 100 * std::ranges::max(times) / whole, most);
    }

private:
    Session& session() { return window_.session(); }

    static void wait_for(const std::function<bool()>& done) {
        while (!done()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

    double until_painted(const std::function<void()>& act) {
        const Stopwatch clock;
        is_painted_ = false;
        act();
        wait_for([&] { return is_painted_; });
        return clock.seconds();
    }

    void open(const std::string& size, const Stage& stage) {
        session().open(load_document({.image = "sample:chart:" + size, .stages = {stage}}));
        wait_for([&] { return window_.is_at_rest(); });
    }

    double best_kernel_seconds() {
        Pipeline pipeline(std::make_shared<Device>(choose_device("")), session().results().input);
        pipeline.set_filter(*session().outcome().chain, Strategy::automatic);
        return best_run(pipeline, *session().outcome().chain);
    }

    MainWindow window_;
    bool is_painted_ = false;
};

void compare_starts() {
    const fs::path self = fs::read_symlink("/proc/self/exe");
    const auto seconds = [](const fs::path& program) {
        std::ignore =
            std::system(fmt::format("'{}' first-frame 2>/dev/null", program.string()).c_str());  // It may compile.
        return best_seconds(
            [&] {
                if (std::system(fmt::format("'{}' first-frame 2>/dev/null", program.string()).c_str()) != 0)
                    throw Incomplete("{} failed.", program.string());
            },
            3);
    };
    const double bare = seconds(fs::path(self).replace_filename("bare_window"));
    const double ours = seconds(self);
    fmt::print("Start to first frame: {:.0f} ms. A bare Qt OpenGL window and OpenCL's start take {:.0f} ms: {:.2f}x.\n",
               ours * 1e3, bare * 1e3, ours / bare);
}

}  // namespace
}  // namespace passlens

int main(int argc, char** argv) {
    using namespace passlens;
    use_huge_pages_for_images();
    prepare_qt();
    const QApplication application(argc, argv);
    if (argc == 1) compare_starts();
    WindowBench bench;
    bench.first_frame();
    if (argc > 1) std::_Exit(0);
    bench.drag("1920x1080", false);
    bench.drag("6000x4000", true);
    bench.resize_mask();
    bench.scrub();
}
