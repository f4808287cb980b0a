// case mapped: clean
// case late: clean changed-host-memory
// case shared: clean
// case still: faulty still-mapped
// case early: faulty unawaited-transfer
// case half: faulty unwritten-read
// case zeros: clean
// case fine: incomplete | fine-grained
#include "host.h"

static int shared(cl_kernel kernel) {
    int* both = clSVMAlloc(context, IS("fine") ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0, 2 * BYTES, 0);
    clEnqueueSVMMemFill(queue, both, in, sizeof(int), 2 * BYTES, 0, NULL, NULL);
    clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, both, BYTES, 0, NULL, NULL);
    memcpy(both, in, BYTES);
    clEnqueueSVMUnmap(queue, both, 0, NULL, NULL);
    clSetKernelArgSVMPointer(kernel, 0, both);
    clSetKernelArgSVMPointer(kernel, 1, both + N);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){N}, &(size_t){SIDE}, 0, NULL, NULL);
    clEnqueueSVMMemcpy(queue, CL_TRUE, out, both + N, BYTES, 0, NULL, NULL);
    clSVMFree(context, both);
    return is_wrong(out, 1);
}

/// Large enough to be fresh memory, and more than a huge page.
static int filled_through_a_map(cl_kernel kernel) {
    const size_t bytes = 40 << 20;
    cl_mem a = clCreateBuffer(context, 0, bytes, NULL, NULL), b = buffer_of(NULL);
    char* mapped = clEnqueueMapBuffer(queue, a, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, NULL);
    memset(mapped, 0, IS("half") ? BYTES / 4 : BYTES);
    clEnqueueUnmapMemObject(queue, a, mapped, 0, NULL, NULL);
    launch(kernel, a, b);
    return clFinish(queue) || (IS("zeros") && (reads_wrong(b, 0), out[N - 1] != 1));
}

int main(int count, char** words) {
    start(words);
    cl_kernel kernel = kernel_of(ADD_ONE, "");
    if (IS("half") || IS("zeros")) return filled_through_a_map(kernel);
    if (IS("shared") || IS("fine")) return shared(kernel);
    cl_mem a = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, BYTES, out, NULL), b = buffer_of(NULL);
    int* mapped = IS("late") ? out : clEnqueueMapBuffer(queue, a, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, NULL);
    memcpy(mapped, in, BYTES);
    if (IS("mapped") || IS("early")) clEnqueueUnmapMemObject(queue, a, mapped, 0, NULL, NULL);
    launch(kernel, a, b);
    mapped = clEnqueueMapBuffer(queue, b, CL_FALSE, CL_MAP_READ, 0, BYTES, 0, NULL, NULL, NULL);  // early
    while (IS("early") && is_wrong(mapped, 1)) clFlush(queue);
    clFinish(queue);
    if (is_wrong(mapped, 1)) return 1;
    clEnqueueUnmapMemObject(queue, b, mapped, 0, NULL, NULL);
    mapped = clEnqueueMapBuffer(queue, b, CL_FALSE, CL_MAP_WRITE_INVALIDATE_REGION, 0, BYTES, 0, NULL, NULL, NULL);
    clFinish(queue);
    memcpy(mapped, in, BYTES);
    clEnqueueUnmapMemObject(queue, b, mapped, 0, NULL, NULL);
    return reads_wrong(b, 0);
}
