#include "shell/video_clock.hpp"

#include "widgets/qt_text.hpp"

namespace passlens {

VideoClock::VideoClock(Viewer& viewer) : VideoFeed(viewer.session()) {
    timer_.setTimerType(Qt::PreciseTimer);
    QObject::connect(&viewer.session(), &Session::document_changed, &timer_, [this] {
        if (!timer_.isActive()) timer_.start(0);
    });
    QObject::connect(&timer_, &QTimer::timeout, &timer_, [this, &viewer] {
        try {
            const auto interval = tick(viewer.view().baseline == Baseline::reference);
            if (!interval) return timer_.stop();
            if (*interval != timer_.intervalAsDuration()) timer_.setInterval(*interval);
        } catch (const std::exception& error) {
            Q_EMIT viewer.session().problem(qt(message_of(error)));
        }
    });
}

}  // namespace passlens
