// Mistakes in where the samples are.
#include <numeric>
#include <set>

#include <opencv2/imgproc.hpp>

#include "compare/evidence.hpp"
#include "filter/pixels.hpp"

namespace passlens {
namespace {

constexpr int max_shift = 130;
constexpr int spot_checks = 48;

/// The picture and its bounds as flat lists of samples, to look at one by one.
class Samples {
public:
    explicit Samples(const Evidence& evidence)
        : row(evidence.input.cols * evidence.input.channels()), count(int64_t{row} * evidence.input.rows) {
        evidence.picture.convertTo(got_, CV_32F);
        evidence.right.low.convertTo(low_, CV_32F);
        evidence.right.high.convertTo(high_, CV_32F);
    }

    bool is_right(int64_t got_index, int64_t right_index) const {
        const float value = got_.ptr<float>()[got_index];
        return !(value < low_.ptr<float>()[right_index]) && !(value > high_.ptr<float>()[right_index]);
    }

    /// Whether `holds` for all samples. A few scattered ones are tried first.
    bool all(const auto& holds) const {
        cv::RNG random(1);
        for (int check = 0; check < spot_checks; ++check)
            if (!holds(static_cast<int64_t>(random.uniform(0.0, 1.0) * static_cast<double>(count)))) return false;
        for (int64_t index = 0; index < count; ++index)
            if (!holds(index)) return false;
        return true;
    }

