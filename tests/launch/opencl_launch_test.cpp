// Launches that depend on OpenCL C's version, or on how a kernel uses its images.
#include "support/kernels.hpp"

namespace passlens {
namespace {

TEST_F(Kernels, OnlyOpenClTwoTakesARangeThatItsGroupsDoNotDivide) {
    const auto job_with = [&](const std::string& options) {
        return bind("kernel void k(global int* a) { a[get_global_id(0)] = get_local_size(0); }",
                    fmt::format("result = 'a'\noptions = '{}'\nbuffers.a = {{ type = 'i32', count = 5 }}\n"
                                "launch = [{{ name = 'k', global = [5], local = [3], args = ['a'] }}]",
                                options))
            .job;
    };
    EXPECT_THAT(values_of<int>(check(job_with("-cl-std=CL2.0")).output), testing::ElementsAre(3, 3, 3, 2, 2));
    for (const char* options : {"-cl-std=CL1.2", "-cl-std=CL3.0 -cl-uniform-work-group-size"})
        EXPECT_THAT([&] { job_with(options); }, testing::ThrowsMessage<InputError>(HasSubstr("no multiple")));
}

TEST_F(Kernels, GuessedImagesSuitTheFunctionsThatUseThem) {
    image = noise(9, 7, CV_8UC4);
    const auto kernel_that = [](const std::string& name, const std::string& copies) {
        return fmt::format(
            "kernel void {}(read_only image2d_t in, write_only image2d_t out) {{\n"
            "int2 p = (int2)(get_global_id(0), get_global_id(1)); {}; }}\n",
            name, copies);
    };
    const std::string other = kernel_that("other", "write_imageui(out, p, read_imageui(in, p))");
    for (const char* copies : {"write_imagef(out, p, read_imagef(in, p))", "write_imageh(out, p, read_imageh(in, p))",
                               "write_imagei(out, p, read_imagei(in, p))",
                               "write_imageui(out, p, convert_uint4_rte(read_imagef(in, p) * 255))",
                               "write_imagef(out, p, convert_float4(read_imageui(in, p)) / 255)"}) {
        SCOPED_TRACE(copies);
        const GuessedDocument guessed =
            guess_document(document_of(other + kernel_that("k", copies), ""), "k", {worker}, {});
        const KernelJob kernel = bind_document(guessed.document, guessed.inspection);
        const Replay replay = check(kernel.job);
        ASSERT_EQ(replay.verdict(), "clean") << replay.unfinished;
        EXPECT_TRUE(same_pixels(kernel.picture_of(replay.output), image));
    }
}

}  // namespace
}  // namespace passlens
