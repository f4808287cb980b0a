#include "checker/small_kernel.hpp"
#include "host_code/host_code.hpp"
#include "support/kernels.hpp"
#include "support/program.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

using testing::HasSubstr;

class CudaGuesses : public Kernels {
protected:
    /// The body has x and y.
    KernelJob guessed(const std::string& head, const std::string& body) {
        const std::string source = fmt::format(
            "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n__global__ void {}, int w, int h) "
            "{{\n"
            "int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;\n{} }}",
            head, body);
        const GuessedDocument guess = guess_document(document_of(source, "", "k.cu"), "", {worker}, {});
        return bind_document(guess.document, guess.inspection);
    }

    void expect_copy(const KernelJob& kernel) {
        const Replay replay = check(kernel.job);
        EXPECT_THAT(kinds_of(replay), testing::IsEmpty());
        ASSERT_EQ(replay.unfinished, "");
        EXPECT_TRUE(same_pixels(kernel.picture_of(replay.output), kernel.input, 0));
    }

    static constexpr auto on_surfaces = "k(cudaSurfaceObject_t a, cudaSurfaceObject_t b";
    static constexpr auto surface_copy =
        "if (x < w && y < h) surf2Dwrite(surf2Dread<unsigned char>(a, x, y), b, x, y);";
};

TEST_F(CudaGuesses, KeepWithinLaunchBounds) {
    const KernelJob kernel = guessed("__launch_bounds__(96) k(const unsigned char* in, unsigned char* out",
                                     "if (x < w && y < h) out[y * w + x] = in[y * w + x];");
    EXPECT_THAT(kernel.job.launches.at(0).local, testing::ElementsAre(16, 4));
    expect_copy(kernel);
}

TEST_F(CudaGuesses, KeepACooperativeGridResident) {
    image = noise(3, 700, CV_8U);
    const KernelJob kernel = guessed("k(const unsigned char* in, unsigned char* out", R"(
        cg::this_grid().sync();
        for (int i = cg::this_grid().thread_rank(); i < w * h; i += cg::this_grid().size()) out[i] = in[i];)");
    EXPECT_THAT(kernel.job.launches.at(0).global, testing::Each(testing::Le(512)));
    expect_copy(kernel);
}

TEST_F(CudaGuesses, GiveATextureWhatItsFetchesAskFor) {
    expect_copy(guessed("k(cudaTextureObject_t in, unsigned char* out",
                        "if (x < w && y < h) out[y * w + x] = rintf(255 * tex2D<float>(in, x, y));"));
    expect_copy(guessed("k(cudaTextureObject_t in, float* out",
                        "if (x < w && y < h) out[y * w + x] = tex2D<unsigned char>(in, x, y) * (1.0f / 255);"));
}

TEST_F(CudaGuesses, TellWhichSurfaceIsWritten) {
    expect_copy(guessed(on_surfaces, surface_copy));
}

TEST_F(CudaGuesses, TakeOnlyHarmlessOptionsOfNvcc) {
    const auto bound = [&](const std::string& options) {
        return bind("__global__ void k(int* a) { *a = __CUDA_ARCH__; }",
                    fmt::format("options = '{}'\nresult = 'a'\nbuffers.a = {{ type = 'i32', count = 1 }}\n"
                                "launch = [{{ name = 'k', global = [1], args = ['a'] }}]",
                                options),
                    "k.cu");
    };
    EXPECT_THAT(values_of<int>(check(bound("-arch sm_90a -O2 -Xcompiler -fplugin=none.so").job).output),
                testing::ElementsAre(900));
    for (const char* options : {"-load none.so", "--run", "-o out", "-arch=volta", "-std=c99", "-arch"})
        EXPECT_THROW(bound(options), InputError) << options;
}

class AgainstNvcc : public CudaGuesses {
protected:
    void SetUp() override {
        if (run_program({"sh", "-c", "command -v nvcc"}).status != 0) GTEST_SKIP() << "There is no nvcc.";
    }

    Ran nvcc(const std::string& source, const std::vector<std::string>& options = {}) {
        Words words{"nvcc", "-ptx", scratch.write("k.cu", source), "-o", scratch / "k.ptx"};
        words.insert(words.end(), options.begin(), options.end());
        return run_program(words);
    }

    /// Asks nvcc only about what the replay refuses, which keeps it quick.
    void expect_no_stricter(const Source& source) {
        try {
            if (worker.inspect(source, {}, {}).compiled()) return;
        } catch (const Incomplete& error) {
            EXPECT_THAT(error.what(), HasSubstr("does not support"));
            return;
        }
        EXPECT_NE(nvcc(source.text, source.options).status, 0) << source.text;
    }
};

TEST_F(AgainstNvcc, WhatItAcceptsAmongTheTestsKernelsCompiles) {
    for (const auto& [name, kernel] : small_kernels())
        if (kernel["cuda"].value_or(false) && kernel["refused"])  // SmallKernel compiles the others.
            expect_no_stricter({"k.cu", text_of_kernel(kernel), CaseFile::list<std::string>(kernel["options"])});
    for (const char* folder : {"/tests", "/resources/lessons"})
        for (const auto& file : fs::recursive_directory_iterator(PASSLENS_SOURCES + std::string(folder)))
            if (file.path().extension() == ".cu")
                expect_no_stricter({file.path(), read_text_file(file.path(), "kernel")});
}

TEST_F(AgainstNvcc, TheSelfCheckingKernelsAreRealCuda) {
    std::string source;
    for (const auto& file : fs::directory_iterator(PASSLENS_SOURCES "/tests/cases/cuda"))
        source +=
            fmt::format("#define k {}\n#include \"{}\"\n#undef k\n", file.path().stem().string(), file.path().string());
    const Ran ran = nvcc(source, {"-arch=sm_80"});
    EXPECT_EQ(ran.status, 0) << ran.err;
}

TEST_F(AgainstNvcc, HostCodeForSurfacesVolumesAndGridsCompiles) {
    const KernelJob kernel = guessed("k(cudaTextureObject_t in, cudaSurfaceObject_t out", R"(
        if (x < w && y < h) surf2DLayeredwrite(tex3D<unsigned char>(in, x, y, 0), out, x, y, 0);
        cg::this_grid().sync();)");
    const std::string code = host_code(kernel.job, *kernel.document.project.kernel, kernel.inspection);
    EXPECT_THAT(code, testing::AllOf(HasSubstr("cudaCreateSurfaceObject"), HasSubstr("Cooperative")));
    const Ran ran = nvcc(kernel.job.source.text + "\n" + code);
    EXPECT_EQ(ran.status, 0) << ran.err << code;
}

}  // namespace
}  // namespace passlens
