// case barrier: clean
// case marker: clean
// case gated: clean
// case threads: clean
// case child: clean
// case unordered: faulty unordered-commands | they are commands 2 and 3
// case mapped-early: faulty unordered-commands
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host.h"

static void* work(void* kernel) {
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem a = buffer_of(in), b = buffer_of(NULL);
    int got[N];
    for (int turn = 0; turn < 10; ++turn) launch_in(own, kernel, turn % 2 ? b : a, turn % 2 ? a : b, NULL, NULL);
    clEnqueueReadBuffer(own, a, CL_TRUE, 0, BYTES, got, 0, NULL, NULL);
    return is_wrong(got, 10) ? kernel : NULL;
}

int main(int count, char** words) {
    int status = 0;
    if (strcmp(words[1], "child") == 0 && fork() != 0) return wait(&status) < 0 || status != 0;
    start(words);
    cl_kernel kernel = kernel_of(ADD_ONE, "");
    if (IS("child")) return work(kernel) != NULL;
    if (IS("threads")) {
        pthread_t other;
        void* wrong;
        pthread_create(&other, NULL, work, kernel_of(ADD_ONE, ""));
        return work(kernel) || pthread_join(other, &wrong) || wrong;
    }
    cl_command_queue loose = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_mem a = buffer_of(IS("gated") ? NULL : in), b = buffer_of(in), c = buffer_of(NULL);
    cl_event gate = clCreateUserEvent(context, NULL), marker;
    if (!IS("gated")) clSetUserEventStatus(gate, CL_COMPLETE);
    launch_in(loose, kernel, a, b, &gate, NULL);
    if (IS("mapped-early")) clEnqueueMapBuffer(queue, b, CL_TRUE, CL_MAP_READ, 0, BYTES, 0, NULL, NULL, NULL);
    if (IS("marker")) clEnqueueMarkerWithWaitList(loose, 0, NULL, &marker);
    if (!IS("marker") && !IS("unordered")) clEnqueueBarrierWithWaitList(loose, 0, NULL, NULL);
    launch_in(loose, kernel, b, c, IS("marker") ? &marker : NULL, NULL);
    if (IS("gated")) {
        clEnqueueWriteBuffer(queue, a, CL_TRUE, 0, BYTES, in, 0, NULL, NULL);
        clSetUserEventStatus(gate, CL_COMPLETE);
    }
    clFinish(loose);
    return reads_wrong(c, 2);
}
