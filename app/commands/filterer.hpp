#pragma once

#include "commands/output.hpp"
#include "commands/task.hpp"
#include "device/device.hpp"
#include "video/frame_files.hpp"

namespace passlens {

/// One picture's frames, each made when it is asked for.
struct Filtered {
    FrameList frames;
    std::function<Picture()> result;
    std::function<Json()> details;
};

/// Runs a task's filter or kernel on picture after picture, with one device and one compiled program.
class Filterer {
public:
    Filterer(Task& task, const Options& options) : task_(&task), options_(&options) {}

    Filtered filter(const std::shared_ptr<const Picture>& picture);

private:
    Filtered with_kernel(const Document& document);
    Filtered with_strategy(const Document& document);
    bool keeps_frames() const { return options_->frames || options_->sheet || options_->animation; }

    Task* task_;
    const Options* options_;
    std::shared_ptr<Device> device_;
};

}  // namespace passlens
