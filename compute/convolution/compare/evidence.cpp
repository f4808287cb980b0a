#include "compare/evidence.hpp"

#include "compare/assess.hpp"
#include "filter/pixels.hpp"
#include "reference/reference.hpp"

namespace passlens {
namespace {

constexpr int probe_side = 48;
/// A hypothesis that leaves this share of the errors is not worth an envelope.
constexpr double hopeless_share = 0.9;

Assessment assess_stages(const cv::Mat& input, const std::vector<Stage>& stages, const cv::Mat& picture,
                         const Control& control) {
    const Chain chain(stages);
    const Stretch stretch(input, chain, 0, chain.last_frame());
    return assess(stretch, stretch.result(control), picture, control);
}

}  // namespace

Envelope envelope_of(const cv::Mat& input, const std::vector<Stage>& stages, const Control& control) {
    const Chain chain(stages);
    const cv::Mat everywhere(input.size(), CV_8U, cv::Scalar(255));
    return bound_at({input, chain, 0, chain.last_frame()}, everywhere, control).envelope;
}

Evidence::Evidence(cv::Mat input_image, std::vector<Stage> right_stages, cv::Mat wrong_picture, const Control& how,
                   const Envelope& known_right)
    : input(std::move(input_image)),
      stages(std::move(right_stages)),
      picture(std::move(wrong_picture)),
      control(how.silent()),
      right(known_right.low.empty() ? assess_stages(input, stages, picture, control).right : known_right),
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
        if (const cv::Point each = stage.pass().reach(); stage.border == Border::wrap)
            reach += max_image_side;
        else
            reach += int64_t{stage.passes} * std::max(each.x, each.y);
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
    const Probe probe = probe_for(tried);
    const cv::Rect inner = probe.inner - probe.outer.tl();
    const auto error_of = [&](const cv::Mat& part) { return cv::sum(finite_errors(part, picture(probe.inner)))[0]; };
    const double to_explain = std::max(error_of(right.low(probe.inner)), error_of(right.high(probe.inner)));
    const cv::Mat result = reference_result(source(probe.outer), Chain(tried), control);
    if (to_explain > 0 && error_of(result(inner)) > hopeless_share * to_explain) return false;
    if (probe.outer.size() != input.size() &&
        cv::countNonZero(envelope_of(source(probe.outer), tried, control).outside(picture(probe.outer))(inner)) > 0)
        return false;
    const Agreement agreement = assess_stages(source, tried, picture, control).agreement;
    return agreement == Agreement::equal || agreement == Agreement::rounding;
}

}  // namespace passlens