    const int row;
    const int64_t count;

private:
    cv::Mat got_, low_, high_;
};

/// The input as a kernel sees it that steps by `pitch` samples, when rows are really `real_pitch` apart.
cv::Mat misread(const cv::Mat& input, int real_pitch, int pitch) {
    const cv::Mat rows = input.reshape(1);
    cv::Mat memory = cv::Mat::zeros(1, std::max(real_pitch, pitch) * rows.rows + rows.cols, rows.type());
    cv::Mat seen(rows.size(), rows.type());
    for (int y = 0; y < rows.rows; ++y) rows.row(y).copyTo(memory.colRange(y * real_pitch, y * real_pitch + rows.cols));
    for (int y = 0; y < rows.rows; ++y) memory.colRange(y * pitch, y * pitch + rows.cols).copyTo(seen.row(y));
    return seen.reshape(input.channels());
}

/// Where the samples that are not `missing` lie, if they form a rectangle or a run from the start with none wrong.
std::optional<std::string> arrived_part(const cv::Mat& wrong, const cv::Mat& missing, int channels) {
    if (cv::countNonZero(wrong & ~missing) > 0) return std::nullopt;
    const cv::Rect box = cv::boundingRect(~missing);
    if (box.empty()) return std::nullopt;
    if (cv::countNonZero(wrong(box)) == 0)
        return fmt::format("Only {}x{} pixels from ({}, {}) are right", cv::divUp(box.width, channels), box.height,
                           box.x / channels, box.y);
    const cv::Rect hole = cv::boundingRect(wrong);
    const cv::Mat last_row = missing.row(box.br().y - 1);
    if (hole.y >= box.br().y - 1 &&
        cv::countNonZero(wrong.row(hole.y).colRange(0, cv::boundingRect(~last_row).br().x)) == 0)
        return fmt::format("Only the first {} rows and a part of the next are right", hole.y);
    if (hole.area() >= 16 * channels && cv::countNonZero(missing(hole)) == hole.area())
        return fmt::format("All is right but {}x{} pixels from ({}, {})", cv::divUp(hole.width, channels), hole.height,
                           hole.x / channels, hole.y);
    return std::nullopt;
}

}  // namespace

std::optional<std::string> wrong_channel_order(const Evidence& evidence) {
    std::vector<cv::Mat> planes;
    cv::split(evidence.picture, planes);
    std::vector<int> order(planes.size());
    std::iota(order.begin(), order.end(), 0);
    while (std::ranges::next_permutation(order).found) {
        evidence.control.check();
        std::vector<cv::Mat> sorted(planes.size());
        std::string letters;
        for (size_t plane = 0; plane < planes.size(); ++plane) {
            sorted[order[plane]] = planes[plane];
            letters += (planes.size() == 2 ? "GA" : "RGBA")[order[plane]];
        }
        cv::Mat mended;
        cv::merge(sorted, mended);
        if (evidence.right.holds(mended))
            return fmt::format("The channels are in the order {}. OpenCV keeps blue first.", letters);
    }
    return std::nullopt;
}

std::optional<std::string> swapped_axes(const Evidence& evidence) {
    const cv::Mat transposed = evidence.input.t();
    const cv::Mat common = transposed(cv::Rect({}, evidence.input.size()) & cv::Rect({}, transposed.size()));
    cv::Mat clamped;
    cv::copyMakeBorder(common, clamped, 0, evidence.input.rows - common.rows, 0, evidence.input.cols - common.cols,
                       cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    if (!evidence.reproduced_by(evidence.stages, clamped)) return std::nullopt;
    return "The input is read at (row, column) where (x, y) is meant. x is the column, and comes first.";
}

std::optional<std::string> shifted_result(const Evidence& evidence) {
    const Samples samples(evidence);
    const cv::Size size = evidence.input.size();
    const int channels = evidence.input.channels();
    std::vector<cv::Point> shifts;
    for (int y = -std::min(max_shift, size.height / 3); y <= std::min(max_shift, size.height / 3); ++y)
        for (int x = -std::min(max_shift, size.width / 3); x <= std::min(max_shift, size.width / 3); ++x)
            if (x != 0 || y != 0) shifts.emplace_back(x, y);
    std::ranges::stable_sort(shifts, {}, [](cv::Point shift) { return shift.dot(shift); });
    const auto message = [](cv::Point shift) {
        return fmt::format(
            "The picture is moved by ({}, {}). Check the anchor, and the radius in the index of the store.", shift.x,
            shift.y);
    };
    for (const cv::Point shift : shifts) {
        const cv::Rect kept = cv::Rect({}, size) & cv::Rect(shift, size);
        const auto moved = [&](int64_t index) {
            const cv::Point at(static_cast<int>(index % samples.row) / channels, static_cast<int>(index / samples.row));
            return !kept.contains(at) ||
                   samples.is_right(index, index - shift.y * int64_t{samples.row} - shift.x * channels);
        };
        // In a flat picture any shift fits, but explains nothing unless it covers wrong pixels.
        if (samples.all(moved) && cv::countNonZero(evidence.wrong(kept)) > 0) return message(shift);
        evidence.control.check();
    }
    // A wrong anchor shifts each pass, and so changes what the border rule sees.
    const Stage& first = evidence.stages[0];
    for (const cv::Point anchor : {cv::Point(0, 0), cv::Point(first.mask.width - 1, first.mask.height - 1)})
        if (evidence.stages.size() == 1 &&
            evidence.reproduced_by(evidence.with([&](Stage& stage) { stage.anchor = anchor; })))
            return message((anchor - first.pass().anchor) * first.passes);
    return std::nullopt;
}

std::optional<std::string> wrong_pitch(const Evidence& evidence) {
    const Samples samples(evidence);
    const int row = samples.row;
    const auto sample_bytes = static_cast<int>(evidence.input.elemSize1());
    const auto message = [&](std::string_view what, int written, int read) {
        return fmt::format("{} rows {} bytes apart are read as if {} apart. Use the real pitch, or cv::Mat's step.",
                           what, written * sample_bytes, read * sample_bytes);
    };
    if (evidence.input.rows < 3) return std::nullopt;
    for (int pitch = std::max(row / 4, 1); pitch <= 4 * row + 1024; ++pitch) {
        const auto written_with_pitch = [&](int64_t index) {
            return index % pitch >= row || index / pitch >= evidence.input.rows ||
                   samples.is_right(index, index / pitch * row + index % pitch);
        };
        const auto read_with_pitch = [&](int64_t index) {
            const int64_t from = index / row * pitch + index % row;
            return from >= samples.count || samples.is_right(index, from);
        };
        // A flat first row says nothing, so some wrong pixel must be among those explained.
        const bool explains =
            pitch != row && cv::countNonZero(evidence.wrong.row(1)) +
                                    cv::countNonZero(evidence.wrong.row(evidence.input.rows / 5 + 1)) >
                                0;
        evidence.control.check();
        if (explains && samples.all(written_with_pitch)) return message("The result's", pitch, row);
        if (explains && samples.all(read_with_pitch)) return message("The result's", row, pitch);
    }
    std::set<int> padded;
    for (int pixels = 1; pixels <= 16; ++pixels) padded.insert(row + pixels * evidence.input.channels());
    for (int bytes = 4; bytes <= 512; bytes *= 2)
        padded.insert(static_cast<int>(cv::alignSize(row * sample_bytes, bytes)) / sample_bytes);
    padded.erase(row);
    for (const int pitch : padded)
        for (const auto& [real, used] : {std::pair{pitch, row}, {row, pitch}})
            if (evidence.reproduced_by(evidence.stages, misread(evidence.input, real, used)))
                return message("The input's", real, used);
    return std::nullopt;
}

std::optional<std::string> partial_result(const Evidence& evidence) {
    const int channels = evidence.input.channels();
    const cv::Mat got = evidence.picture.reshape(1);
    const cv::Mat wrong = evidence.right.samples_outside(evidence.picture);
    cv::Point first;
    cv::minMaxLoc(wrong, nullptr, nullptr, nullptr, &first);
    cv::Point whole_pixel;
    cv::minMaxLoc(evidence.wrong, nullptr, nullptr, nullptr, &whole_pixel);
    const auto flat = [&](const cv::Mat& unit, int across) { return cv::repeat(unit.reshape(1), got.rows, across); };
    const std::pair<cv::Mat, std::string_view> fillers[] = {
        {flat(got(cv::Rect(first, cv::Size(1, 1))), got.cols), "never arrived"},
        {flat(evidence.picture(cv::Rect(whole_pixel, cv::Size(1, 1))), evidence.input.cols), "never arrived"},
        {evidence.input.reshape(1), "is still the input"}};
    for (const auto& [filler, fate] : fillers) {
        cv::Mat missing = got == filler;
        // Alpha that passes through is right everywhere, and tells nothing.
        for (int x = channels - 1; channels % 2 == 0 && x < got.cols; x += channels) missing.col(x) |= ~wrong.col(x);
        if (const auto part = arrived_part(wrong, missing, channels))
            return fmt::format("{}; the rest {}. Check the launch's range, and that a copy's width is in bytes.", *part,
                               fate);
    }
    return std::nullopt;
}

}  // namespace passlens
