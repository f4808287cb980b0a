#include "filter/bands.hpp"

#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

TEST(Bands, OfOneHeightFilteredAloneMakeUpTheWhole) {
    for_seeds(60, [](uint64_t seed) {
        RandomCase job(seed, CV_8U, true, 50);
        job.stage.passes = 1;
        const int height = cv::RNG(seed + 1).uniform(1, job.image.rows + 1);
        const std::vector<Band> bands = bands_of_height(job.image.rows, job.stage.pass(), height);
        RC_ASSERT(bands.empty() == (height <= 2 * job.stage.pass().reach().y));
        cv::Mat joined;
        for (const Band& band : bands) {
            RC_ASSERT(band.padded.size() == height && band.rows.start == joined.rows);
            joined.push_back(band.own_rows(oracle(band.cut_from(job.image), job.stage)));
        }
        RC_ASSERT(bands.empty() || same_pixels(joined, oracle(job.image, job.stage)));
    });
}

TEST(Bands, APartFilteredAloneHasTheWantedPixelsOfTheWhole) {
    for_seeds(60, [](uint64_t seed) {
        const RandomCase job(seed, CV_8U, true, 50);
        cv::RNG random(seed + 1);
        const cv::Rect all({}, job.image.size());
        const cv::Rect wanted = cv::Rect(random.uniform(0, all.width), random.uniform(0, all.height), 5, 4) & all;
        const cv::Rect part = part_around(wanted, job.stage.pass().reach() * job.stage.passes,
                                          job.stage.border == Border::wrap, all.size());
        RC_ASSERT(same_pixels(oracle(job.image(part).clone(), job.stage)(wanted - part.tl()),
                              oracle(job.image, job.stage)(wanted)));
    });
}

TEST(Bands, APartTakesAllOfAnAxisOnlyWhereItWraps) {
    EXPECT_EQ(part_around({1, 20, 5, 5}, {2, 3}, false, {100, 80}), cv::Rect(0, 17, 8, 11));
    EXPECT_EQ(part_around({1, 20, 5, 5}, {2, 3}, true, {100, 80}), cv::Rect(0, 17, 100, 11));
}

}  // namespace
}  // namespace passlens
