#pragma once

#include <memory>
#include <mutex>

#include "filter/alpha.hpp"

namespace passlens {

/// An input, with the facts that take a look at every sample. Each is found when first asked for, and once for all
/// copies. Any thread may ask. The pixels must not change.
class ScannedPicture {
public:
    /// Implicit, for a picture that only one function needs the facts of.
    ScannedPicture(cv::Mat pixels = {}) : pixels_(std::move(pixels)) {}

    const cv::Mat& pixels() const { return pixels_; }
    /// As filter/spread.hpp defines it.
    std::optional<double> tame_peak() const;
    bool has_transparency() const;

    /// The stages as one of our own strategies applies them to it.
    Chain chain(const std::vector<Stage>& stages, Strategy strategy) const;
    /// Whether the frames of a span allow the short cuts of filter/spread.hpp.
    bool is_tame_in(const Chain& chain, const Chain::Span& span) const;
    /// No sample that a pass of the span reads is larger.
    double peak_in(const Chain& chain, const Chain::Span& span) const;

private:
    struct Facts {
        std::once_flag peak_found, transparency_found;
        std::optional<double> peak;
        bool has_transparency = false;
    };

    cv::Mat pixels_;
    std::shared_ptr<Facts> facts_ = std::make_shared<Facts>();
};

}  // namespace passlens
