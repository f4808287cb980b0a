#include "opencl_layer/enqueue.hpp"

namespace passlens::layer {
namespace {

/// The first byte and the end, in the buffer that is no part of another.
std::pair<size_t, size_t> range_in_whole(const MemoryObject& memory, const Block& block) {
    const size_t first = memory.offset + block.offset;
    return {first, first + block.reach()};
}

const MemoryObject* outermost(const MemoryObject& memory) {
    return memory.whole ? outermost(*memory.whole) : &memory;
}

/// A program that never waits still gets its bytes when the driver has them.
struct Arrival {
    std::shared_ptr<TouchWatch> watch;
    std::span<const uint8_t> contents;

    static void expect(const Transfer& transfer) {
        auto* arrival = new Arrival{transfer.watch, {transfer.drivers, transfer.host.reach()}};
        if (driver->clSetEventCallback(transfer.event, CL_COMPLETE, run, arrival) != CL_SUCCESS) delete arrival;
    }

    static void run(cl_event /*event*/, cl_int status, void* self) {
        const std::unique_ptr<Arrival> arrival(static_cast<Arrival*>(self));
        if (status == CL_COMPLETE) arrival->watch->arrive(arrival->contents);
    }
};

}  // namespace

Enqueuing::Enqueuing(const Request& request) : request_(request), turn_(lock_enqueuing()), step_{request.call} {
    const std::vector<cl_event> spent = Locked()->transfers.take_spent_events();
    for (cl_event event : spent) driver->clReleaseEvent(event);
    const Locked capture;
    step_.stack = capture->journal.stack();
    capture->threads.insert(std::this_thread::get_id());
    capture->timeline.place(step_, request.queue, {request.events, request.events ? request.event_count : 0},
                            request.joining);
}

void Enqueuing::use(const MemoryPointer& memory, const Block& block, bool is_map) {
    const Locked capture;
    if (memory->is_released()) {
        capture->report(request_.call, {HostRule::released_memory, memory->name, request_.call});
        capture->has_refusals = true;
        return;
    }
    for (MemoryObject* each = memory.get(); each; each = each->whole.get()) {
        const Bytes first = std::exchange(each->first_contents, {});
        if (first.empty() || std::ranges::equal(first, each->host_memory)) continue;
        if (!is_map) capture->report(request_.call, {HostRule::changed_host_memory, each->name});
        const Bytes now(each->host_memory.begin(), each->host_memory.end());
        capture->journal.issue({.action = uploads_of(capture->journal, now, each->all())[0], .name = request_.call},
                               step_.stack);
    }
    if (is_map) return;
    const auto [first, end] = range_in_whole(*memory, block);
    for (const MemoryPointer& other : capture->lent)
        for (const Mapping& mapping : other->mappings) {
            const auto [mapped_first, mapped_end] = range_in_whole(*other, mapping.device);
            if (!mapping.writes || outermost(*other) != outermost(*memory) || mapped_first >= end ||
                first >= mapped_end)
                continue;
            if (mapping.device.is_dense() && mapped_first <= first && end <= mapped_end)
                capture->report(request_.call, {HostRule::still_mapped, other->name, request_.call});
            else
                capture->journal.remark(fmt::format(
                    "\"{}\" is used while a part of it is mapped for writing. That part must be left alone, which was "
                    "not checked.",
                    other->name));
            std::ranges::move(uploads_of(capture->journal, mapping.host.gathered(), mapping.device),
                              std::back_inserter(before_));
        }
}

void Enqueuing::use_host(const Block& host, bool writes) {
    const std::vector<cl_event> events = Locked()->transfers.events_in_the_way(host);
    for (cl_event event : events) driver->clWaitForEvents(1, &event);
    Locked()->transfers.hand_over(host, writes, step_);
}

void Enqueuing::record(std::function<Actions()> actions) {
    const Locked capture;
    // Other threads go on while this one waits, so for them the wait is a command of its own.
    step_.blocks = request_.blocks && !capture->timeline.holds_any() && capture->threads.size() == 1;
    step_.actions = [before = std::move(before_), actions = std::move(actions)]() mutable {
        if (actions) std::ranges::move(actions(), std::back_inserter(before));
        return before;
    };
    number_ = capture->timeline.add(step_, request_.queue, request_.joining);
}

void Enqueuing::watch(Transfer transfer) {
    transfer.step = number_;
    if (transfer.kind != Transfer::upload) driver->clRetainEvent(transfer.event = event_);
    if (transfer.drivers) Arrival::expect(transfer);
    Locked()->transfers.add(std::move(transfer));
}

cl_int Enqueuing::finish() {
    if (error_ != CL_SUCCESS) return error_;
    if (number_ < 0) record();
    Locked()->timeline.name_step(event_, number_);
    turn_.unlock();
    if (request_.blocks) {
        error_ = checked(request_.call, driver->clWaitForEvents(1, &event_));
        if (error_ == CL_SUCCESS) Locked()->await({number_}, request_.call, step_.stack);
    }
    if (request_.event_out)
        *request_.event_out = event_;
    else
        driver->clReleaseEvent(event_);
    return error_;
}

}  // namespace passlens::layer
