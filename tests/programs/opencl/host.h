// Each program here is run once for each of its "// case NAME: VERDICT [FINDING] [| WORDS]" lines, with NAME as its
// argument. A line that ends in "// NAME" is where that case's finding must be. A wrong result gives status 1.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 64, N = SIDE * SIDE, BYTES = N * sizeof(int) };
#define IS(name) (strcmp(chosen, name) == 0)
#define ADD_ONE "kernel void k(global const int* a, global int* b) { b[get_global_id(0)] = a[get_global_id(0)] + 1; }"

static const char* chosen;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static int in[N], out[N];

static void start(char** words) {
    cl_platform_id platform;
    chosen = words[1];
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &device, NULL);  // Asking is no fault.
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    for (int i = 0; i < N; ++i) in[i] = i * 7919 % 251;
}

static cl_program program_of(const char* source) {
    return clCreateProgramWithSource(context, 1, &source, NULL, NULL);
}

static cl_kernel kernel_of(const char* source, const char* options) {
    cl_program program = program_of(source);
    clBuildProgram(program, 0, NULL, options, NULL, NULL);
    return clCreateKernel(program, "k", NULL);
}

static cl_mem buffer_of(int* values) {
    return clCreateBuffer(context, values ? CL_MEM_COPY_HOST_PTR : 0, BYTES, values, NULL);
}

static void launch_in(cl_command_queue into, cl_kernel kernel, cl_mem a, cl_mem b, cl_event* after, cl_event* done) {
    clSetKernelArg(kernel, 0, sizeof a, &a);
    clSetKernelArg(kernel, 1, sizeof b, &b);
    clEnqueueNDRangeKernel(into, kernel, 1, NULL, &(size_t){N}, &(size_t){SIDE}, after != NULL, after, done);
}

static void launch(cl_kernel kernel, cl_mem a, cl_mem b) {
    launch_in(queue, kernel, a, b, NULL, NULL);
}

static int is_wrong(const int* got, int added) {
    for (int i = 0; i < N; ++i)
        if (got[i] != in[i] + added) return 1;
    return 0;
}

static int reads_wrong(cl_mem from, int added) {
    clEnqueueReadBuffer(queue, from, CL_TRUE, 0, BYTES, out, 0, NULL, NULL);
    return is_wrong(out, added);
}
