#pragma once

#include <chrono>

#include "cuda_runtime/gpu.hpp"

namespace passlens::cuda {

/// For each stream, the last of its commands that is known to be over.
using StreamClock = std::map<int, int>;

struct Issued {
    int stream = 0, command = -1;
};

struct Event {
    bool is_timed = true;
    Issued mark;  ///< Its command is below 0 until it is recorded.
    StreamClock clock;
    std::chrono::steady_clock::time_point time;
};

/// Commands are run as they come. This keeps the order that a GPU would promise, which is much less.
class Streams {
public:
    using Action = decltype(HostCommand::action);

    explicit Streams(Gpu& gpu) : gpu_(&gpu) {}

    cudaStream_t create(bool is_blocking);
    void destroy(cudaStream_t handle);
    /// Throws Refusal.
    int number_of(cudaStream_t handle);
    void give_each_thread_a_default() { default_ = cudaStreamPerThread; }

    /// `blocks` if the host waits for it.
    Issued issue(int stream, Action action, bool blocks, const Event* after = nullptr);
    void record(Event& event, int stream);
    void await(const Event& event);
    /// The host does this once every stream has ended.
    void await_all(Action action = Marker());

    bool is_awaited(Issued issued) const;
    /// Whether it ends before the stream's last command begins.
    bool precedes(Issued issued, int stream) const;

private:
    struct Stream {
        bool is_blocking = true;  ///< Whether it takes turns with the legacy default stream.
        bool is_destroyed = false;
        int last = -1;
        StreamClock clock;
    };

    void forget_ended();

    Gpu* gpu_;
    std::map<int, Stream> streams_{{0, {}}};
    int count_ = 0;
    cudaStream_t default_ = cudaStreamLegacy;
    StreamClock host_;
};

}  // namespace passlens::cuda
