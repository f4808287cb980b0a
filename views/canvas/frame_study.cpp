#include "canvas/frame_study.hpp"

#include <cfloat>

#include "analysis/unclipped.hpp"
#include "compare/difference.hpp"
#include "filter/alpha.hpp"

namespace passlens {
namespace {

/// A few sharp edges would otherwise leave the rest of a photograph black.
constexpr double deviations_in_reach = 4;

double reach_of(const cv::Mat& values) {
    double reach = 0;
    for (int channel = 0; channel < values.channels(); ++channel) {
        if (is_alpha_channel(channel, values.channels())) continue;
        cv::Mat plane;
        cv::extractChannel(values, plane, channel);
        const cv::Mat finite = cv::abs(plane) <= FLT_MAX;
        const double typical = cv::norm(plane, cv::NORM_L2, finite) / std::sqrt(static_cast<double>(plane.total()));
        reach = std::max(reach, std::min(cv::norm(plane, cv::NORM_INF, finite), deviations_in_reach * typical));
    }
    return reach > 0 ? reach : 1;
}

}  // namespace

bool FrameStudy::Question::is_same_as(const Question& other) const {
    const auto key = [](const Question& of) {
        return std::tuple(of.frame.data, of.baseline.data, of.before.data, of.wants_clipping, of.wants_signs);
    };
    return key(*this) == key(other);
}

FrameStudy::FrameStudy(Question asked, const Control& control) : question(std::move(asked)) {
    if (!question.baseline.empty()) largest_error = difference(question.frame, question.baseline).max_error;
    if (question.wants_signs) {
        signs = question.pass ? signed_values(question.before, *question.pass, control) : question.frame;
        signed_reach = reach_of(signs);
    }
    if (!question.wants_clipping || !question.pass) return;
    const cv::Mat clips = clipped_pixels(question.before, *question.pass, control);
    clipping = cv::Mat::zeros(clips.size(), CV_8UC4);
    for (const auto& [end, colour, words] :
         {std::tuple(clip_low, cv::Vec4b(60, 150, 255, 255), std::string("below 0")),
          {clip_high, cv::Vec4b(255, 70, 50, 255), fmt::format("above {}", full_scale(question.frame.depth()))}}) {
        const cv::Mat beyond = clips & end;
        clipping.setTo(colour, beyond);
        const double share = cv::countNonZero(beyond) / static_cast<double>(clips.total());
        clipping_key.push_back({colour, share == 0 ? "none " + words
                                        : share < 0.0001
                                            ? "under 0.01% " + words
                                            : fmt::format("{:.{}f}% {}", 100 * share, share < 0.01 ? 2 : 1, words)});
    }
}

}  // namespace passlens
