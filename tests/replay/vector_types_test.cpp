#include "support/kernels.hpp"

namespace passlens {
namespace {

class VectorTypes : public Kernels, public testing::WithParamInterface<std::string> {
protected:
    /// The kernel passes (x + 1, x + 2, ...) to its neighbour through `memory`, and writes the last part to `out`.
    void expect_round_trip(const std::string& source, const std::string& file, int parts) {
        SCOPED_TRACE(source);
        const Job job = bind(source, R"(
            result = 'out'
            buffers.memory = { type = 'u8', count = 1024, fill = 'zero' }
            buffers.out = { type = 'i32', count = 8 }
            launch = [{ name = 'k', global = [8], local = [4], args = ['memory', 'out'] }])",
                             file)
                            .job;
        const Replay replay = check(job);
        ASSERT_EQ(replay.unfinished, "");
        EXPECT_THAT(kinds_of(replay), testing::IsEmpty());
        std::vector<int> wanted(8);
        for (int x = 0; x < 8; ++x) wanted[x] = (x ^ 1) + parts;
        EXPECT_EQ(values_of<int>(replay.output), wanted);
    }

    static std::string in_cuda(const std::string& type, const std::string& maker, int parts) {
        return fmt::format(
            "{4}__global__ void k({0}* memory, int* out) {{\n"
            "int x = blockIdx.x * blockDim.x + threadIdx.x; memory[x] = {1}({2});\n"
            "__syncthreads(); {0} other = memory[x ^ 1];\n"
            "__syncthreads(); memory[x] = other; out[x] = memory[x].{3}; }}",
            type, maker, counted_parts(parts), "xyzw"[parts - 1],
            maker == "make_half2" || maker == "make_bfloat162" ? "#include <cuda_bf16.h>\n" : "");
    }

    static std::string counted_parts(int parts) {
        std::string text;
        for (int part = 1; part <= parts; ++part) text += fmt::format("{}x + {}", part > 1 ? ", " : "", part);
        return text;
    }
};

TEST_P(VectorTypes, AreStoredAndLoadedInOpenCl) {
    for (const int parts : {2, 3, 4, 8, 16})
        expect_round_trip(fmt::format("kernel void k(global {0}{1}* memory, global int* out) {{\n"
                                      "int x = get_global_id(0); memory[x] = ({0}{1})({2});\n"
                                      "barrier(CLK_GLOBAL_MEM_FENCE); {0}{1} other = memory[x ^ 1];\n"
                                      "barrier(CLK_GLOBAL_MEM_FENCE); memory[x] = other; out[x] = memory[x].s{3:x}; }}",
                                      GetParam(), parts, counted_parts(parts), parts - 1),
                          "k.cl", parts);
}

class CudaVectorTypes : public VectorTypes {};

TEST_P(CudaVectorTypes, AreStoredAndLoaded) {
    for (const int parts : {1, 2, 3, 4}) {
        const std::string type = GetParam() + std::to_string(parts);
        expect_round_trip(in_cuda(type, "make_" + type, parts), "k.cu", parts);
    }
}

TEST_F(VectorTypes, PairsOfSmallFloatsAndAlignedVectorsAreStoredAndLoadedInCuda) {
    expect_round_trip(in_cuda("half2", "make_half2", 2), "k.cu", 2);
    expect_round_trip(in_cuda("nv_bfloat162", "make_bfloat162", 2), "k.cu", 2);
    for (const std::string type : {"double4_16a", "double4_32a", "ulong4_32a", "longlong4_16a"})
        expect_round_trip(in_cuda(type, "make_" + type, 4), "k.cu", 4);
}

INSTANTIATE_TEST_SUITE_P(Each, CudaVectorTypes,
                         testing::Values("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "longlong",
                                         "ulonglong", "float", "double"),
                         [](const auto& each) { return each.param; });
INSTANTIATE_TEST_SUITE_P(Each, VectorTypes,
                         testing::Values("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float",
                                         "double"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace passlens
