// case polled: clean
// case callback: clean
// case chained: clean
// case looked: faulty unawaited-transfer | touches the memory
// case saved: faulty unawaited-transfer | touches the memory
// case never: faulty unawaited-transfer | Nothing ever waits
// case changed: faulty unawaited-transfer | changes the memory
// case slept: faulty unawaited-transfer | touches the memory
// case small: clean
#include <stdatomic.h>
#include <unistd.h>

#include "host.h"

static atomic_int called;

static void judge(cl_event event, cl_int status, void* got) {
    called = 1 + is_wrong(got, 1);
}

int main(int count, char** words) {
    start(words);
    cl_kernel kernel = kernel_of(ADD_ONE, "");
    cl_mem a = buffer_of(NULL), b = buffer_of(NULL);
    cl_event read;
    const size_t bytes = IS("never") ? 8 : IS("small") ? 800 : BYTES;
    memcpy(out, in, BYTES);
    clEnqueueWriteBuffer(queue, a, CL_FALSE, 0, BYTES, IS("changed") ? in : out, 0, NULL, NULL);  // changed
    if (IS("changed")) in[9] = -1;
    launch(kernel, a, b);
    clEnqueueReadBuffer(queue, b, CL_FALSE, 0, bytes, out, 0, NULL, &read);  // looked, saved, never, slept
    clFlush(queue);
    if (IS("never")) return 0;
    if (IS("looked")) count = *(volatile int*)&out[N / 2];
    // It ends only if the bytes come with no wait, in whole pages and beside them.
    while (IS("slept") && is_wrong(out, 1)) usleep(1000);
    if (IS("small")) return clFinish(queue) || out[100] != in[100] + 1 || out[200] != in[200];
    if (IS("saved") && fwrite(out, 1, BYTES, tmpfile()) != BYTES) abort();
    if (IS("polled")) {
        for (cl_int status = CL_QUEUED; status != CL_COMPLETE;)
            clGetEventInfo(read, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
        return is_wrong(out, 1);
    }
    if (IS("callback")) {
        clSetEventCallback(read, CL_COMPLETE, judge, out);
        while (!called) continue;
        return called - 1;
    }
    if (IS("chained")) {
        clEnqueueWriteBuffer(queue, a, CL_FALSE, 0, BYTES - 4, out, 0, NULL, NULL);
        clEnqueueCopyBuffer(queue, b, a, BYTES - 4, BYTES - 4, 4, 0, NULL, NULL);
        launch(kernel, a, b);
        clFinish(queue);
        return reads_wrong(b, 2);
    }
    return clFinish(queue);
}
