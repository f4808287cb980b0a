#include "cuda_runtime/streams.hpp"

#include <bit>

namespace passlens::cuda {
namespace {

/// A stream's handle is its number plus this, which keeps it apart from the special ones.
constexpr uintptr_t first_stream_handle = 0x5000;

void merge_into(StreamClock& clock, const StreamClock& other) {
    for (const auto& [stream, command] : other) clock[stream] = std::max(clock[stream], command);
}

bool has_seen(const StreamClock& clock, Issued issued) {
    const auto known = clock.find(issued.stream);
    return issued.command < 0 || (known != clock.end() && known->second >= issued.command);
}

}  // namespace

cudaStream_t Streams::create(bool is_blocking) {
    streams_[++count_].is_blocking = is_blocking;
    return std::bit_cast<cudaStream_t>(first_stream_handle + count_);
}

void Streams::destroy(cudaStream_t handle) {
    if (std::bit_cast<uintptr_t>(handle) < first_stream_handle)
        throw Refusal(cudaErrorInvalidResourceHandle, "The default stream cannot be destroyed.");
    streams_[number_of(handle)].is_destroyed = true;
    forget_ended();
}

int Streams::number_of(cudaStream_t handle) {
    if (!handle) handle = default_;
    if (handle == cudaStreamLegacy) return 0;
    if (handle == cudaStreamPerThread) {
        thread_local cudaStream_t own = create(true);
        handle = own;
    }
    const uintptr_t number = std::bit_cast<uintptr_t>(handle) - first_stream_handle;
    const auto stream =
        number <= static_cast<uintptr_t>(count_) ? streams_.find(static_cast<int>(number)) : streams_.end();
    if (stream == streams_.end() || stream->second.is_destroyed)
        throw Refusal(cudaErrorInvalidResourceHandle, "Its stream was never created, or has been destroyed.");
    return stream->first;
}

Issued Streams::issue(int stream, Action action, bool blocks, const Event* after) {
    Stream& own = streams_.at(stream);
    HostCommand command{.action = std::move(action), .queue = stream, .blocks = blocks};
    if (own.last >= 0) command.after.push_back(own.last);
    const auto follow = [&](Issued earlier, const StreamClock& clock) {
        if (precedes(earlier, stream)) return;
        command.after.push_back(earlier.command);
        merge_into(own.clock, clock);
    };
    for (const auto& [number, other] : streams_)
        if ((stream == 0 && other.is_blocking) || (number == 0 && own.is_blocking))
            follow({number, other.last}, other.clock);
    if (after) follow(after->mark, after->clock);
    std::erase_if(own.clock, [&](const auto& known) { return is_awaited({known.first, known.second}); });
    own.clock[stream] = own.last = gpu_->issue(std::move(command));
    if (blocks) merge_into(host_, own.clock);
    return {stream, own.last};
}

void Streams::record(Event& event, int stream) {
    event.mark = issue(stream, Marker(), false);
    event.clock = streams_[stream].clock;
    event.time = std::chrono::steady_clock::now();
}

void Streams::await(const Event& event) {
    if (is_awaited(event.mark)) return;
    gpu_->issue({.action = Marker(), .queue = event.mark.stream, .after = {event.mark.command}});
    merge_into(host_, event.clock);
}

void Streams::await_all(Action action) {
    HostCommand command{.action = std::move(action)};
    for (const auto& [number, stream] : streams_) {
        if (is_awaited({number, stream.last})) continue;
        command.after.push_back(stream.last);
        host_[number] = stream.last;
    }
    gpu_->issue(std::move(command));
    forget_ended();
}

void Streams::forget_ended() {
    std::erase_if(streams_, [&](const auto& stream) {
        return stream.second.is_destroyed && is_awaited({stream.first, stream.second.last});
    });
}

bool Streams::is_awaited(Issued issued) const {
    return has_seen(host_, issued);
}

bool Streams::precedes(Issued issued, int stream) const {
    return is_awaited(issued) || has_seen(streams_.at(stream).clock, issued);
}

}  // namespace passlens::cuda
