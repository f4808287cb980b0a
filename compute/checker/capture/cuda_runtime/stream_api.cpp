#include <bit>

#include "cuda_runtime/runtime.hpp"

namespace passlens::cuda {
namespace {

Event& event_of(Runtime& runtime, cudaEvent_t handle) {
    const auto found = runtime.events.find(handle);
    if (found == runtime.events.end())
        throw Refusal(cudaErrorInvalidResourceHandle, "Its event was never created, or has been destroyed.");
    return found->second;
}

void await_stream(Runtime& runtime, cudaStream_t stream) {
    runtime.streams.issue(runtime.streams.number_of(stream), Marker(), true);
    runtime.hear_from_device();
}

/// The function may tell any thread that the stream has got this far, so it counts as the host's wait.
cudaError_t reach_host_function(const char* name, cudaStream_t stream) {
    return call(name, [&](Runtime& runtime) {
        runtime.gpu.journal().remark(
            "A host function in a stream was taken to count as the host's wait for that stream.");
        await_stream(runtime, stream);
    });
}

}  // namespace
}  // namespace passlens::cuda

using namespace passlens::cuda;

cudaError_t cudaDeviceSynchronize() {
    return call(__func__, [&](Runtime& runtime) {
        runtime.streams.await_all();
        runtime.hear_from_device();
    });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* to, unsigned flags) {
    return call(__func__,
                [&](Runtime& runtime) { required(to) = runtime.streams.create((flags & cudaStreamNonBlocking) == 0); });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return call(__func__, [&](Runtime& runtime) { runtime.streams.destroy(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return call(__func__, [&](Runtime& runtime) { await_stream(runtime, stream); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
    return call(__func__, [&](Runtime& runtime) {
        runtime.streams.issue(runtime.streams.number_of(stream), passlens::Marker(), false, &event_of(runtime, event));
    });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    const cudaError_t error = reach_host_function(__func__, stream);
    if (error == cudaSuccess) function(data);
    return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void* data, unsigned /*flags*/) {
    const cudaError_t error = reach_host_function(__func__, stream);
    function(stream, error, data);
    return error;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* to, unsigned flags) {
    return call(__func__, [&](Runtime& runtime) {
        required(to) = std::bit_cast<cudaEvent_t>(++runtime.event_count);
        runtime.events[*to].is_timed = (flags & cudaEventDisableTiming) == 0;
    });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return call(__func__, [&](Runtime& runtime) {
        event_of(runtime, event);
        runtime.events.erase(event);
    });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return call(__func__, [&](Runtime& runtime) {
        runtime.streams.record(event_of(runtime, event), runtime.streams.number_of(stream));
    });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return call(__func__, [&](Runtime& runtime) {
        runtime.streams.await(event_of(runtime, event));
        runtime.hear_from_device();
    });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    return call(__func__, [&](Runtime& runtime) {
        const Event& first = event_of(runtime, start);
        const Event& last = event_of(runtime, stop);
        for (const Event* event : {&first, &last})
            if (event->mark.command < 0 || !event->is_timed)
                throw Refusal(cudaErrorInvalidResourceHandle,
                              "One of its events was never recorded, or was made with cudaEventDisableTiming.");
        required(milliseconds) = std::chrono::duration<float, std::milli>(last.time - first.time).count();
    });
}
