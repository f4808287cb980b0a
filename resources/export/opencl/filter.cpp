// The filter on an OpenCL device: one or two launches a pass, between two buffers that stay there.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "kernel_source.hpp"
#include "stages.hpp"

static cl::Device best_device() {
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    for (const cl_device_type type : {cl_device_type{CL_DEVICE_TYPE_GPU}, cl_device_type{CL_DEVICE_TYPE_ALL}})
        for (const cl::Platform& platform : platforms) {
            std::vector<cl::Device> devices;
            platform.getDevices(type, &devices);
            if (!devices.empty()) return devices[0];
        }
    throw std::runtime_error("there is no OpenCL device");
}

// Runs all passes of a stage, and leaves the result in `from`.
static void run_stage(cl::CommandQueue& queue, const cl::Program& program, cl::Buffer& from, cl::Buffer& to,
                      const Stage& stage, Shape shape) {
    const Method method = stage.method_for(shape);
    const cl::Buffer weights(queue, stage.weights, stage.weights + stage.weight_count(), true);
    cl::Buffer factors, row_sums;
    if (method == SEPARABLE) {
        factors = cl::Buffer(queue, stage.factors, stage.factors + stage.factor_count(), true);
        row_sums = cl::Buffer(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE,
                              sizeof(float) * shape.width * shape.height * shape.channels);
    }
    const auto launch = [&](const char* name, cl::NDRange items, cl::NDRange group, const auto&... arguments) {
        cl::Kernel kernel(program, name);
        cl_uint index = 0;
        (kernel.setArg(index++, arguments), ...);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, group);
    };
    const auto whole_tiles = [](int length) { return (length + TILE - 1) / TILE * TILE; };
    const cl::NDRange pixels(shape.width, shape.height), samples(shape.width, shape.height, shape.channels);
    const cl::NDRange tiles(whole_tiles(shape.width), whole_tiles(shape.height), shape.channels);

    // Only the end of a launch makes all work-groups wait for each other, so each pass needs its own.
    for (int pass = 0; pass < stage.passes; ++pass) {
        if (method == SEPARABLE) {
            launch("along_rows", samples, cl::NullRange, from, row_sums, factors, stage.pass, shape);
            launch("down_columns", samples, cl::NullRange, from, row_sums, to, factors, stage.pass, shape);
        } else if (method == TILED) {
            const auto tile = cl::Local(stage.tile_size() * sizeof(float));
            launch("tiled", tiles, cl::NDRange(TILE, TILE, 1), from, to, weights, tile, stage.pass, shape);
        } else {
            launch("direct", pixels, cl::NullRange, from, to, weights, stage.pass, shape);
        }
        std::swap(from, to);
    }
}

cv::Mat filter(const cv::Mat& image, Shape shape) {
    const cl::Context context(best_device());
    cl::CommandQueue queue(context);
    const cl::Program program(context, kernel_source);
    try {
        program.build(image.depth() == CV_8U    ? "-DSAMPLE=uchar"
                      : image.depth() == CV_16U ? "-DSAMPLE=ushort"
                                                : "-DSAMPLE=float");
    } catch (const cl::BuildError& error) {
        throw std::runtime_error(error.getBuildLog().at(0).second);
    }

    // A cv::Mat's rows are `step` bytes apart, which may be more than they hold. The region counts bytes, then rows.
    const size_t row_bytes = image.cols * image.elemSize();
    const cl::array<size_t, 3> origin{0, 0, 0}, region{row_bytes, size_t(image.rows), 1};
    cl::Buffer from(context, CL_MEM_READ_WRITE, row_bytes * image.rows),
        to(context, CL_MEM_READ_WRITE, row_bytes * image.rows);
    queue.enqueueWriteBufferRect(from, CL_TRUE, origin, origin, region, row_bytes, 0, image.step[0], 0, image.data);

    for (const Stage& stage : stages) run_stage(queue, program, from, to, stage, shape);

    cv::Mat result(image.size(), image.type());
    queue.enqueueReadBufferRect(from, CL_TRUE, origin, origin, region, row_bytes, 0, result.step[0], 0, result.data);
    return result;
}
