// The filter on an OpenCL device: one launch a pass, between two buffers that stay there.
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

cv::Mat filter(const cv::Mat& image, Shape shape) {
    const cl::Context context(best_device());
    const cl::CommandQueue queue(context);
    const cl::Program program(context, kernel_source);
    try {
        program.build(image.depth() == CV_8U    ? "-DSAMPLE=uchar"
                      : image.depth() == CV_16U ? "-DSAMPLE=ushort"
                                                : "-DSAMPLE=float");
    } catch (const cl::BuildError& error) {
        throw std::runtime_error(error.getBuildLog().at(0).second);
    }
    cl::Kernel kernel(program, "convolve");

    // A cv::Mat's rows are `step` bytes apart, which may be more than they hold. The region counts bytes, then rows.
    const size_t row_bytes = image.cols * image.elemSize();
    const cl::array<size_t, 3> origin{0, 0, 0}, region{row_bytes, size_t(image.rows), 1};
    cl::Buffer from(context, CL_MEM_READ_WRITE, row_bytes * image.rows),
        to(context, CL_MEM_READ_WRITE, row_bytes * image.rows);
    queue.enqueueWriteBufferRect(from, CL_TRUE, origin, origin, region, row_bytes, 0, image.step[0], 0, image.data);

    for (const Stage& stage : stages) {
        const cl::Buffer weights(queue, stage.weights, stage.weights + stage.weight_count(), true);
        kernel.setArg(2, weights);
        kernel.setArg(3, stage.pass);
        kernel.setArg(4, shape);
        // Only the end of a launch makes all work-groups wait for each other, so each pass needs its own.
        for (int pass = 0; pass < stage.passes; ++pass) {
            kernel.setArg(0, from);
            kernel.setArg(1, to);
            queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(image.cols, image.rows));
            std::swap(from, to);
        }
    }

    cv::Mat result(image.size(), image.type());
    queue.enqueueReadBufferRect(from, CL_TRUE, origin, origin, region, row_bytes, 0, result.step[0], 0, result.data);
    return result;
}
