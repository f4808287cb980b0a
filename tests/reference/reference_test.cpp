#include "reference/reference.hpp"

#include "filter/bands.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

TEST(Reference, BordersByHand) {
    const cv::Mat row = (cv::Mat_<uchar>(1, 3) << 10, 20, 30);
    const auto shifted = [&](Border border) -> std::vector<uchar> {
        return reference_pass(row, stage_from("1 0 0 0 0", 1, border).pass());
    };
    using testing::ElementsAre;
    EXPECT_THAT(shifted(Border::replicate), ElementsAre(10, 10, 10));
    EXPECT_THAT(shifted(Border::reflect), ElementsAre(20, 10, 10));
    EXPECT_THAT(shifted(Border::reflect101), ElementsAre(30, 20, 10));
    EXPECT_THAT(shifted(Border::wrap), ElementsAre(20, 30, 10));
    EXPECT_THAT(shifted(Border::zero), ElementsAre(0, 0, 10));
    EXPECT_THAT(shifted(Border::keep), ElementsAre(10, 20, 30));
}

TEST(Reference, RoundsHalfToEvenAndSaturates) {
    const cv::Mat row = (cv::Mat_<uchar>(1, 4) << 1, 3, 5, 0);
    EXPECT_TRUE(same_pixels(reference_pass(row, stage_from("[1]/2").pass()), (cv::Mat_<uchar>(1, 4) << 0, 2, 2, 0)));
    EXPECT_TRUE(
        same_pixels(reference_pass(row, stage_from("1e20").pass()), (cv::Mat_<uchar>(1, 4) << 255, 255, 255, 0)));
}

TEST(Reference, EqualsTheOracle) {
    for_seeds(150, [](uint64_t seed) {
        const int depth = std::array{CV_8U, CV_16U, CV_32F}[seed % 3];
        const RandomCase job(seed, depth, depth != CV_32F);
        const cv::Mat wanted = oracle(job.image, job.stage);
        RC_LOG() << job.text();
        RC_ASSERT(same_pixels(reference_result(job.image, Chain({job.stage})), wanted,
                              depth == CV_32F ? 1e-5 * cv::norm(wanted, cv::NORM_INF) : 0));
    });
}

TEST(Reference, LargeMasksKeepTiesExact) {
    Stage stage{.mask = Mask().resized(21, 21), .divisor = 2};
    const cv::Mat image = noise(60, 40, CV_8UC1);
    EXPECT_TRUE(same_pixels(reference_pass(image, stage.pass()), oracle(image, stage)));
}

TEST(Reference, NanSpreadsOnlyAsFarAsTheMask) {
    cv::Mat image = noise(80, 60, CV_32F);
    image.at<float>(30, 40) = NAN;
    const cv::Mat result = reference_pass(image, stage_from("box:17").pass());
    EXPECT_EQ(cv::countNonZero(result >= 0), 80 * 60 - 17 * 17);
}

TEST(Reference, BandsFilteredAloneMakeUpTheWhole) {
    for_seeds(60, [](uint64_t seed) {
        const RandomCase job(seed, CV_8U, true, 200);
        Stage stage = job.stage;
        stage.passes = 1;
        const cv::Mat whole = oracle(job.image, stage);
        int rows = 0;
        for (const Band& band : bands_of(job.image, stage.pass(), 1)) {
            RC_ASSERT(same_pixels(band.own_rows(reference_pass(band.cut_from(job.image), stage.pass())),
                                  whole.rowRange(band.rows)));
            rows += band.rows.size();
        }
        RC_ASSERT(rows == whole.rows);
    });
}

}  // namespace
}  // namespace passlens
