#pragma once

#include "cuda_runtime/runtime.hpp"

namespace passlens::cuda {

/// One end of a copy, on the host or on the device.
struct Side {
    uint64_t address = 0;
    size_t pitch = 0;
    size_t slice_rows = 0;

    Side(const void* start, size_t row_step, size_t rows = 0)
        : address(reinterpret_cast<uint64_t>(start)), pitch(row_step), slice_rows(rows) {}
};

/// Empty for a call that is not asynchronous.
using Async = std::optional<cudaStream_t>;

/// The extent's width is in bytes. These throw Refusal.
void copy(Runtime& runtime, Side to, Side from, cudaExtent extent, cudaMemcpyKind kind, Async stream);
void fill(Runtime& runtime, Side to, int value, cudaExtent extent, Async stream);
/// If it is freed, leaves a command at which the replay says so.
void require_alive(Gpu& gpu, int allocation, bool is_write);

}  // namespace passlens::cuda
