// case boxes: clean
// case round-trip: clean round-trip
// case short: faulty unwritten-read
// case too-long: faulty refused-call | CL_INVALID_VALUE: it names 16388 bytes from byte 0 on, but "buffer 1" has 16384
// case released: faulty released-memory
#include "host.h"

int main(int count, char** words) {
    start(words);
    cl_kernel kernel = kernel_of(ADD_ONE, "");
    cl_mem a = buffer_of(NULL), b = buffer_of(NULL), c = buffer_of(NULL);
    const size_t zero[3] = {0}, right[3] = {32, 0, 0}, half[3] = {32, 16, 16}, row = 64, slice = 1024;
    if (IS("boxes")) {
        clEnqueueFillBuffer(queue, c, &count, sizeof count, 0, BYTES, 0, NULL, NULL);
        clEnqueueWriteBufferRect(queue, a, CL_FALSE, zero, zero, half, row, slice, row, slice, in, 0, NULL, NULL);
        clEnqueueWriteBufferRect(queue, c, CL_TRUE, zero, right, half, 0, 0, row, slice, in, 0, NULL, NULL);
        clEnqueueCopyBufferRect(queue, c, a, zero, right, half, 0, 0, row, slice, 0, NULL, NULL);
        launch(kernel, a, b);
        cl_mem part = clCreateSubBuffer(b, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){1024, 2048}, NULL);
        clEnqueueReadBufferRect(queue, b, CL_FALSE, zero, zero, half, row, slice, row, slice, out, 0, NULL, NULL);
        clEnqueueReadBufferRect(queue, b, CL_TRUE, right, right, half, row, slice, row, slice, out, 0, NULL, NULL);
        clReleaseMemObject(b);
        clEnqueueCopyBuffer(queue, part, c, 0, 4, 2048, 0, NULL, NULL);
        const int was_wrong = is_wrong(out, 1);
        clEnqueueReadBuffer(queue, c, CL_TRUE, 0, BYTES, out, 0, NULL, NULL);
        return was_wrong || out[1] != in[256] + 1 || out[N - 1] != count;
    }
    const size_t bytes = IS("short") ? N : IS("too-long") ? BYTES + 4 : BYTES;
    clEnqueueWriteBuffer(queue, a, CL_TRUE, 0, bytes, in, 0, NULL, NULL);  // too-long
    launch(kernel, a, b);
    reads_wrong(b, 1);
    if (IS("released")) {
        // A waiting command keeps it in the driver, which would otherwise crash.
        cl_event gate = clCreateUserEvent(context, NULL);
        clEnqueueFillBuffer(queue, c, &count, sizeof count, 0, BYTES, 1, &gate, NULL);
        clSetKernelArg(kernel, 0, sizeof c, &c);
        clReleaseMemObject(c);
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){N}, NULL, 0, NULL, NULL);  // released
        clSetUserEventStatus(gate, CL_COMPLETE);
        clFinish(queue);
    }
    if (!IS("round-trip")) return 0;
    clEnqueueWriteBuffer(queue, a, CL_TRUE, 0, BYTES, out, 0, NULL, NULL);  // round-trip
    launch(kernel, a, b);
    return reads_wrong(b, 2);
}
