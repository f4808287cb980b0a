#include "cuda_runtime/launches.hpp"
#include "recording/cuda_limits.hpp"
#include "recording/grid.hpp"

namespace passlens::cuda {
namespace {

/// Clang calls a kernel's stub between pushing and popping these, so only the push is on the line of the <<< >>>.
struct Pushed {
    Configuration configuration;
    std::optional<int> stack;
};

thread_local std::vector<Pushed> pushed_launches;
thread_local std::optional<int> popped_stack;

cudaError_t launch_stub(const char* name, const void* stub, const Configuration& asked, void** arguments) {
    const std::optional<int> stack = std::exchange(popped_stack, {});
    if (stack) name = "the launch";
    return call(name, [&](Runtime& runtime) {
        runtime.gpu.begin_call(name, stack);
        launch(runtime, runtime.modules.kernel(stub), asked, arguments);
    });
}

/// As Clang lays it out.
struct FatBinary {
    int magic, version;
    const char* embedded;
};

}  // namespace
}  // namespace passlens::cuda

using namespace passlens::cuda;
namespace limits = passlens::cuda_limits;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): Clang's code calls these.
extern "C" {

Module* __cudaRegisterFatBinary(const FatBinary* binary) {
    Module* module = nullptr;
    call(__func__, [&](Runtime& runtime) {
        module = &runtime.modules.add(binary->embedded);
        if (module->head.has_stream_per_thread != 0) runtime.streams.give_each_thread_a_default();
    });
    return module;
}

/// The host may read a managed variable before it calls anything.
void __cudaRegisterFatBinaryEnd(Module* module) {
    if (module && module->entry.find("__managed__") != std::string_view::npos)
        call(__func__, [&](Runtime& runtime) { runtime.modules.load(*module); });
}

void __cudaUnregisterFatBinary(Module* /*module*/) {}

void __cudaRegisterFunction(Module* module, const void* stub, const char* symbol) {
    call(__func__, [&](Runtime& runtime) { runtime.modules.add(stub, {module, symbol}); });
}

void __cudaRegisterVar(Module* module, uint8_t* on_host, const char* symbol) {
    call(__func__, [&](Runtime& runtime) { runtime.modules.add({module, on_host, symbol}); });
}

void __cudaRegisterTexture(Module* module, uint8_t* on_host, const char* symbol, const char* /*name*/, int /*shape*/,
                           cudaTextureReadMode mode) {
    call(__func__, [&](Runtime& runtime) { runtime.modules.add({module, on_host, symbol, mode}); });
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, void* stream) {
    Pushed& pushed =
        pushed_launches.emplace_back(Configuration{grid, block, shared_bytes, static_cast<cudaStream_t>(stream)});
    call(__func__, [&](Runtime& runtime) { pushed.stack = runtime.gpu.journal().stack(); });
    return 0;
}

int __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, cudaStream_t* stream) {
    const auto [asked, stack] = pushed_launches.back();
    pushed_launches.pop_back();
    std::tie(*grid, *block, *shared_bytes, *stream) =
        std::tie(asked.grid, asked.block, asked.shared_bytes, asked.stream);
    popped_stack = stack;
    return 0;
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
    return launch_stub(__func__, stub, {grid, block, shared_bytes, stream}, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                                        cudaStream_t stream) {
    return launch_stub(__func__, stub, {grid, block, shared_bytes, stream, true}, arguments);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* to, const void* stub) {
    return call(__func__, [&](Runtime& runtime) {
        const Kernel& kernel = runtime.modules.kernel(stub);
        const int version = runtime.modules.architecture() / 10;
        required(to) = {.sharedSizeBytes = kernel.shared_bytes,
                        .maxThreadsPerBlock = static_cast<int>(max_threads_of(kernel)),
                        .numRegs = 32,
                        .ptxVersion = version,
                        .binaryVersion = version,
                        .maxDynamicSharedSizeBytes = static_cast<int>(max_dynamic_bytes_of(kernel))};
    });
}

cudaError_t cudaFuncSetAttribute(const void* stub, cudaFuncAttribute attribute, int value) {
    return call(__func__, [&](Runtime& runtime) {
        Kernel& kernel = runtime.modules.kernel(stub);
        if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
        const int architecture = runtime.modules.architecture();
        if (value < 0 || kernel.shared_bytes + value > limits::shared_bytes(architecture))
            throw Refusal(
                cudaErrorInvalidValue,
                "It asks for {} bytes of shared memory, and a block on sm_{} has {}. Name a newer GPU with -arch.",
                value, architecture / 10, limits::shared_bytes(architecture));
        kernel.max_dynamic_bytes = value;
    });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* to, const void* stub, int threads,
                                                          size_t dynamic_bytes) {
    return call(__func__, [&](Runtime& runtime) {
        if (threads <= 0) throw Refusal(cudaErrorInvalidValue, "Its block has {} threads.", threads);
        const size_t warps = (threads + passlens::warp_items - 1) / passlens::warp_items;
        const size_t shared = std::max<size_t>(runtime.modules.kernel(stub).shared_bytes + dynamic_bytes, 1);
        required(to) = static_cast<int>(
            std::min({limits::processor_blocks, limits::processor_threads / passlens::warp_items / warps,
                      limits::shared_bytes(runtime.modules.architecture()) / shared}));
    });
}
