#include <regex>

#include <gmock/gmock.h>

#include "archive/recording_file.hpp"
#include "findings/finding_text.hpp"
#include "programs/build.hpp"
#include "programs/cuda_build.hpp"
#include "programs/record.hpp"
#include "programs/verdict.hpp"
#include "support/sanitized.hpp"
#include "system/user_program.hpp"

namespace passlens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CudaProgram : public testing::Test {
protected:
    void SetUp() override {
        if (is_sanitized) GTEST_SKIP();
    }

    /// In the folder, with the built passlens first on the PATH. Gives both of its streams.
    std::string shell(const std::string& script) const {
        const std::string whole = fmt::format("cd \"$0\"; PATH=\"$1:$PATH\"; (set -e; {}) >output 2>&1", script);
        const Ending ending = run_user_program({{"sh", "-c", whole, folder.path(), PASSLENS_PROGRAMS}}, {});
        std::string output = read_file(folder.path() / "output", "output", max_text_bytes);
        EXPECT_EQ(ending.exit_status, 0) << output;
        return output;
    }

    fs::path built(const std::string& text) const {
        write_file(folder.path() / "small.cu", text);
        return build_program({folder.path() / "small.cu"}, {}, folder.path(), {});
    }

    /// By way of a file, as a teacher gets it.
    ProgramCheck check(const std::vector<std::string>& words) {
        save_recording(record_program({.words = words}, worker, {}), folder.path() / "run.recording");
        return check_program(load_recording(folder.path() / "run.recording"), {}, worker, {});
    }

    static std::vector<std::string> faults_of(const ProgramCheck& checked) {
        std::vector<std::string> all;
        for (const Finding& finding : checked.replays.at(0).findings)
            if (finding.is_fault()) all.push_back(fmt::format("{} at {}", name_of(finding.kind), finding.place.line));
        return all;
    }

    /// Each scene has the faults that are marked for it, and the mended program has none.
    void expect_marked_faults(const std::string& program, const fs::path& source, size_t scene_count) {
        std::map<std::string, std::vector<std::string>> scenes;
        std::istringstream lines(read_file(source, "source", max_text_bytes));
        const std::regex mark(R"(  // (?:(\w+): )?([a-z-]+)$)");
        int number = 0;
        for (std::string line; std::getline(lines, line);) {
            ++number;
            if (std::smatch found; std::regex_search(line, found, mark))
                scenes[found[1].matched ? found.str(1) : "usual"].push_back(
                    fmt::format("{} at {}", found.str(2), number));
        }
        ASSERT_EQ(scenes.size(), scene_count);
        for (const auto& [scene, wanted] : scenes)
            EXPECT_THAT(faults_of(check({program, scene})), testing::UnorderedElementsAreArray(wanted)) << scene;
        const ProgramCheck mended = check({program, "mended"});
        EXPECT_THAT(faults_of(mended), ElementsAre());
        EXPECT_EQ(mended.verdict(), "clean");
    }

    const fs::path cases = PASSLENS_SOURCES "/tests/cases/cuda_programs";
    TemporaryFolder folder;
    ReplayWorker worker;
};

TEST_F(CudaProgram, EachMistakeIsOneFaultAtItsLineAndNoneOnceMended) {
    const std::string program = build_program({cases / "mistakes.cu"}, {}, folder.path(), {});
    expect_marked_faults(program, cases / "mistakes.cu", 4);
    EXPECT_THAT(shell(program + " assert"),
                testing::EndsWith("thread: [0,0,0] Assertion `holds` failed.\ncudaErrorAssert\n"));
    EXPECT_EQ(shell(program + " shallow"), "cudaErrorIllegalAddress\n");
}

TEST_F(CudaProgram, SharedMemoryIsFollowedByteByByte) {
    const fs::path source = cases / "shared_memory.cu";
    const std::string program = build_program({source}, {}, folder.path(), {});
    expect_marked_faults(program, source, 1);
    EXPECT_EQ(shell(program + " usual"), "");
}

