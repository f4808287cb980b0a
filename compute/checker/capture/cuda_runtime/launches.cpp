#include "cuda_runtime/launches.hpp"

#include <cstring>

#include "recording/cuda_limits.hpp"

namespace passlens::cuda {
namespace {

std::array<size_t, 3> sides_of(dim3 size) {
    return {size.x, size.y, size.z};
}

void require_sides(const Kernel& kernel, dim3 size, const char* what, const std::array<size_t, 3>& limits) {
    for (size_t axis = 0; axis < 3; ++axis)
        if (sides_of(size)[axis] == 0 || sides_of(size)[axis] > limits[axis])
            throw Refusal(cudaErrorInvalidConfiguration, "The {} of {} is {}x{}x{}, and its {} must be from 1 to {}.",
                          what, kernel.signature->name, size.x, size.y, size.z, "xyz"[axis], limits[axis]);
}

void require_possible(const Kernel& kernel, const Configuration& asked) {
    const std::string& name = kernel.signature->name;
    require_sides(kernel, asked.block, "block", cuda_limits::block_sides);
    require_sides(kernel, asked.grid, "grid", cuda_limits::grid_sides);
    if (const size_t threads = size_t{asked.block.x} * asked.block.y * asked.block.z; threads > max_threads_of(kernel))
        throw Refusal(threads > cuda_limits::block_threads ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue,
                      "A block of {} has {} threads, and may have {} at most.", name, threads, max_threads_of(kernel));
    if (asked.shared_bytes > max_dynamic_bytes_of(kernel))
        throw Refusal(
            cudaErrorInvalidValue,
            "{} is given {} bytes of dynamic shared memory, and may have {} unless cudaFuncSetAttribute allows more.",
            name, asked.shared_bytes, max_dynamic_bytes_of(kernel));
}

Argument argument_of(Runtime& runtime, const Parameter& parameter, const void* given) {
    const auto* bytes = static_cast<const uint8_t*>(given);
    Argument argument{.value = Bytes(bytes, bytes + (parameter.takes_buffer() ? sizeof(void*) : parameter.bytes))};
    for (size_t offset = 0; offset + sizeof(void*) <= argument.value.size(); offset += sizeof(void*)) {
        uint64_t word = 0;
        std::memcpy(&word, bytes + offset, sizeof word);
        std::optional<Spot> spot = runtime.memory.spot_of(word);
        if (!spot) continue;
        if (runtime.gpu.buffer(spot->allocation).kind == Buffer::view) spot->offset = 0;
        if (parameter.takes_buffer())
            return {.kind = parameter.kind, .allocation = spot->allocation, .displacement = spot->offset};
        // A number that only looks like an address is put back as it was, unless it is the host's.
        argument.pointers.push_back({offset, spot->allocation, spot->offset});
    }
    return argument;
}

std::vector<Symbol> symbols_of(Runtime& runtime, const Kernel& kernel) {
    std::vector<Symbol> symbols;
    for (Global* global : kernel.module->globals) {
        if (!global->declared) continue;
        const std::string& name = global->declared->name;
        if (std::ranges::count(kernel.signature->variables, name, &Parameter::name) +
                std::ranges::count(kernel.signature->preset_variables, name, &Parameter::name) ==
            0)
            continue;
        if (!global->read_mode)
            symbols.push_back({name, runtime.modules.allocation_of(*global)});
        else if (const auto view = runtime.textures.view_of(reinterpret_cast<const textureReference*>(global->on_host),
                                                            *global->read_mode))
            symbols.push_back({name, *view});
    }
    return symbols;
}

Launch launch_of(Runtime& runtime, const Kernel& kernel, const Configuration& asked, void** arguments) {
    const Signature& signature = *kernel.signature;
    Launch made{.program = kernel.module->program,
                .kernel = signature.name,
                .shared_bytes = asked.shared_bytes,
                .symbols = symbols_of(runtime, kernel),
                .is_cooperative = asked.is_cooperative};
    double threads = 1;
    for (size_t axis = 0; axis < 3; ++axis) {
        made.local.push_back(sides_of(asked.block)[axis]);
        made.global.push_back(sides_of(asked.block)[axis] * sides_of(asked.grid)[axis]);
        threads *= static_cast<double>(made.global.back());
    }
    while (made.global.size() > 1 && made.global.back() == 1) made.global.pop_back();
    made.local.resize(made.global.size());
    if (threads > max_work_items || signature.parameters.size() > max_parameters)
        throw Incomplete("The launch of {} has more threads or parameters than the replay supports.", signature.name);
    for (const Parameter& parameter : signature.parameters)
        made.arguments.push_back(argument_of(runtime, parameter, *arguments++));
    return made;
}

}  // namespace

size_t max_threads_of(const Kernel& kernel) {
    const size_t bound = kernel.signature->max_group_items;
    return bound > 0 ? std::min(bound, cuda_limits::block_threads) : cuda_limits::block_threads;
}

size_t max_dynamic_bytes_of(const Kernel& kernel) {
    return kernel.max_dynamic_bytes.value_or(cuda_limits::static_shared_bytes -
                                             std::min(kernel.shared_bytes, cuda_limits::static_shared_bytes));
}

void launch(Runtime& runtime, Kernel& kernel, const Configuration& asked, void** arguments) {
    const int stream = runtime.streams.number_of(asked.stream);
    require_possible(kernel, asked);
    const Launch made = launch_of(runtime, kernel, asked, arguments);
    runtime.memory.push();
    const Issued issued = runtime.streams.issue(stream, runtime.gpu.journal().add(made), false);
    const live::Reply reply = runtime.gpu.ask(live::Start{made, runtime.memory.twins()});
    for (const live::Touch& touch : reply.touches) runtime.memory.note(touch, issued);
    runtime.printed += reply.printed;
    std::fputs(reply.complaints.c_str(), stderr);
    constexpr std::array errors{cudaSuccess, cudaErrorIllegalAddress, cudaErrorAssert, cudaErrorLaunchFailure};
    runtime.broken = errors.at(static_cast<size_t>(reply.crash));
}

}  // namespace passlens::cuda
