#include "background/live.hpp"

#include <utility>

#include "background/frame_maker.hpp"
#include "background/verdict_maker.hpp"
#include "base/latest_job.hpp"
#include "bench/measure.hpp"

namespace passlens {
namespace {

/// Quicker work shows no progress, which would only flicker.
constexpr double quiet_seconds = 0.3;
/// Work that nobody is waiting for gives way this soon.
constexpr double side_patience = 0.005;
/// Edits closer together than this are a drag.
constexpr double drag_seconds = 0.25;
constexpr std::chrono::milliseconds idle_pause{600};
constexpr std::chrono::duration<double> quick_picture{0.025};

}  // namespace

class Live::Threads {
public:
    explicit Threads(LiveOptions options)
        : on_change_(std::move(options.on_change)),
          frames_(std::in_place, std::move(options.use_gl_context), options.memory_budget * 2 / 3),
          verdicts_(options.memory_budget / 8) {
        // Drivers change the environment as they load, which would crash another thread that is reading it.
        try {
            list_devices();
        } catch (const Error&) {
            return;  // The first request will say so.
        }
    }

    ~Threads() {
        device_thread_.cancel();
        device_thread_.wait();
        judge_thread_.cancel();
        judge_thread_.wait();
        tuner_thread_.cancel();
        tuner_thread_.wait();
        snapshot_ = {};
        // Shared textures must be deleted on the thread that has the OpenGL context.
        device_thread_.post([this](const std::stop_token&) { frames_.reset(); });
        device_thread_.wait();
    }

    void submit(Request request, uint64_t number) {
        const std::scoped_lock lock(mutex_);
        is_dragging_ = std::exchange(since_request_, {}).seconds() < drag_seconds && newest_ > 0 &&
                       request.document.has_same_input(request_.document);
        request_ = std::move(request);
        newest_ = number;
        tuner_thread_.cancel();
        judge_thread_.cancel();
        post_device_job();
    }

    void stop() {
        publish([&] {
            device_thread_.cancel();
            judge_thread_.cancel();
            tuner_thread_.cancel();
            if (newest_ > 0 && (snapshot_.request != newest_ || !snapshot_.is_settled()))
                snapshot_ = {.request = newest_, .error = "Stopped.", .devices = snapshot_.devices};
        });
    }

    void await_quick_picture(uint64_t number) {
        std::unique_lock lock(mutex_);
        if (are_pictures_quick_)
            are_pictures_quick_ = published_.wait_for(lock, quick_picture, [&] { return snapshot_.request >= number; });
    }

    void want_thumbnails(cv::Range frames) {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(wanted_thumbnails_, frames) == frames) return;
        // A frame that is under way goes on to the thumbnails by itself.
        if (newest_ > 0 && answered_ == newest_) post_device_job();
    }

    Snapshot snapshot() const {
        const std::scoped_lock lock(mutex_);
        return snapshot_;
    }

private:
    void post_device_job() {
        device_thread_.post([this, request = request_, number = newest_](const std::stop_token& stop) {
            try {
                if (answered_ != number) answer(request, number, stop);
                make_thumbnails(number, stop);
            } catch (const Cancelled&) {
                throw;
            } catch (const std::exception& error) {
                frames_->forget();
                fail(number, error);
            }
        });
    }

    template <typename Change>
    void publish(const Change& change) {
        {
            const std::scoped_lock lock(mutex_);
            change();
        }
        published_.notify_all();
        if (on_change_) on_change_();
    }

    /// Adds to the snapshot, unless that has moved on to another request.
    template <typename Change>
    void amend(uint64_t number, const Change& change) {
        publish([&] {
            if (snapshot_.request == number && snapshot_.error.empty()) change(snapshot_);
        });
    }

    void fail(uint64_t number, const std::exception& error) {
        publish([&] {
            if (number >= snapshot_.request)
                snapshot_ = {.request = number, .error = message_of(error), .devices = snapshot_.devices};
        });
    }

    Control control_for(const std::stop_token& stop, int frame) {
        return {.stop = stop, .report = [this, frame, clock = Stopwatch()](double done) {
                    if (clock.seconds() > quiet_seconds) publish([&] { snapshot_.progress = done / frame; });
                }};
    }

