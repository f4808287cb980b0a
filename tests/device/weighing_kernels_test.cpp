// The steps around a weighted pass have one shape for CPUs and one for GPUs, and a loop for each number of results.
#include "device/pipeline.hpp"
#include "images/image_writer.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/program.hpp"

namespace passlens {
namespace {

cv::Mat weighed_on(const std::shared_ptr<Device>& device, const ScannedPicture& image, const Stage& stage) {
    Pipeline pipeline(device, image);
    pipeline.set_filter(image.chain({stage}, Strategy::direct), Strategy::direct);
    return pipeline.picture(1);
}

TEST(WeighingKernels, FollowTheOracleAtEveryWidthInBothShapes) {
    DeviceInfo gpu = test_device()->info();
    gpu.limits = {};
    for (const auto& device : {test_device(), std::make_shared<Device>(gpu)})
        for (const int type : {CV_8UC4, CV_16UC2})
            for (const int width : {1, 3, 4, 5, 7, 8, 9, 67})
                for (const char* mask : {"binomial", "sharpen", "gradient"}) {
                    const cv::Mat image = noise(width, 6, type, width);
                    const Stage stage = stage_from(mask, 1, width % 2 == 1 ? Border::keep : Border::zero);
                    for (const Stage& each : {stage, stage_from(mask)})
                        EXPECT_TRUE(same_pixels(weighed_on(device, image, each), oracle(image, each, true), 1))
                            << mask << " on " << Shape::of(image).text() << ", " << name_of(each.border);
                }
}

TEST(WeighingKernels, AGradientOfHugeOrTinyFloatsStaysInRange) {
    const Stage stage = stage_from("gradient");
    for (const double scale : {1e-28, 1e28}) {
        const cv::Mat image = noise(9, 5, CV_32FC2).mul(cv::Mat(5, 9, CV_32FC2, cv::Scalar(scale, 1)));
        cv::Mat got;
        cv::Mat wanted;
        cv::extractChannel(weighed_on(test_device(), image, stage), got, 0);
        cv::extractChannel(oracle(image, stage, true), wanted, 0);
        EXPECT_TRUE(same_pixels(got / scale, wanted / scale, 1e-4)) << scale;
    }
}

TEST(WeighingKernels, OclgrindFindsNoFault) {
    const Scratch scratch;
    write_image(scratch / "in.png", {noise(9, 5, CV_8UC4)});
    const Ran ran = passlens({"diff", scratch / "in.png", "--mask=gradient", "--strategy=direct"},
                             {"oclgrind", "--num-threads", "1", "--data-races", "--check-api"});
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.out, HasSubstr("Oclgrind"));
    EXPECT_EQ(ran.err.substr(0, 2000), "");
}

}  // namespace
}  // namespace passlens