TEST_F(CudaProgram, ARoundTripIsANoteUnlessTheHostChangesTheBytes) {
    const std::string program = built(R"(__global__ void count(int* to) { to[threadIdx.x] = threadIdx.x; }
        int main(int words, char**) {
            int *on_device, values[100];
            cudaMalloc(&on_device, sizeof values);
            count<<<1, 100>>>(on_device);
            cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost);
            values[99] += words - 1;
            cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice);
        })");
    const ProgramCheck checked = check({program});
    EXPECT_EQ(checked.summary(), "Clean: no fault and 1 note in 1 launch.");
    EXPECT_EQ(name_of(checked.replays.at(0).findings.at(0).kind), "needless-copy");
    EXPECT_EQ(checked.replays.at(0).findings.at(0).place.line, 8);
    EXPECT_EQ(check({program, "changed"}).summary(), "Clean: no fault in 1 launch.");
}

TEST_F(CudaProgram, OrderThatIsTakenOnTrustIsRemarkedOn) {
    const ProgramCheck checked = check({built(R"(#include <thread>
        __global__ void nothing() {}
        int main() {
            nothing<<<1, 1>>>();
            std::thread([] { cudaLaunchHostFunc(0, [](void*) {}, nullptr); }).join();
        })")});
    EXPECT_THAT(checked.remarks, ElementsAre(HasSubstr("host function"), HasSubstr("threads")));
}

TEST_F(CudaProgram, MakeBuildsOneThatRunsAloneAndIsClean) {
    shell(fmt::format("make -f '{}' NVCC='passlens build'", (cases / "Makefile").string()));
    EXPECT_EQ(shell("./features"), "launched\nblock 1 saw 2\nall right\n");
    const ProgramCheck checked = check({folder.path() / "features"});
    EXPECT_THAT(faults_of(checked), ElementsAre());
    EXPECT_THAT(checked.gaps, ElementsAre());
    EXPECT_EQ(checked.launches, 12);
}

TEST_F(CudaProgram, RelocatableDeviceCodeUsesOtherFiles) {
    write_file(folder.path() / "main.cu", R"(extern __device__ int calls;
        __device__ int weighed(const int* from, int at);
        static __device__ int own() { return 100; }
        __global__ void sum(int* at, int last) { at[0] = weighed(at, last) + own() + calls; }
        void set_weight(int weight);
        int main(int words, char**) {
            int *on_device, values[] = {0, 16};
            cudaMalloc(&on_device, sizeof values);
            cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice);
            set_weight(3);
            for (int turn = 0; turn < 2; ++turn) sum<<<1, 1>>>(on_device, words);
            cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost);
            printf("%d\n", values[0]);
        })");
    write_file(folder.path() / "weights.cu", R"(static __constant__ int weight;
        __device__ int calls = 20;
        __device__ int root(int value);
        static __device__ int own() { return 1000; }
        __device__ int weighed(const int* from, int at) { return ++calls, weight * root(from[at]) + own(); }
        void set_weight(int value) { cudaMemcpyToSymbol(weight, &value, sizeof value); })");
    write_file(folder.path() / "roots.cu", "__device__ int root(int value) { return sqrtf(value); }");
    EXPECT_EQ(
        shell("passlens build -dc main.cu weights.cu; passlens build -rdc=true roots.cu main.o weights.o; ./a.out"),
        fmt::format("{}\n", 3 * 4 + 1000 + 100 + 22));
    EXPECT_EQ(check({folder.path() / "a.out"}).verdict(), "clean");
    EXPECT_THAT(faults_of(check({folder.path() / "a.out", "too far"})), ElementsAre("out-of-bounds at 5"));

    write_file(folder.path() / "roots.cu",
               "static __constant__ int weight;\n__device__ int root(int) { return weight; }");
    EXPECT_THAT(shell("passlens build -rdc=true roots.cu main.o weights.o; ./a.out"),
                HasSubstr("each have a device variable \"weight\""));
}

