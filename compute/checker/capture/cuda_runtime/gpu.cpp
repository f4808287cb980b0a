#include "cuda_runtime/gpu.hpp"

#include <future>

#include "cuda_runtime/host_accesses.hpp"
#include "machine/abi.hpp"
#include "system/call_stack.hpp"

namespace passlens::cuda {
namespace {

/// A worker ends with the thread that started it, and the program's own threads come and go.
std::unique_ptr<ChildProcess> start_worker() {
    const auto library = place_in_module(reinterpret_cast<void*>(start_worker));
    if (!library) throw Incomplete("The CUDA runtime of passlens is gone. Build the program again.");
    const fs::path program = fs::path(library->first).replace_filename(live::worker_program);
    std::packaged_task start([program] { return std::make_unique<ChildProcess>(program.string()); });
    std::future worker = start.get_future();
    std::thread([task = std::move(start)]() mutable {
        is_in_runtime = true;
        task();
        while (true) std::this_thread::sleep_for(std::chrono::hours(24));
    }).detach();
    return worker.get();
}

}  // namespace

uint64_t Spot::address() const {
    return abi::address_of(abi::first_allocation + allocation) + offset;
}

live::Reply Gpu::ask(const live::Request& request) {
    if (!worker_) worker_ = start_worker();
    const std::optional<std::string> bytes = worker_->ask(live::encode(request), {});
    if (!bytes) throw Incomplete("The stand-in for the GPU crashed ({}).", worker_->end());
    live::Reply reply = live::decode_reply(*bytes);
    if (!reply.failure.empty()) throw Incomplete("{}", reply.failure);
    return reply;
}

int Gpu::allocate(Allocation allocation, Buffer::Kind kind) {
    if (journal_.allocation_count() >= static_cast<int>(max_allocations))
        throw Incomplete("The program makes over a million allocations.");
    const size_t bytes = allocation.layout.bytes();
    if (kind != Buffer::view) {
        if (bytes > free_bytes_)
            throw Refusal(cudaErrorMemoryAllocation, "It asks for {} bytes, and the device has {} left.", bytes,
                          free_bytes_);
        free_bytes_ -= bytes;
        if (names_.contains(allocation.name))
            allocation.name += fmt::format(" ({})", ++last_numbers_[allocation.name] + 1);
        names_.insert(allocation.name);
    }
    const int number = journal_.add(allocation);
    buffers_[number] = {allocation.name, bytes, kind};
    ask(live::Allocate{number, std::move(allocation)});
    return number;
}

int Gpu::allocate(const std::string& name, size_t bytes, Buffer::Kind kind, Bytes contents) {
    return allocate({.name = name,
                     .layout = Layout::list_of(Scalar::u8, bytes),
                     .contents = std::move(contents),
                     .is_untyped = true},
                    kind);
}

void Gpu::release(int allocation) {
    Buffer& gone = buffers_.at(allocation);
    gone.is_freed = true;
    if (gone.kind != Buffer::view) {
        free_bytes_ += gone.bytes;
        names_.erase(gone.name);
    }
    ask(Free{allocation});
}

Copy Gpu::upload_of(const live::Write& write) {
    return {
        {journal_.is_recording() ? journal_.host_bytes(write.rows) : 0, {}, write.region[0]}, write.to, write.region};
}

std::optional<Spot> Gpu::spot_of(uint64_t address) const {
    const Spot start{static_cast<int>(abi::region_of(address)) - static_cast<int>(abi::first_allocation)};
    if (address >> abi::region_shift >= abi::max_regions || !buffers_.contains(start.allocation)) return std::nullopt;
    return Spot{start.allocation, static_cast<int64_t>(address - start.address())};
}

void Gpu::begin_call(const char* name, std::optional<int> stack) {
    call_ = name;
    stack_ = stack;
}

int Gpu::issue(HostCommand command) {
    if (!stack_) stack_ = journal_.stack();
    if (std::this_thread::get_id() != first_thread_.value_or(std::this_thread::get_id()))
        journal_.remark("Several of the host's threads use the device. A wait by one was taken to count for all.");
    if (!first_thread_) first_thread_ = std::this_thread::get_id();
    command.name = call_;
    return journal_.issue(command, *stack_);
}

}  // namespace passlens::cuda
