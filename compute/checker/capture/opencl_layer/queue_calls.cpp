// Queues, events, and every way in which the host learns that a command has ended.
#include "opencl_layer/enqueue.hpp"

namespace passlens::layer {
namespace {

/// Programs ask for a queue's properties to see whether the device has them, so a refusal is no fault.
cl_command_queue noted_queue(cl_command_queue queue) {
    if (!queue) return queue;
    const auto properties =
        info<cl_command_queue_properties>(driver->clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES);
    Locked()->timeline.add_queue(queue, (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0);
    return queue;
}

void note_wait(const char* call, const std::vector<int>& steps) {
    const Locked capture;
    if (std::ranges::any_of(steps, [&](int step) { return !capture->timeline[step].is_awaited; }))
        capture->await(steps, call, capture->journal.stack());
}

void note_end(const char* call, cl_event event) {
    note_wait(call, Locked()->timeline.steps_of({&event, 1}));
}

cl_int finish_queue(cl_command_queue queue) {
    const std::vector<int> steps = Locked()->timeline.last_steps_of(queue);
    const cl_int error = checked("clFinish", driver->clFinish(queue));
    if (error == CL_SUCCESS) note_wait("clFinish", steps);
    return error;
}

cl_int wait_for_events(cl_uint count, const cl_event* events) {
    const cl_int error = driver->clWaitForEvents(count, events);
    if (error == CL_SUCCESS) note_wait("clWaitForEvents", Locked()->timeline.steps_of({events, count}));
    return count == 0 ? error : checked("clWaitForEvents", error);
}

cl_int get_event_info(cl_event event, cl_event_info name, size_t room, void* value, size_t* bytes) {
    const cl_int error = driver->clGetEventInfo(event, name, room, value, bytes);
    if (error == CL_SUCCESS && name == CL_EVENT_COMMAND_EXECUTION_STATUS && value &&
        *static_cast<cl_int*>(value) == CL_COMPLETE)
        note_end("clGetEventInfo", event);
    return error;
}

cl_int get_profiling_info(cl_event event, cl_profiling_info name, size_t room, void* value, size_t* bytes) {
    const cl_int error = driver->clGetEventProfilingInfo(event, name, room, value, bytes);
    if (error == CL_SUCCESS &&
        info<cl_int>(driver->clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_COMPLETE)
        note_end("clGetEventProfilingInfo", event);
    return error;
}

struct EventCallback {
    void (*function)(cl_event, cl_int, void*);
    void* data;
    std::vector<int> steps;
    int stack;

    static void run(cl_event event, cl_int status, void* self) {
        const std::unique_ptr<EventCallback> callback(static_cast<EventCallback*>(self));
        if (status == CL_COMPLETE) Locked()->await(callback->steps, "clSetEventCallback", callback->stack);
        callback->function(event, status, callback->data);
    }
};

cl_int set_event_callback(cl_event event, cl_int status, void (*function)(cl_event, cl_int, void*), void* data) {
    if (status != CL_COMPLETE || !function) return driver->clSetEventCallback(event, status, function, data);
    auto* callback =
        new EventCallback{function, data, Locked()->timeline.steps_of({&event, 1}), Locked()->journal.stack()};
    const cl_int error = driver->clSetEventCallback(event, status, EventCallback::run, callback);
    if (error != CL_SUCCESS) delete callback;
    return checked("clSetEventCallback", error);
}

cl_event create_user_event(cl_context context, cl_int* error) {
    cl_event event = checked_creation("clCreateUserEvent", error, {}, driver->clCreateUserEvent, context);
    const Locked capture;
    if (event)
        capture->timeline.name_step(event, capture->timeline.add({.name = "clSetUserEventStatus",
                                                                  .stack = capture->journal.stack(),
                                                                  .blocks = true,
                                                                  .is_user_event = true}));
    return event;
}

cl_int set_user_event(cl_event event, cl_int status) {
    if (status < 0) Locked()->journal.unseen("The program cancels commands by giving a user event an error.");
    if (status <= 0) Locked()->timeline.set_user_event(event);
    return checked("clSetUserEventStatus", driver->clSetUserEventStatus(event, status));
}

/// The calls of OpenCL 1.1, which take no events or give none.
cl_int old_barrier(const char* call, cl_command_queue queue, std::span<const cl_event> events, const auto& pass_on) {
    const auto turn = lock_enqueuing();
    if (const cl_int error = checked(call, pass_on()); error != CL_SUCCESS) return error;
    const Locked capture;
    Step step{call, capture->journal.stack()};
    capture->timeline.place(step, queue, events, Joining::barrier);
    capture->timeline.add(std::move(step), queue, Joining::barrier);
    return CL_SUCCESS;
}

}  // namespace

void add_queue_calls(cl_icd_dispatch& table) {
    table.clCreateCommandQueue = [](auto... all) { return noted_queue(driver->clCreateCommandQueue(all...)); };
    table.clCreateCommandQueueWithProperties = [](auto... all) {
        return noted_queue(driver->clCreateCommandQueueWithProperties(all...));
    };
    table.clFinish = finish_queue;
    table.clWaitForEvents = wait_for_events;
    table.clGetEventInfo = get_event_info;
    table.clGetEventProfilingInfo = get_profiling_info;
    table.clSetEventCallback = set_event_callback;
    table.clCreateUserEvent = create_user_event;
    table.clSetUserEventStatus = set_user_event;
    table.clEnqueueMarkerWithWaitList = [](auto queue, auto... events) {
        return enqueue_marker({"clEnqueueMarkerWithWaitList", queue, events..., false, Joining::marker},
                              driver->clEnqueueMarkerWithWaitList);
    };
    table.clEnqueueBarrierWithWaitList = [](auto queue, auto... events) {
        return enqueue_marker({"clEnqueueBarrierWithWaitList", queue, events..., false, Joining::barrier},
                              driver->clEnqueueBarrierWithWaitList);
    };
    table.clEnqueueMarker = [](cl_command_queue queue, cl_event* event) {
        return enqueue_marker(
            {"clEnqueueMarker", queue, 0, nullptr, event, false, Joining::marker},
            [](auto own_queue, auto, auto, auto own) { return driver->clEnqueueMarker(own_queue, own); });
    };
    table.clEnqueueBarrier = [](cl_command_queue queue) {
        return old_barrier("clEnqueueBarrier", queue, {}, [&] { return driver->clEnqueueBarrier(queue); });
    };
    table.clEnqueueWaitForEvents = [](cl_command_queue queue, cl_uint count, const cl_event* events) {
        return old_barrier("clEnqueueWaitForEvents", queue, {events, count},
                           [&] { return driver->clEnqueueWaitForEvents(queue, count, events); });
    };
    table.clEnqueueMigrateMemObjects = [](auto queue, auto count, auto memories, auto flags, auto... events) {
        return enqueue_marker({"clEnqueueMigrateMemObjects", queue, events...}, driver->clEnqueueMigrateMemObjects,
                              count, memories, flags);
    };
    table.clEnqueueSVMMigrateMem = [](auto queue, auto count, auto memories, auto sizes, auto flags, auto... events) {
        return enqueue_marker({"clEnqueueSVMMigrateMem", queue, events...}, driver->clEnqueueSVMMigrateMem, count,
                              memories, sizes, flags);
    };
}

}  // namespace passlens::layer
