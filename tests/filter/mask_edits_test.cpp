#include "filter/mask_edits.hpp"

#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/property.hpp"

namespace passlens {
namespace {

TEST(MaskEdits, ATurnedMaskFiltersATurnedImageAlike) {
    for_seeds(60, [](uint64_t seed) {
        RandomCase sample(seed, CV_8U, true, 16);
        sample.stage.flip = false;
        const auto commutes = [&](const std::function<void(Stage&)>& edit,
                                  const std::function<void(const cv::Mat&, cv::Mat&)>& turn) {
            Stage edited = sample.stage;
            edit(edited);
            cv::Mat input;
            cv::Mat wanted;
            turn(sample.image, input);
            turn(oracle(sample.image, sample.stage), wanted);
            return identical(oracle(input, edited), wanted);
        };
        RC_ASSERT(
            commutes(rotate, [](const cv::Mat& in, cv::Mat& out) { cv::rotate(in, out, cv::ROTATE_90_CLOCKWISE); }));
        RC_ASSERT(
            commutes([](Stage& stage) { transpose(stage); }, [](const cv::Mat& in, cv::Mat& out) { out = in.t(); }));
        for (const bool upside_down : {false, true})
            RC_ASSERT(commutes([&](Stage& stage) { mirror(stage, upside_down); },
                               [&](const cv::Mat& in, cv::Mat& out) { cv::flip(in, out, upside_down ? 0 : 1); }));
    });
}

TEST(MaskEdits, LocksSetTheMirroredWeights) {
    for (const auto& [lock, wanted] : {std::pair{Symmetry::left_right, "0 0 0; 5 0 5; 0 0 0"},
                                       {Symmetry::eightfold, "0 5 0; 5 0 5; 0 5 0"},
                                       {Symmetry::odd_left_right, "0 0 0; 5 0 -5; 0 0 0"},
                                       {Symmetry::none, "0 0 0; 5 0 0; 0 0 0"}}) {
        Mask mask{3, 3, std::vector<double>(9)};
        set_weight(mask, {0, 1}, 5, lock);
        EXPECT_EQ(mask, stage_from(wanted).mask);
    }
}

TEST(MaskEdits, RoundingKeepsBrightnessAndItsErrorBoundHolds) {
    const cv::Mat image = noise(40, 30, CV_32F);
    for (const char* preset : {"gaussian:1.3", "unsharp", "log", "disc:5"})
        for (const int largest : {15, 255}) {
            const Stage stage = stage_from(preset);
            const Rounding rounded = round_to_integers(stage, largest);
            EXPECT_TRUE(rounded.stage.mask.is_integer());
            EXPECT_LE(cv::norm(rounded.stage.mask.weights, cv::NORM_INF), largest);
            EXPECT_NEAR(rounded.stage.mask.sum() / rounded.stage.pass().divisor,
                        stage.mask.sum() / stage.pass().divisor, 1e-5)
                << preset;
            EXPECT_TRUE(same_pixels(oracle(image, rounded.stage), oracle(image, stage), rounded.worst_error + 1e-6))
                << preset;
        }
}

}  // namespace
}  // namespace passlens