TEST_F(CudaProgram, BuffersHaveTheNamesOfTheirVariables) {
    const ProgramRun run = record_program({.words = {built(R"(int main() {
        struct { int *rows, **more = &rows; } image; float* plain;
        cudaMalloc(&plain, 4), cudaMalloc((void **) &(image.rows), 4), cudaMalloc(reinterpret_cast<void**>(image.more), 4);
        (void)::cudaMalloc(&plain, 4);
    })")}},
                                          worker, {});
    std::vector<std::string> names;
    for (const Allocation& allocation : run.processes.at(0).allocations) names.push_back(allocation.name);
    EXPECT_THAT(names, ElementsAre("plain", "image.rows", "image.more", "plain (2)"));
}

TEST_F(CudaProgram, WhatWeLackIsNamed) {
    const std::pair<const char*, const char*> lacks[] = {{"#include <thrust/sort.h>", "Thrust"},
                                                         {"#include <cublas_v2.h>\ncublasHandle_t handle;", "cuBLAS"},
                                                         {"#include <cuda.h>\nint main() { cuInit(0); }", "driver API"},
                                                         {"cudaGraph_t graph;", "graphs"}};
    for (const auto& lack : lacks)
        EXPECT_THAT([&] { built(lack.first); }, testing::ThrowsMessage<Incomplete>(HasSubstr(lack.second)));
    EXPECT_THAT([&] { built("int main() { return typo; }"); },
                testing::ThrowsMessage<InputError>(HasSubstr("small.cu:1:21")));
    const ProgramCheck checked = check({built("__global__ void k() { malloc(1); }\nint main() { k<<<1, 1>>>(); }")});
    EXPECT_EQ(checked.verdict(), "incomplete");
    EXPECT_THAT(checked.gaps, testing::Contains(HasSubstr("malloc in device code")));
}

TEST_F(CudaProgram, OurOwnExportIsCleanAndMatchesTheReference) {
    const std::string output = shell(R"(
        passlens run --image sample:chart:200x120 --mask identity -o in.png
        passlens export --image in.png --mask gaussian:1 --passes 2 --to cuda -o .
        passlens record -o run.recording filter.cu main.cpp --options "-std=c++20 -I/usr/include/opencv4 -lopencv_core -lopencv_imgproc -lopencv_imgcodecs" -- in.png out.png
        passlens check run.recording
        passlens diff run.recording --mask gaussian:1 --passes 2
        passlens diff --image in.png --mask gaussian:1 --passes 2 --result out.png)");
    EXPECT_THAT(output, HasSubstr("200x120 RGB u8, from"));
    EXPECT_THAT(output, HasSubstr("Clean: no fault in 4 launches."));
}

TEST(NvccCommands, AreReadAsNvccReadsThem) {
    const NvccCommand command = NvccCommand::of({"-dc",
                                                 "-x",
                                                 "cu",
                                                 "a.cpp",
                                                 "--include-path=/one,/two",
                                                 "-D",
                                                 "N=2",
                                                 "-arch",
                                                 "sm_80",
                                                 "-lineinfo",
                                                 "-lcublas",
                                                 "-l",
                                                 "png",
                                                 "-Xcompiler=-Wall,-fopenmp",
                                                 "-Xptxas",
                                                 "-v",
                                                 "-ftz=true",
                                                 "--Werror",
                                                 "all-warnings",
                                                 "-oa.o"});
    EXPECT_EQ(command.goal, NvccCommand::Goal::objects);
    EXPECT_TRUE(command.is_cuda("a.cpp"));
    EXPECT_EQ(command.output, "a.o");
    EXPECT_EQ(command.device.architecture, 800);
    EXPECT_THAT(command.for_preprocessor, ElementsAre("-I/one", "-I/two", "-DN=2"));
    EXPECT_THAT(command.for_host, ElementsAre("-fopenmp"));
    EXPECT_THAT(command.for_linker, ElementsAre("-lpng", "-fopenmp"));
    EXPECT_THROW(NvccCommand::of({"a.cu", "-ptx"}), InputError);
    EXPECT_THROW(NvccCommand::of({"a.cu", "-o"}), InputError);
}

}  // namespace
}  // namespace passlens
