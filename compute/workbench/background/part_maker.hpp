#pragma once

#include <memory>

#include "base/control.hpp"
#include "projects/project.hpp"

namespace passlens {

class FrameMaker;

/// Makes one part of a filter's result without the rest, for one filter after another. For one thread at a time.
class PartMaker {
public:
    PartMaker();
    ~PartMaker();

    /// As it would be saved, and shrunk if `scale` is below 1.
    cv::Mat make(const Document& document, const std::string& device, const cv::Rect& part, double scale,
                 const Control& control);
    /// Lets go of the device and the image.
    void rest();

private:
    std::unique_ptr<FrameMaker> frames_;
};

}  // namespace passlens
