#include "support/fixtures.hpp"

#include "filter/mask_text.hpp"

namespace passlens {
namespace {

/// Tests, and the programs that they start, leave the user's caches and settings alone.
[[maybe_unused]] const bool isolated = setenv("XDG_CACHE_HOME", PASSLENS_TEST_HOME "/cache", 1) == 0 &&
                                       setenv("XDG_CONFIG_HOME", PASSLENS_TEST_HOME "/config", 1) == 0;

}  // namespace

Scratch::Scratch() {
    std::string pattern = fs::temp_directory_path() / "passlens-test-XXXXXX";
    folder_ = fs::canonical(mkdtemp(pattern.data()));
}

Scratch::~Scratch() {
    fs::remove_all(folder_);
}

std::string Scratch::write(const fs::path& name, std::string_view bytes) const {
    make_folder((folder_ / name).parent_path());
    write_file(folder_ / name, bytes);
    return *this / name;
}

std::vector<std::string> Scratch::names() const {
    std::vector<std::string> found;
    for (const auto& entry : fs::recursive_directory_iterator(folder_))
        found.push_back(entry.path().lexically_relative(folder_));
    std::ranges::sort(found);
    return found;
}

const std::shared_ptr<Device>& test_device() {
    static const auto* device = new std::shared_ptr(std::make_shared<Device>(choose_device("cpu")));
    return *device;
}

Stage stage_from(std::string_view mask, int passes, Border border) {
    Stage stage{.border = border, .passes = passes};
    read_mask(mask).apply_to(stage);
    return stage;
}

cv::Mat noise(int width, int height, int type, uint64_t seed) {
    cv::Mat image(height, width, type);
    cv::RNG(seed).fill(image, cv::RNG::UNIFORM, 0, image.depth() == CV_32F ? 1 : full_scale(image.depth()) + 1);
    return image;
}

std::string refusal(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

testing::AssertionResult same_pixels(const cv::Mat& got, const cv::Mat& wanted, double tolerance) {
    if (got.empty() || Shape::of(got) != Shape::of(wanted))
        return testing::AssertionFailure() << Shape::of(got).text() << ", not " << Shape::of(wanted).text();
    if (identical(got, wanted)) return testing::AssertionSuccess();
    const double error = cv::norm(got, wanted, cv::NORM_INF);
    if (tolerance > 0 && error <= tolerance && cv::checkRange(got)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the largest error is " << error;
}

}  // namespace passlens
