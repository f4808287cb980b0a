#include "launch/formula.hpp"
#include "projects/project_file.hpp"
#include "support/kernels.hpp"
#include "support/oracle.hpp"

namespace passlens {
namespace {

TEST(Formulas, KnowTheImageAndTheMask) {
    const Formulas formulas({100, 50, 3}, {stage_from("box:5", 4)});
    EXPECT_EQ(formulas.count("round_up(width - 2 * radius, 64) + floor(height / 4) + 2^passes"), 128 + 12 + 16);
    EXPECT_THAT(formulas.options("-D R={radius} -DM={1,2} \"-DS=a b\" -DN={min(3, channels)}"),
                testing::ElementsAre("-DR=2", "-DM={1,2}", "-DS=a b", "-DN=3"));
    EXPECT_THAT(refusal([&] { formulas.count("widht"); }), HasSubstr("mask_width"));
    EXPECT_THAT(refusal([&] { formulas.count("height / 4"); }), HasSubstr("12.5"));
    EXPECT_THAT(refusal([&] { formulas.number("1 / 0"); }), HasSubstr("number"));
}

TEST(KernelTable, EveryKeyIsSavedAndOpensTheSame) {
    const Project project = parse_project(R"toml(format = 1
        [kernel]
        file = "src/k.cu"
        options = "-DR={radius}"
        result = "b"
        waive = [4, 9]
        readback = { region = ["width", 2], host_origin = [1, 2], device_origin = [3, 4], host_pitch = 7, device_pitch = "b_pitch", fill = "image" }
        [kernel.buffers]
        z = { fill = "image", image2d = true, normalized = false, layers = 2, sampler = "sampler(repeat, linear)", upload = { host_pitch = 0 } }
        b = { type = "f32", channels = 2, width = "2 * width", height = 9, pitch = "z_pitch" }
        c = { fill = [1, 0.5, "radius"], count = 3 }
        [[kernel.launch]]
        name = "blur<3>"
        global = ["width", 8]
        local = [1, 8]
        shared = 64
        args = ["z", [1, "height"], [2], 1e-3, "local(4)"]
        repeat = "passes"
        swap = ["z", "b"])toml",
                                          "/p/a.passlens");
    EXPECT_EQ(project.kernel->file, "/p/src/k.cu");
    EXPECT_EQ(project.kernel->buffers[0].name, "z");
    EXPECT_EQ(parse_project(project_text(project, "/p/a.passlens"), "/p/a.passlens"), project);
}

TEST_F(Kernels, MistakesInALaunchAreNamed) {
    const auto refused = [&](const std::string& launch, const std::string& more = "buffers.a = {}",
                             const std::string& file = "k.cl") {
        const std::string source =
            file == "k.cl" ? "kernel void k(global uchar* a, uchar n) {}" : "__global__ void k(char* a, char n) {}";
        return refusal([&] { bind(source, fmt::format("result = 'a'\n{}\nlaunch = [{{ {} }}]", more, launch), file); });
    };
    const std::string good = "name = 'k', global = [8], args = ['a', 1]";
    EXPECT_EQ(refused(good), "accepted");
    EXPECT_THAT(refused("name = 'j', global = [8]"), HasSubstr("It has: k"));
    EXPECT_THAT(refused("name = 'k', global = [8], args = ['a']"), HasSubstr("takes 2: a, n"));
    EXPECT_THAT(refused("name = 'k', global = [8], args = ['b', 1]"),
                HasSubstr("argument 1 (__global uchar * a): There is no buffer \"b\""));
    EXPECT_THAT(refused("name = 'k', global = [8], args = ['a', 256]"), HasSubstr("u8 cannot hold"));
    EXPECT_THAT(refused(good + ", local = [3]"), HasSubstr("no multiple"));
    EXPECT_THAT(refused("name = 'k', global = [2048], local = [2048], args = ['a', 1]", "buffers.a = {}", "k.cu"),
                HasSubstr("limit is 1024"));
    EXPECT_THAT(refused("name = 'k', global = [1e6, 1e6], args = ['a', 1]"), HasSubstr("limit"));
    EXPECT_THAT(refused(good, "buffers.a = { pitch = 8 }"), HasSubstr("counts bytes"));
    EXPECT_THAT(refused(good, "buffers.a = { count = 1e11 }"), HasSubstr("limit"));
    EXPECT_THAT(refused(good, "buffers.a = { fill = 'image', upload = { host_origin = [0, 1] } }"),
                HasSubstr("of the host's"));
    EXPECT_THAT(refused(good, "buffers.a = {}\noptions = '-load evil.so'"), HasSubstr("not allowed"));
}

TEST_F(Kernels, CompilerErrorsKeepTheFileAndLine) {
    EXPECT_THAT(refusal([&] { bind("\nkernel void k(global int* a) {\n  a[0] = GAIN;\n}", ""); }),
                testing::AllOf(HasSubstr("k.cl:3:10: error"), HasSubstr("a[0] = GAIN;"), HasSubstr("-DGAIN=VALUE")));
}

struct Usual {
    const char* file;
    const char* entry;
    const char* source;
};

constexpr Usual usual_kernels[] = {
    {"k.cl", "",
     R"(kernel void k(int rows, int cols, global const float* d_src, int srcStep, global float* d_dst, int dstStep, constant float* filter, int kernelSize) {
        int x = get_global_id(0), y = get_global_id(1); float s = 0;
        for (int t = 0; t < kernelSize * kernelSize; ++t)
            s += filter[t] * d_src[clamp(y + t / kernelSize - kernelSize / 2, 0, rows - 1) * srcStep + clamp(x + t % kernelSize - kernelSize / 2, 0, cols - 1)];
        d_dst[y * dstStep + x] = s; })"},
    {"k.cl", "",
     R"(kernel void k(global uchar* out, global uchar* in, constant int* weights, int divisor, int w, int h, int channels) {
        int x = get_global_id(0) % w, y = get_global_id(0) / w;
        for (int c = 0; c < channels; ++c) { int s = 0;
            for (int t = 0; t < 9; ++t) s += weights[t] * in[(clamp(y + t / 3 - 1, 0, h - 1) * w + clamp(x + t % 3 - 1, 0, w - 1)) * channels + c];
            out[(y * w + x) * channels + c] = rint((double)s / divisor); } })"},
    {"k.cl", "",
     R"(kernel void k(read_only image2d_t input, write_only image2d_t output, sampler_t s, constant float* mask) {
        int2 p = (int2)(get_global_id(0), get_global_id(1)); float4 sum = 0;
        for (int j = -RADIUS; j <= RADIUS; ++j) for (int i = -RADIUS; i <= RADIUS; ++i) sum += *mask++ * read_imagef(input, s, p + (int2)(i, j));
        write_imagef(output, p, sum); })"},
    {"k.cu", "blur<1>", R"(#include <iostream>
        #define BLOCK_SIZE 8
        __constant__ float c_kernel[49];
        template <int R> __global__ void blur(const unsigned char* __restrict__ src, unsigned char* dst, size_t pitch, int2 size) {
            __shared__ float own[BLOCK_SIZE][BLOCK_SIZE];
            int x = blockIdx.x * BLOCK_SIZE + threadIdx.x, y = blockIdx.y * BLOCK_SIZE + threadIdx.y;
            float& s = own[threadIdx.y][threadIdx.x] = 0;
            for (int t = 0; t < 9; ++t) s += c_kernel[t] * src[min(max(y + t / 3 - R, 0), size.y - 1) * pitch + min(max(x + t % 3 - R, 0), size.x - 1)];
            if (x < size.x && y < size.y) dst[y * pitch + x] = __float2int_rn(s);
        }
        int main() { unsigned char* p; cudaMalloc(&p, 9); blur<1><<<1, 1>>>(p, p, 1, {}); std::cout << "done"; })"},
};

TEST_F(Kernels, UsualSignaturesAreGuessedRight) {
    image = noise(37, 23, CV_8UC3);
    stages = {stage_from("[1 2 3; 0 4 1; 2 1 5]/19", 2)};
    for (const Usual& usual : usual_kernels) {
        SCOPED_TRACE(usual.source);
        const GuessedDocument guessed =
            guess_document(document_of(usual.source, "", usual.file), usual.entry, {worker}, {});
        EXPECT_THAT(guessed.unknown, testing::IsEmpty());
        const KernelJob kernel = bind_document(guessed.document, guessed.inspection);
        const Replay replay = check(kernel.job);
        ASSERT_EQ(replay.verdict(), "clean") << replay.unfinished;
        EXPECT_TRUE(same_pixels(kernel.picture_of(replay.output), oracle(kernel.input, stages[0]),
                                kernel.input.depth() == CV_32F ? 1e-6 : 0));
    }
}

}  // namespace
}  // namespace passlens
