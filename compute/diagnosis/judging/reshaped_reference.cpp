#include "judging/reshaped_reference.hpp"

#include <opencv2/imgproc.hpp>

#include "launch/formula.hpp"
#include "launch/setting_error.hpp"
#include "reference/reference.hpp"

namespace passlens {

cv::Mat reshaped_reference(const KernelJob& kernel, const Control& control) {
    const Project& project = kernel.document.project;
    const std::vector<Formula>& words = project.kernel->reference;
    const Formulas formulas(Shape::of(kernel.input), project.stages);
    const auto number = [&](size_t index, size_t least) {
        return at_setting(SettingKey::reference, "The reference", [&] {
            return static_cast<int>(std::min<size_t>(formulas.count(words[index], least), max_image_side));
        });
    };
    const auto refusal = [](const std::string& reason) {
        return SettingError({{.key = SettingKey::reference}, reason}, "The reference");
    };
    const auto is = [&](std::string_view word, size_t numbers) {
        return words[0] == word && words.size() == numbers + 1;
    };
    const cv::Mat filtered = reference_result(kernel.input, Chain(project.stages), control);

    cv::Mat result;
    if (is("region", 4)) {
        const cv::Rect region(number(1, 0), number(2, 0), number(3, 1), number(4, 1));
        if ((region & cv::Rect({}, filtered.size())) != region)
            throw refusal(fmt::format("its region leaves the {} image.", Shape::of(filtered).text()));
        result = filtered(region).clone();
    } else if (is("enlarged", 1)) {
        const int scale = number(1, 1);
        validate_image_size(int64_t{scale} * filtered.cols, int64_t{scale} * filtered.rows, filtered.channels());
        cv::resize(filtered, result, filtered.size() * scale, 0, 0, cv::INTER_NEAREST_EXACT);
    } else if (is("histogram", 0) && filtered.depth() == CV_8U) {
        cv::calcHist(std::vector{filtered.reshape(1)}, {0}, {}, result, {256}, {0, 256});
        result = result.reshape(1, 1);
    } else {
        throw refusal("write region, X, Y, WIDTH, HEIGHT; or enlarged, SCALE; or, for 8 bits, histogram.");
    }
    return result;
}

}  // namespace passlens
