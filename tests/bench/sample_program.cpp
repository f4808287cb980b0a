// sample_program direct|tiled|separable SIDE PASSES: an ordinary OpenCL program, which blurs a square of floats by 5x5.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <numeric>

#include <CL/opencl.hpp>

namespace {

constexpr auto kernels = R"(
#define BLUR(name) kernel void name(global const float* in, global float* out, int side)
#define AT(x, y) in[clamp(y, 0, side - 1) * side + clamp(x, 0, side - 1)]
#define PIXEL const int x = get_global_id(0), y = get_global_id(1); float sum = 0
BLUR(direct) {
    PIXEL;
    for (int v = -2; v <= 2; ++v)
        for (int u = -2; u <= 2; ++u) sum += AT(x + u, y + v);
    out[y * side + x] = sum / 25;
}
BLUR(tiled) {
    PIXEL;
    local float tile[20][20];
    const int left = get_local_id(0), top = get_local_id(1);
    for (int v = top; v < 20; v += 16)
        for (int u = left; u < 20; u += 16) tile[v][u] = AT(x - left + u - 2, y - top + v - 2);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int v = 0; v < 5; ++v)
        for (int u = 0; u < 5; ++u) sum += tile[top + v][left + u];
    out[y * side + x] = sum / 25;
}
BLUR(rows) {
    PIXEL;
    for (int u = -2; u <= 2; ++u) sum += AT(x + u, y);
    out[y * side + x] = sum / 5;
}
BLUR(columns) {
    PIXEL;
    for (int v = -2; v <= 2; ++v) sum += AT(x, y + v);
    out[y * side + x] = sum / 5;
})";

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    const std::string way = argv[1];
    const int side = std::stoi(argv[2]);
    const cl::Context context(CL_DEVICE_TYPE_ALL);
    const cl::CommandQueue queue(context);
    const cl::Program program(context, kernels, true);
    std::vector<cl::Kernel> pass;
    for (const std::string& name : way == "separable" ? std::vector<std::string>{"rows", "columns"} : std::vector{way})
        pass.emplace_back(program, name.c_str());

    std::vector<float> pixels(static_cast<size_t>(side) * side);
    std::iota(pixels.begin(), pixels.end(), 0.0F);
    const size_t bytes = pixels.size() * sizeof(float);
    cl::Buffer in(context, CL_MEM_COPY_HOST_PTR, bytes, pixels.data());
    cl::Buffer out(context, CL_MEM_READ_WRITE, bytes);
    for (int left = std::stoi(argv[3]); left > 0; --left)
        for (cl::Kernel& kernel : pass) {
            kernel.setArg(0, in);
            kernel.setArg(1, out);
            kernel.setArg(2, side);
            queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(side, side), cl::NDRange(16, 16));
            std::swap(in, out);
        }
    queue.enqueueReadBuffer(in, CL_TRUE, 0, bytes, pixels.data());
    return pixels.back() > 0 ? 0 : 1;
}
