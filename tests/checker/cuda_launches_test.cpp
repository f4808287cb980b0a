#include "findings/finding_text.hpp"
#include "handmade.hpp"

namespace passlens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Launches that the small kernels' one shape cannot make: with textures, surfaces and unusual ranges.
class CudaLaunches : public Handmade {
protected:
    /// 4x2 texels in each of 3 layers, which count from 0. Its rows are padded.
    static Allocation counting_image(Sampler sampler = {}) {
        Allocation image{.name = "image",
                         .layout = {Scalar::u8, 1, 4, 6, 8},
                         .contents = Bytes(48, 99),
                         .image = ImageKind::plane,
                         .layers = 3,
                         .sampler = sampler};
        for (size_t index = 0; index < 24; ++index) image.contents[index / 4 * 8 + index % 4] = index;
        return image;
    }

    Replay run_on(const Allocation& image, const std::string& type, const std::string& body) {
        recording = {};
        add_program("k.cu", fmt::format("__global__ void k({} image, int* out) {{\n{} }}", type, body));
        const int out = add_ints("out", 4, {0, 0, 0, 0});
        issue(recording.add(
            Launch{.kernel = "k",
                   .global = {1},
                   .local = {1},
                   .arguments = {{.kind = ParameterKind::texture, .allocation = recording.add(image)}, buffer(out)}}));
        read_back(out);
        return check();
    }

    std::vector<int> values_from(const Allocation& image, const std::string& type, const std::string& body) {
        const Replay replay = run_on(image, type, body);
        EXPECT_THAT(faults_of(replay), IsEmpty());
        return ints_of(replay.output.results.at(0));
    }

    std::string only_report(const Replay& replay) {
        EXPECT_EQ(replay.findings.size(), 1);
        return report_of(replay.findings.at(0), recording.programs[0]);
    }

    std::string refusal_of(const std::string& source, Launch launch) {
        recording = {};
        add_program("k.cu", source);
        launch.kernel = "k";
        issue(recording.add(launch));
        const Replay replay = check();
        EXPECT_THAT(faults_of(replay), testing::Contains("refused-call  k.cu:1"));
        return report_of(replay.findings.at(0), recording.programs[0]);
    }

    static constexpr auto texture = "cudaTextureObject_t", surface = "cudaSurfaceObject_t";
};

TEST_F(CudaLaunches, TexturesHaveLayersAndDepth) {
    EXPECT_THAT(values_from(counting_image(), texture, R"(
        out[0] = tex3D<unsigned char>(image, 1.9f, 1.2f, 1.7f); out[1] = tex3D<uchar1>(image, 9, -1, 9).x;
        out[2] = tex2DLayered<unsigned char>(image, 2, 1, 2); out[3] = tex1DLayered<unsigned char>(image, 3, 1);)"),
                ElementsAre(13, 19, 22, 11));
    Allocation blended = counting_image({Sampler::clamp_to_edge | Sampler::linear_bit});
    blended.normalized = true;
    EXPECT_THAT(values_from(blended, texture, R"(
        out[0] = rintf(255 * tex3D<float>(image, 0.5f, 1, 0.75f)); out[1] = rintf(255 * tex2DLayered<float>(image, 0.5f, 1, 1));)"),
                ElementsAre(4, 10, 0, 0));
}

TEST_F(CudaLaunches, AFetchMustFitItsTexture) {
    const std::string bytes = "out[0] = tex2D<unsigned char>(image, 1, 1);";
    EXPECT_THAT(only_report(run_on(counting_image({Sampler::clamp | Sampler::linear_bit}), texture, bytes)),
                HasSubstr("has a linear filter"));
    EXPECT_THAT(only_report(run_on(counting_image({Sampler::repeat | Sampler::nearest_bit}), texture, bytes)),
                HasSubstr("repeats, but its coordinates count pixels"));
    EXPECT_THAT(only_report(run_on(counting_image(), texture, "out[0] = tex2D<float>(image, 1, 1);")),
                HasSubstr("gives integers, but is read as floats"));
    EXPECT_THAT(values_from(counting_image({Sampler::repeat | Sampler::nearest_bit | Sampler::normalized_bit}), texture,
                            "out[0] = tex2D<unsigned char>(image, 1.3f, -0.1f);"),
                ElementsAre(5, 0, 0, 0));
}

TEST_F(CudaLaunches, SurfacesCountBytesAndHeedTheirBoundaryMode) {
    EXPECT_THAT(values_from(counting_image(), surface, R"(
        out[0] = surf3Dread<uchar2>(image, 2, 1, 1).y; surf2Dread(out + 1, image, 0, 1);
        out[2] = surf2Dread<unsigned char>(image, 4, 5, cudaBoundaryModeClamp);
        out[3] = 50 + surf2Dread<unsigned char>(image, 4, 0, cudaBoundaryModeZero);
        surf1Dwrite(7, image, -4, cudaBoundaryModeZero);)"),
                ElementsAre(15, 0x07060504, 7, 50));
    EXPECT_THAT(only_report(run_on(counting_image(), surface, "surf2Dwrite(char(1), image, 4, 0);")),
                HasSubstr("byte 4 of row 0"));
    EXPECT_THAT(only_report(run_on(counting_image(), surface, "surf2Dwrite(short(1), image, 1, 0);")),
                HasSubstr("Multiply it by 2"));
}

TEST_F(CudaLaunches, OverAGpusLimitsAreRefused) {
    const std::string idle = "__global__ void k() {}";
    EXPECT_THAT(refusal_of(idle, {.global = {1, 1, 65}, .local = {1, 1, 65}}), HasSubstr("blockDim.z is 65"));
    EXPECT_THAT(refusal_of(idle, {.global = {1, 65536}, .local = {1, 1}}), HasSubstr("gridDim.y is 65536"));
    EXPECT_THAT(refusal_of(idle, {.global = {1}, .shared_bytes = 65537}), HasSubstr("sm_75 is 65536"));
    EXPECT_THAT(refusal_of("struct Big { int v[8192]; }; __global__ void k(Big) {}",
                           {.global = {1}, .arguments = {{.value = Bytes(32768)}}}),
                HasSubstr("take 32768 bytes"));
    EXPECT_THAT(refusal_of("#include <cooperative_groups.h>\n#line 1\n"
                           "__global__ void k() { cooperative_groups::this_grid().sync(); }",
                           {.global = {8}, .local = {4}}),
                HasSubstr("cudaLaunchCooperativeKernel"));
}

}  // namespace
}  // namespace passlens
