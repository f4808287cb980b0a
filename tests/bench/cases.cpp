#include "cases.hpp"

#include <random>

#include <opencv2/imgproc.hpp>

#include "filter/samples.hpp"

namespace passlens {
namespace {

cv::Mat_<double> weights_of(MaskKind kind, int size, cv::RNG& random) {
    const auto drawn = [&](int rows, int columns, int least, int end) {
        cv::Mat_<int> numbers(rows, columns);
        random.fill(numbers, cv::RNG::UNIFORM, least, end);
        return cv::Mat_<double>(numbers);
    };
    const auto bell = [&](double sigma) {
        const cv::Mat line = cv::getGaussianKernel(size, sigma, CV_64F);
        return cv::Mat_<double>(line * line.t());
    };
    cv::Mat_<double> weights = drawn(size, size, 1, 5);
    if (kind == MaskKind::box) return cv::Mat_<double>::ones(size, size);
    if (kind == MaskKind::gaussian) return bell(size / 6.0);
    if (kind == MaskKind::low_rank) return 1.5 * bell(size / 10.0) - 0.5 * bell(size / 6.0);
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x) {
            if (kind == MaskKind::symmetric)
                weights(y, x) = weights(std::min(y, size - 1 - y), std::min(x, size - 1 - x));
            if (kind == MaskKind::sparse && x != y && random.uniform(0, size) != 0) weights(y, x) = 0;
        }
    return weights;
}

/// Deals each of its cards equally often.
template <typename Card>
class Deck {
public:
    Deck(std::vector<Card> cards, uint64_t seed) : cards_(std::move(cards)), random_(seed) {}
    Card next() {
        if (dealt_ % cards_.size() == 0) std::ranges::shuffle(cards_, random_);
        return cards_[dealt_++ % cards_.size()];
    }

private:
    std::vector<Card> cards_;
    std::mt19937_64 random_;
    size_t dealt_ = 0;
};

}  // namespace

std::string SpeedCase::name() const {
    return fmt::format("{0} {1}x{1} | {2} | {3} | {4}", name_of(kind), stage.mask.width, shape.text(),
                       name_of(stage.border), stage.passes);
}

cv::Mat SpeedCase::image() const {
    static const cv::Mat chart = sample_image("chart", {960, 540});
    cv::Mat picture;
    cv::resize(chart, picture, {shape.width, shape.height});
    picture = picture * 0.8 + sample_image("noise", picture.size()) * 0.2;
    return converted(picture,
                     shape.channels == 1   ? Channels::gray
                     : shape.channels == 3 ? Channels::rgb
                                           : Channels::rgba,
                     depth_name(shape.depth));
}

std::vector<SpeedCase> speed_cases(uint64_t seed, bool for_gpu) {
    using enum Border;
    cv::RNG random(seed);
    Deck<cv::Size> sizes({{1920, 1080}, {1920, 1080}, {1279, 853}, {2561, 1441}, {3840, 2160}, {1024, 1024}}, seed);
    Deck<int> types({CV_8UC1, CV_8UC3, CV_8UC3, CV_8UC4, CV_16UC1, CV_16UC3, CV_32FC1, CV_32FC1, CV_32FC3, CV_32FC4},
                    seed + 1);
    Deck<Border> borders({replicate, reflect, reflect101, wrap, zero, keep}, seed + 2);
    Deck<int> counts({1, 2, 10, 30, 100}, seed + 3);
    std::vector<SpeedCase> cases;
    const auto add = [&](MaskKind kind, int size, cv::Size image, int type) {
        const cv::Mat_<double> weights = weights_of(kind, size, random);
        const Shape shape{image.width, image.height, CV_MAT_CN(type), CV_MAT_DEPTH(type)};
        // Every pass is checked in doubles, which must not take all day.
        const double affordable = 2e9 / (1.0 * shape.row_samples() * shape.height * (std::min(size * size, 400) + 30));
        const Stage stage{.mask = {size, size, {weights.begin(), weights.end()}},
                          .divisor = std::nullopt,
                          .border = borders.next(),
                          .alpha = Alpha::filter,
                          .passes = std::clamp(static_cast<int>(affordable), 1, counts.next())};
        cases.push_back({kind, shape, stage});
    };
    for (int kind = 0; kind < std::ssize(Names<MaskKind>::words); ++kind)
        for (const int size : {3, 5, 7, 11, 15, 31, 63, 127}) {
            const cv::Size image = sizes.next();
            add(static_cast<MaskKind>(kind), size, size > 31 && image.width > 1920 ? cv::Size(1920, 1080) : image,
                types.next());
        }
    for (const auto& [kind, size, type] :
         {std::tuple(MaskKind::dense, 3, CV_8UC3), {MaskKind::dense, 7, CV_8UC1}, {MaskKind::gaussian, 5, CV_32FC1}})
        for (const cv::Size& image : {cv::Size(256, 256), cv::Size(7680, 4320)}) add(kind, size, image, type);
    cases.push_back({MaskKind::dense, {1024, 1024, 1, CV_8U}, cases[0].stage});
    cases.back().stage.passes = 100;
    // Ten passes, with the borders that NPP and cuDNN offer.
    for (const int size : for_gpu ? std::vector{3, 5, 7, 15} : std::vector<int>())
        for (const auto& [type, border] : {std::pair(CV_8UC3, replicate), {CV_32FC1, replicate}, {CV_32FC1, zero}}) {
            add(MaskKind::dense, size, {3840, 2160}, type);
            cases.back().stage.border = border;
            cases.back().stage.passes = 10;
        }
    return cases;
}

}  // namespace passlens
