// Mistakes in the filter's arithmetic.
#include <span>

#include "base/text.hpp"
#include "compare/evidence.hpp"
#include "filter/pixels.hpp"
#include "reference/reference.hpp"

namespace passlens {
namespace {

constexpr int max_extra_passes = 64;
constexpr int bisections = 44;
/// Rounds down, and leaves whole numbers no tie.
constexpr double just_under_half = 0.5 - 1e-9;

using Change = std::function<void(Stage&, double)>;

/// Finds the number for which the result's errors cancel. `sense` says which way each sample moves as it grows.
double balance(const Evidence& evidence, const Change& change, const cv::Mat& sense, std::pair<double, double> range,
               const Evidence::Probe& where) {
    auto [low, high] = range;
    for (int step = 0; step < bisections; ++step) {
        const double middle = (low + high) / 2;
        const cv::Mat result =
            reference_result(evidence.input(where.outer),
                             Chain(evidence.with([&](Stage& stage) { change(stage, middle); })), evidence.control);
        cv::Mat errors;
        cv::subtract(result(where.inner - where.outer.tl()), evidence.picture(where.inner), errors, cv::noArray(),
                     CV_64F);
        const double excess = errors.dot(sense(where.inner));
        if (excess == 0) return middle;
        (excess > 0 ? high : low) = middle;
    }
    return (low + high) / 2;
}

/// The number that reproduces the picture: the roundest that does, as that is likeliest to be what the code has.
std::optional<double> fit(const Evidence& evidence, const Change& change, const cv::Mat& sense,
                          std::pair<double, double> range) {
    const auto stages_for = [&](double number) { return evidence.with([&](Stage& stage) { change(stage, number); }); };
    const cv::Rect whole({}, evidence.input.size());
    // Any large enough mistake gives a blank picture, so it points to no number.
    if (identical(evidence.picture, cv::repeat(evidence.picture({0, 0, 1, 1}), whole.height, whole.width)))
        return std::nullopt;
    const Evidence::Probe probe = evidence.probe_for(evidence.stages);
    for (const Evidence::Probe& where : {probe, {whole, whole}}) {
        const double number = balance(evidence, change, sense, range, where);
        for (const int digits : {2, 3, 5, 17})
            if (const double round = *parse_number(fmt::format("{:.{}g}", number, digits));
                evidence.reproduced_by(stages_for(round)))
                return round;
        // Only a number that nearly suits the probe is worth fitting again on the whole picture.
        const cv::Mat result =
            reference_result(evidence.input(probe.outer), Chain(stages_for(number)), evidence.control);
        const double step = evidence.input.depth() == CV_32F ? 1e-4 * cv::norm(result, cv::NORM_INF) : 2;
        if (!(cv::norm(result(probe.inner - probe.outer.tl()), evidence.picture(probe.inner), cv::NORM_INF) <= step))
            break;
    }
    return std::nullopt;
}

/// One pass whose results wrap around, as a plain cast does.
cv::Mat wrapping_pass(const cv::Mat& image, const Pass& pass, bool truncates, double nudge, const Control& control) {
    cv::Mat values = unrounded_pass(image, pass, control);
    const double modulus = full_scale(image.depth()) + 1;
    for (double& value : std::span(values.ptr<double>(), values.total() * values.channels())) {
        const double whole = truncates ? std::trunc(value + nudge) : std::nearbyint(value + nudge);
        value = whole - modulus * std::floor(whole / modulus);
    }
    cv::Mat result(image.size(), image.type());
    round_to_depth(values, result);
    copy_unfiltered(image, pass, result);
    return result;
}

bool any_differ(const std::vector<Stage>& one, const std::vector<Stage>& other) {
    return Chain(one) != Chain(other);
}

}  // namespace

std::optional<std::string> wrong_border(const Evidence& evidence) {
    for (const std::string_view name : Names<Border>::words) {
        const auto tried = evidence.with([&](Stage& stage) { stage.border = parse_name<Border>(name); });
        if (any_differ(tried, evidence.stages) && evidence.reproduced_by(tried))
            return fmt::format("The picture has the border \"{}\", not \"{}\".", name,
                               name_of(evidence.stages[0].border));
    }
    return std::nullopt;
}

std::optional<std::string> wrong_alpha(const Evidence& evidence) {
    const Alpha other = evidence.stages[0].alpha == Alpha::filter ? Alpha::keep : Alpha::filter;
    if (evidence.input.channels() % 2 == 1 ||
        !evidence.reproduced_by(evidence.with([&](Stage& stage) { stage.alpha = other; })))
        return std::nullopt;
    return fmt::format("The picture has alpha = \"{}\".", name_of(other));
}

std::optional<std::string> flipped_mask(const Evidence& evidence) {
    for (const bool anchor_too : {false, true}) {
        const auto tried = evidence.with([&](Stage& stage) {
            if (anchor_too) stage.anchor = cv::Point(stage.mask.width - 1, stage.mask.height - 1) - stage.pass().anchor;
            stage.flip = !stage.flip;
        });
        if (any_differ(tried, evidence.stages) && evidence.reproduced_by(tried))
            return "The mask is turned by 180 degrees: a convolution in place of a correlation, or the reverse.";
    }
    return std::nullopt;
}

std::optional<std::string> transposed_mask(const Evidence& evidence) {
    const auto transposed = evidence.with([](Stage& stage) {
        stage.mask = stage.mask.transposed();
        if (stage.pair) stage.pair = stage.pair->transposed();
        if (stage.anchor) std::swap(stage.anchor->x, stage.anchor->y);
    });
    if (!any_differ(transposed, evidence.stages) || !evidence.reproduced_by(transposed)) return std::nullopt;
    return "The mask's rows and columns are exchanged: it is indexed [x][y] in place of [y][x].";
}

std::optional<std::string> truncated_result(const Evidence& evidence) {
    if (evidence.input.depth() == CV_32F ||
        !evidence.reproduced_by(evidence.with([](Stage& stage) { stage.bias -= just_under_half; })))
        return std::nullopt;
    return "Results are rounded down, as by a cast or an integer division. Round to nearest, as convert_uchar_sat_rte "
           "does.";
}

std::optional<std::string> wrapped_result(const Evidence& evidence) {
    const Chain chain(evidence.stages);
    // With nothing out of range, wrapping is no different from saturating.
    const cv::Mat samples = evidence.right.low.reshape(1);
    if (evidence.input.depth() == CV_32F ||
        cv::norm(evidence.picture, evidence.right.low, cv::NORM_INF) <= chain.last_frame() + 1)
        return std::nullopt;
    const double nudge = 1e-5 * full_scale(evidence.input.depth());
    for (const bool truncates : {false, true}) {
        cv::Mat before = evidence.input;
        for (int frame = 1; frame < chain.last_frame(); ++frame)
            before = wrapping_pass(before, chain.span_making(frame).pass, truncates, 0, evidence.control);
        cv::Mat unexplained(samples.size(), CV_8U, cv::Scalar(255));
        for (const double by : {-nudge, nudge})
            unexplained &=
                wrapping_pass(before, chain.spans().back().pass, truncates, by, evidence.control).reshape(1) !=
                evidence.picture.reshape(1);
        if (cv::countNonZero(unexplained) == 0)
            return fmt::format(
                "Results wrap around at {} in place of saturating. Clamp before the cast, or use a _sat conversion.",
                full_scale(evidence.input.depth()) + 1);
    }
    return std::nullopt;
}

std::optional<std::string> wrong_pass_count(const Evidence& evidence) {
    const Chain chain(evidence.stages);
    const int wanted = chain.last_frame();
    const int most = wanted + std::min(wanted + 2, max_extra_passes);
    const auto stages_with = [&](int passes) {
        std::vector<Stage> tried = evidence.stages;
        for (Stage& stage : tried) passes -= stage.passes = std::min(stage.passes, passes);
        tried.back().passes += passes;
        return tried;
    };
    // Only the count that comes nearest on the probe is tried on the whole.
    const Evidence::Probe probe = evidence.probe_for(stages_with(most));
    cv::Mat frame = evidence.input(probe.outer);
    std::vector<std::pair<double, int>> distances;
    for (int passes = 0; passes <= most; ++passes) {
        if (passes > 0)
            frame = reference_pass(frame, chain.span_making(std::min(passes, wanted)).pass, evidence.control);
        const cv::Mat errors = finite_errors(frame(probe.inner - probe.outer.tl()), evidence.picture(probe.inner));
        if (passes != wanted) distances.emplace_back(cv::sum(errors)[0], passes);
    }
    const int passes = std::ranges::min(distances).second;
    if (!evidence.reproduced_by(stages_with(passes))) return std::nullopt;
    return fmt::format("The picture has had {}, not {}.{}", counted(passes, "pass", "passes"), wanted,
                       passes == wanted - 1 ? " Perhaps the other of two buffers was read back." : "");
}

std::optional<std::string> wrong_gain(const Evidence& evidence) {
    const Pass first = Chain(evidence.stages).spans()[0].pass;
    for (const double sign : {1.0, -1.0}) {
        // A sample grows with the gain where it lies above the bias.
        cv::Mat sense;
        evidence.picture.convertTo(sense, CV_64F, 1, 0.25 * (evidence.input.depth() != CV_32F) - first.bias);
        if (evidence.stages[0].passes == 1 && evidence.stages.size() == 1)
            sense = sign * (unrounded_pass(evidence.input, first, evidence.control) - cv::Scalar::all(first.bias));
        const auto change = [&](Stage& stage, double gain) {
            stage.divisor = sign * stage.pass().divisor / std::max(gain, 1e-9);
        };
        // At 16 bits, a gain next to 1 is truncation.
        const double least_change = evidence.input.depth() == CV_32F ? 0 : 1e-4;
        if (const auto gain = fit(evidence, change, sense, {0, 0x1p17});
            gain && std::abs(sign * *gain - 1) > least_change)
            return fmt::format(
                "The picture is {:.5g} times the right one in each pass: the divisor is {:.5g}, not {:g}.",
                sign * *gain, sign * first.divisor / *gain, first.divisor);
    }
    return std::nullopt;
}

std::optional<std::string> wrong_bias(const Evidence& evidence) {
    const double reach = 4 * std::max(full_scale(evidence.input.depth()), std::abs(evidence.stages[0].bias)) + 1024;
    const cv::Mat sense(evidence.input.size(), CV_64FC(evidence.input.channels()), cv::Scalar::all(1));
    const auto bias = fit(evidence, [](Stage& stage, double value) { stage.bias = value; }, sense, {-reach, reach});
    if (!bias || std::abs(*bias - evidence.stages[0].bias + 0.5) < 0.01) return std::nullopt;  // That is truncation.
    return fmt::format("The bias is {:.5g}, not {:g}.", *bias + 0.0, evidence.stages[0].bias);
}

}  // namespace passlens
