// What OpenCL C leaves undefined about images and samplers.
#include "findings/finding_text.hpp"
#include "handmade.hpp"

namespace passlens {
namespace {

using testing::HasSubstr;

class OpenClImages : public Handmade {
protected:
    /// The reports on one work-item that runs `body`. Its image `a` is 4x4, or two layers of 4x2, and holds zeros.
    std::string reports_on(const std::string& parameter, const std::string& body, Scalar type,
                           bool normalized = false) {
        recording = {};
        add_program(
            "k.cl",
            fmt::format(
                "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k({} a, global int* out) {{\n{};\n}}",
                parameter, body));
        recording.programs[0].options = {"-cl-std=CL2.0"};
        const bool is_array = parameter.ends_with("array_t");
        const Layout layout{.type = type, .channels = 1, .width = 4, .height = 4, .pitch = 4 * size_of(type)};
        const int image = recording.add({.name = "a",
                                         .layout = layout,
                                         .contents = Bytes(layout.bytes()),
                                         .image = is_array ? ImageKind::plane_array : ImageKind::plane,
                                         .layers = is_array ? 2U : 1U,
                                         .normalized = normalized});
        const int out = add_ints("out", 1, {0});
        issue(recording.add(Launch{.kernel = "k",
                                   .global = {1},
                                   .arguments = {{.kind = ParameterKind::image, .allocation = image}, buffer(out)}}));
        read_back(out);
        const Replay replay = check();
        std::string reports = replay.unfinished;
        for (const Finding& finding : replay.findings) reports += report_of(finding, recording.programs[0]);
        if (replay.unfinished.empty()) result = ints_of(replay.output.results.at(0))[0];
        return reports;
    }

    std::string sampled(const std::string& sampler, const std::string& at, bool as_integers = false) {
        return reports_on("read_only image2d_t",
                          fmt::format("const sampler_t s = {}; *out = read_image{}(a, s, {}).x", sampler,
                                      as_integers ? "ui" : "f", at),
                          Scalar::u8, !as_integers);
    }

    int result = 0;
};

TEST_F(OpenClImages, EachTypeHasItsOwnFunctions) {
    const std::tuple<Scalar, bool, std::string> images[] = {{Scalar::u8, true, "f"},   {Scalar::i16, true, "f"},
                                                            {Scalar::f16, false, "f"}, {Scalar::f32, false, "f"},
                                                            {Scalar::u8, false, "ui"}, {Scalar::i32, false, "i"}};
    for (const auto& [type, normalized, right] : images)
        for (const std::string suffix : {"f", "h", "i", "ui"}) {
            const std::string reports = reports_on(
                "read_write image2d_t", fmt::format("write_image{0}(a, (int2)1, read_image{0}(a, (int2)0))", suffix),
                type, normalized);
            if (suffix == right || (suffix == "h" && right == "f"))
                EXPECT_EQ(reports, "");
            else
                EXPECT_THAT(reports, testing::AllOf(HasSubstr("needs read_image" + right + "."),
                                                    HasSubstr("needs write_image" + right + ".")));
        }
}

TEST_F(OpenClImages, SamplersMustSuitTheCoordinatesAndTheType) {
    EXPECT_EQ(sampled("CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST", "(int2)-1"), "");
    EXPECT_EQ(sampled("CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR", "(float2)-1"), "");
    EXPECT_EQ(sampled("CLK_ADDRESS_REPEAT | CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_NEAREST", "(float2)7", true), "");
    EXPECT_THAT(sampled("CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST", "(float2)1"), HasSubstr("sampler that repeats"));
    EXPECT_THAT(sampled("CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST", "(int2)1"),
                HasSubstr("sampler that repeats"));
    EXPECT_THAT(sampled("CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR", "(int2)1"),
                HasSubstr("sampler with CLK_FILTER_LINEAR"));
    EXPECT_THAT(sampled("CLK_ADDRESS_REPEAT | CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_NEAREST", "(int2)1"),
                HasSubstr("sampler with CLK_NORMALIZED_COORDS_TRUE"));
    EXPECT_THAT(sampled("CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR", "(float2)1", true),
                HasSubstr("need CLK_FILTER_NEAREST"));
    EXPECT_THAT(sampled("CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST", "(float2)(1, INFINITY)"),
                HasSubstr("infinite or NaN"));
}

TEST_F(OpenClImages, OnlyASamplerClampsTheLayer) {
    EXPECT_EQ(reports_on("read_only image2d_array_t",
                         "const sampler_t s = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;"
                         "*out = read_imagef(a, s, (int4)(0, 0, 2, 0)).x",
                         Scalar::f32),
              "");
    EXPECT_THAT(reports_on("read_only image2d_array_t", "*out = read_imagef(a, (int4)(0, 0, 2, 0)).x", Scalar::f32),
                HasSubstr("Out of bounds"));
}

TEST_F(OpenClImages, AWorkItemSeesItsOwnWriteOnlyAfterAnImageFence) {
    const auto with = [&](const std::string& between) {
        return reports_on("read_write image2d_t",
                          "write_imagei(a, (int2)1, (int4)7);" + between + "; *out = read_imagei(a, (int2)1).x",
                          Scalar::i32);
    };
    EXPECT_THAT(with(""), HasSubstr("no image fence between"));
    EXPECT_THAT(with("barrier(CLK_GLOBAL_MEM_FENCE)"), HasSubstr("no image fence between"));
    EXPECT_EQ(with("work_group_barrier(CLK_IMAGE_MEM_FENCE)"), "");
    EXPECT_EQ(with("atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item)"), "");
    EXPECT_EQ(result, 7);
}

TEST_F(OpenClImages, WhatIsLeftOutIsNamed) {
    EXPECT_THAT(
        reports_on("read_only image2d_t",
                   "const sampler_t s = CLK_FILTER_NEAREST; *out = read_imagef(a, s, (float2)0, 1.0f).x", Scalar::f32),
        HasSubstr("does not support mipmap images"));
    for (const auto& parameter : {std::pair{"image2d_depth_t", "depth images"},
                                  {"image2d_msaa_t", "msaa"},
                                  {"pipe int", "pipes"},
                                  {"queue_t", "enqueue"}})
        EXPECT_THAT(reports_on(parameter.first, "", Scalar::f32), HasSubstr(parameter.second));
}

}  // namespace
}  // namespace passlens