    void answer(const Request& request, uint64_t number, const std::stop_token& stop) {
        const std::vector<DeviceInfo>& devices = list_devices();
        {
            const std::scoped_lock lock(mutex_);
            snapshot_.devices = devices;
        }
        const auto show = [&](Snapshot& made) {
            made.request = number;
            made.devices = devices;
            publish([&] {
                if (number > snapshot_.request)
                    are_pictures_quick_ = number == newest_ && since_request_.seconds() < quick_picture.count();
                if (number > snapshot_.request || (number == snapshot_.request && snapshot_.preview)) snapshot_ = made;
            });
        };
        const auto give_way = [&] {
            if (!sleep_unless_stopped(stop, is_dragging_ ? drag_pause : std::chrono::milliseconds())) throw Cancelled();
        };
        frames_->prepare(request);
        const Chain chain = frames_->chain();
        Control control = control_for(stop, std::min(request.frame, chain.last_frame()));
        if (auto preview = request.visible ? frames_->preview(*request.visible, control) : std::nullopt) {
            show(*preview);
            give_way();
            control.patience = side_patience;
        }
        Snapshot made = frames_->make(control);
        show(made);
        give_way();
        if (made.pixels.empty()) {
            made.pixels = frames_->pixels();
            amend(number, [&](Snapshot& snapshot) { snapshot.pixels = made.pixels; });
        }
        const std::scoped_lock lock(mutex_);
        answered_ = number;
        if (number != newest_) return;
        judge_thread_.post([this, number, chain, device = frames_->device(), input = frames_->input(),
                            pixels = made.pixels, frame = made.frame, methods = frames_->methods(),
                            is_automatic = request.document.project.strategy ==
                                           Strategy::automatic](const std::stop_token& judge_stop) {
            try {
                Control side = control_for(judge_stop, frame);
                side.patience = side_patience;
                verdicts_.prepare(device, input, chain, methods);
                const Comparison comparison = verdicts_.compare(frame, pixels, side);
                const cv::Mat previous = verdicts_.frame_before(frame, side.silent());
                amend(number, [&](Snapshot& snapshot) {
                    snapshot.comparison = comparison;
                    snapshot.previous = previous;
                    snapshot.progress.reset();
                    if (is_automatic && number == newest_) tune_when_idle(device, input.pixels(), chain, methods);
                });
            } catch (const Cancelled&) {
                throw;
            } catch (const std::exception& error) {
                fail(number, error);
            }
        });
    }

    void tune_when_idle(std::shared_ptr<Device> device, cv::Mat input, Chain chain, std::vector<Method> methods) {
        tuner_thread_.post([device = std::move(device), input = std::move(input), chain = std::move(chain),
                            methods = std::move(methods)](const std::stop_token& stop) {
            try {
                for (size_t index = 0; index < methods.size() && sleep_unless_stopped(stop, idle_pause); ++index)
                    tune(device, input, chain.spans()[index].pass, methods[index].is_tame, {stop});
            } catch (const std::exception&) {
                return;  // The estimates go on choosing.
            }
        });
    }

    void make_thumbnails(uint64_t number, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        const cv::Range frames = wanted_thumbnails_;
        lock.unlock();
        frames_->make_thumbnails(frames, {.stop = stop, .patience = side_patience},
                                 [&](const std::map<int, cv::Mat>& thumbnails) {
                                     amend(number, [&](Snapshot& snapshot) { snapshot.thumbnails = thumbnails; });
                                 });
    }

    std::function<void()> on_change_;
    std::optional<FrameMaker> frames_;
    VerdictMaker verdicts_;

    mutable std::mutex mutex_;
    Request request_;
    uint64_t newest_ = 0;
    uint64_t answered_ = 0;  ///< Written by the device thread alone.
    cv::Range wanted_thumbnails_{0, 0};
    Snapshot snapshot_;
    Stopwatch since_request_;
    std::condition_variable published_;
    bool are_pictures_quick_ = false;
    std::atomic<bool> is_dragging_ = false;

    LatestJob tuner_thread_;
    LatestJob judge_thread_;
    LatestJob device_thread_;
};

Live::Live(LiveOptions options) : threads_(std::make_unique<Threads>(std::move(options))) {}

Live::~Live() = default;

void Live::submit(Request request, uint64_t number) {
    threads_->submit(std::move(request), number);
}

void Live::await_quick_picture(uint64_t number) {
    threads_->await_quick_picture(number);
}

void Live::stop() {
    threads_->stop();
}

void Live::want_thumbnails(int first, int last) {
    threads_->want_thumbnails({first, last + 1});
}

Snapshot Live::snapshot() const {
    return threads_->snapshot();
}

}  // namespace passlens
