#include "host_code/host_code.hpp"

#include "projects/project_file.hpp"
#include "support/cases.hpp"
#include "support/kernels.hpp"
#include "support/program.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

constexpr auto host_program_helpers = R"(
#include <fstream>
#include <iterator>
#include <string>
std::string read(const char* path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}
)";

/// Builds one program of many jobs' host code, and holds what each leaves to the replay's result.
class HostCode : public Kernels {
protected:
    HostCode() {
        image = noise(8, 12, CV_8U);
        stages = {stage_from("[1 2 5]/8")};
    }

    static std::string code_of(const KernelJob& kernel) {
        return host_code(kernel.job, *kernel.document.project.kernel, kernel.inspection);
    }

    static std::string case_text(const std::string& name) {
        return read_text_file(PASSLENS_SOURCES "/tests/cases/" + name, "case");
    }

    KernelJob project_at(const std::string& path) {
        Document document = load_document(read_project(PASSLENS_SOURCES "/" + path));
        document.picture = std::make_shared<Picture>(image);
        return bind_document(document, {worker}, {});
    }

    void add_cases(const std::string& table, const std::string& file) {
        const CaseFile cases("host/launches.toml");
        for (const auto& [name, project] : *cases[table].as_table())
            add(std::string(name.str()), bind(case_text("host/" + file), *project.value<std::string>(), file));
    }

    void add(const std::string& name, const KernelJob& kernel) {
        const Job& job = kernel.job;
        const auto bytes_from_file = [&](const std::string& file, const Bytes& bytes) {
            return fmt::format("read(\"{}\")", scratch.write(file, std::string(bytes.begin(), bytes.end())));
        };
        std::string inputs;
        for (const Buffer& buffer : job.buffers)
            if (buffer.upload) inputs += bytes_from_file(name + "-" + buffer.name, buffer.host) + ".data(), ";
        functions += fmt::format("namespace of_{} {{\n{}}}\n", name, code_of(kernel));
        const std::string call =
            job.source.is_cuda()
                ? fmt::format("if (of_{}::run({}result.data()) != cudaSuccess) return 1;", name, inputs)
                : fmt::format("of_{}::run(context, queue, program, {}result.data());", name, inputs);
        calls +=
            fmt::format("{{ std::string result = {}; {} std::ofstream(\"{}\") << result; }}\n",
                        bytes_from_file(name, job.readback_onto.empty() ? Bytes(job.result().layout.unpadded().bytes())
                                                                        : job.readback_onto),
                        call, scratch / name);
        const Replay replay = check(job);
        EXPECT_EQ(replay.verdict(), "clean") << name << replay.unfinished;
        wanted[name] = result_of(replay.output);
        if (!job.source.is_cuda()) {
            EXPECT_EQ(result_of(on_cpu(job)), wanted[name]) << name;
        }
    }

    void expect_same_results(const std::string& before, const std::string& setup, const std::string& library) {
        const std::string source =
            fmt::format("{}{}{}int main() {{\n{}{}}}\n", before, host_program_helpers,
                        replaced(replaced(functions, "<<<", " * mock::Range{"), ">>>", "}"), setup, calls);
        const Ran built =
            run_program({"c++", "-std=c++17", scratch.write("host.cpp", source), "-o", scratch / "host", library});
        ASSERT_EQ(built.status, 0) << built.err << functions;
        const Ran ran = run_program({scratch / "host"});
        ASSERT_EQ(ran.status, 0) << ran.err;
        for (const auto& [name, bytes] : wanted) {
            const std::string result = read_file(scratch / name, "result", max_text_bytes);
            EXPECT_EQ(Bytes(result.begin(), result.end()), bytes) << name;
        }
    }

    std::string functions, calls;
    std::map<std::string, Bytes> wanted;
};

TEST_F(HostCode, ForOpenclRunsToTheSameResult) {
    add_cases("opencl", "arguments.cl");
    ASSERT_EQ(wanted.size(), 8);
    const size_t start = functions.find('#');
    const std::string preamble = functions.substr(start, functions.find("\n\n") + 1 - start);
    expect_same_results(preamble,
                        fmt::format("cl::Context context(CL_DEVICE_TYPE_CPU); cl::CommandQueue queue(context);\n"
                                    "cl::Program program(context, read(\"{}\")); program.build();\n",
                                    PASSLENS_SOURCES "/tests/cases/host/arguments.cl"),
                        "-lOpenCL");
}

TEST_F(HostCode, ForCudaRunsToTheSameResultOnAMockRuntime) {
    add_cases("cuda", "arguments.cu");
    const KernelJob references = project_at("tests/cases/projects/cuda-texture-references.passlens");
    add("references", references);
    ASSERT_EQ(wanted.size(), 5);
    expect_same_results(case_text("host/mock_cuda.h") + "#include <math.h>\n#include <stdint.h>\n" +
                            case_text("host/arguments.cu") + references.job.source.text,
                        "", "-lm");
}

TEST_F(HostCode, ForCudaCompilesWithNvcc) {
    if (run_program({"sh", "-c", "command -v nvcc"}).status != 0) GTEST_SKIP() << "There is no nvcc.";
    add_cases("cuda", "arguments.cu");
    const KernelJob shallow = project_at("resources/lessons/header.passlens");
    const std::string source = shallow.job.source.text + code_of(shallow) + case_text("host/arguments.cu") + functions;
    const Ran built =
        run_program({"nvcc", "-std=c++17", "-c", scratch.write("host.cu", source), "-o", scratch / "host.o"});
    EXPECT_EQ(built.status, 0) << built.err << source;
}

TEST_F(HostCode, AShallowCopyPassesTheHostsAddress) {
    EXPECT_THAT(code_of(project_at("resources/lessons/header.passlens")), HasSubstr("{12, 8, 8, {}, a_mem_host};"));
}

}  // namespace
}  // namespace passlens
