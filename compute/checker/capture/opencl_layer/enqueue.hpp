#pragma once

#include "opencl_layer/refusals.hpp"

namespace passlens::layer {

/// What every clEnqueue... is given.
struct Request {
    const char* call;
    cl_command_queue queue;
    cl_uint event_count;
    const cl_event* events;
    cl_event* event_out;
    bool blocks = false;
    Joining joining = Joining::none;
};

/// One command on its way to the driver and into the journal. The driver is never asked to block, since other threads
/// could enqueue nothing meanwhile: `finish` waits instead.
class Enqueuing {
public:
    explicit Enqueuing(const Request& request);

    /// Reports it if it is released or, unless this is a map, if the block is mapped for writing.
    void use(const MemoryPointer& memory, const Block& block, bool is_map = false);
    /// Lets earlier transfers finish with some memory of the host's.
    void use_host(const Block& host, bool writes);

    /// Gives it to one of the driver's functions whose last three parameters are the events. Returns whether it took
    /// it.
    bool pass_on(const Reason& reason, auto function, auto... arguments) {
        error_ =
            checked(request_.call,
                    function(request_.queue, arguments..., request_.event_count, request_.events, &event_), reason);
        return error_ == CL_SUCCESS;
    }

    void record(std::function<Actions()> actions = {});
    /// After `record`.
    void watch(Transfer transfer);
    /// Returns what the program's call does.
    cl_int finish();

    const Request& request() const { return request_; }
    cl_event event() const { return event_; }
    int step() const { return number_; }

private:
    Request request_;
    std::unique_lock<std::recursive_mutex> turn_;
    Step step_;
    Actions before_;  ///< Uploads that the program left to the driver.
    int number_ = -1;
    cl_event event_ = nullptr;
    cl_int error_ = CL_SUCCESS;
};

/// For a command that does nothing to memory.
cl_int enqueue_marker(const Request& request, auto function, auto... arguments) {
    Enqueuing command(request);
    if (command.pass_on({}, function, arguments...)) command.record();
    return command.finish();
}

}  // namespace passlens::layer
