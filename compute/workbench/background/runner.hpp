#pragma once

#include "background/outcome.hpp"

namespace passlens {

/// A small OpenACC program that filters the picture in its first argument, and saves it as its second.
struct LessonProgram {
    std::string file, text;
    bool is_allowed = false;  ///< It is native code.
};

/// Where and how a document is to be run, and which part of it is looked at. None of it is saved, or undone.
struct Brief {
    uint64_t request = 0;  ///< Rises each time work is started.
    std::string device;
    int frame = INT_MAX;              ///< Past the last frame means the last, however many there come to be.
    std::optional<cv::Rect> visible;  ///< The part of the image that is in sight, which comes first.
    std::string entry;                ///< The kernel whose launch is to be guessed. Empty means the file's first.
    Order order;
    bool on_device = false;
    std::optional<LessonProgram> program;        ///< Runs in place of the stages.
    std::optional<std::string> foreign_picture;  ///< A file that another program wrote, judged in place of any run.
};

/// Runs one kind of document in the background, and keeps an outcome up to date with what has come of it.
class Runner {
public:
    virtual ~Runner() = default;

    /// Starts a new request, in place of any earlier one.
    virtual void submit(const Document& document, Brief& brief, Outcome& outcome) = 0;
    /// The brief names another frame.
    virtual void turn_to_frame(const Document& document, Brief& brief, Outcome& outcome) = 0;
    /// Takes in what the background has done since.
    virtual void collect(const Brief& brief, Outcome& outcome) = 0;
    virtual void stop() = 0;

    /// Starts on the history of a pixel, if that takes any work. With no pixel, takes it away.
    virtual void explain(int /*frame*/, std::optional<cv::Point> /*pixel*/) {}
    /// Starts to look for pixels that vary from run to run, if any can.
    virtual void run_many_times() {}
};

}  // namespace passlens
