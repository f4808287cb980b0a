#include "compare/evidence.hpp"

#include "filter/chain.hpp"
#include "filter/pixels.hpp"

namespace passlens {
namespace {

constexpr int probe_side = 48;

}  // namespace

Envelope envelope_of(const cv::Mat& input, const std::vector<Stage>& stages, const Control& control) {
    const Chain chain(stages);
    Envelope envelope = Envelope::exactly(input);
    for (int frame = 1; frame <= chain.last_frame(); ++frame)
        envelope = envelope.after(chain.span_making(frame).pass, false, control);
    return envelope;
}

Evidence::Evidence(cv::Mat input_image, std::vector<Stage> right_stages, cv::Mat wrong_picture, const Control& how)
    : input(std::move(input_image)),
      stages(std::move(right_stages)),
      picture(std::move(wrong_picture)),
      control(how.silent()),
      right(envelope_of(input, stages, control)),
      wrong(right.outside(picture)) {}

std::vector<Stage> Evidence::with(const std::function<void(Stage&)>& change) const {
    std::vector<Stage> changed = stages;
    std::ranges::for_each(changed, change);
    return changed;
}

Evidence::Probe Evidence::probe_for(const std::vector<Stage>& tried) const {
    const cv::Rect whole({}, input.size());
    int64_t reach = 0;
    for (const Stage& stage : tried)
        reach += int64_t{stage.passes} *
                 (stage.border == Border::wrap ? max_image_side : std::max(stage.mask.width, stage.mask.height));
    const int margin = static_cast<int>(std::min<int64_t>(reach, max_image_side));
    // The wrong pixel nearest below the middle row, where a picture is likeliest to have detail.
    cv::Point centre;
    const int middle = input.rows / 2;
    double found = 0;
    cv::minMaxLoc(wrong.rowRange(middle, input.rows), nullptr, &found, nullptr, &centre);
    if (found > 0)
        centre.y += middle;
    else
        cv::minMaxLoc(wrong, nullptr, nullptr, nullptr, &centre);
    const cv::Rect inner = cv::Rect(centre - cv::Point(4, probe_side / 2), cv::Size(probe_side, probe_side)) & whole;
    return {(inner - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin)) & whole, inner};
}

bool Evidence::reproduced_by(const std::vector<Stage>& tried, const cv::Mat& tried_input) const {
    const cv::Mat& source = tried_input.empty() ? input : tried_input;
    const auto fits = [&](const cv::Rect& outer, const cv::Rect& inner) {
        return cv::countNonZero(
                   envelope_of(source(outer), tried, control).outside(picture(outer))(inner - outer.tl())) == 0;
    };
    const Probe probe = probe_for(tried);
    const cv::Rect whole({}, input.size());
    return (probe.outer == whole || fits(probe.outer, probe.inner)) && fits(whole, whole);
}

}  // namespace passlens
