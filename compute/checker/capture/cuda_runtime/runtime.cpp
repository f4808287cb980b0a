#include "cuda_runtime/runtime.hpp"

#include "recording/host_rules.hpp"

namespace passlens::cuda {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
thread_local std::string_view next_arguments;

Runtime& the_runtime();

/// While it lives, this thread has the runtime to itself.
class Turn {
public:
    Turn() : alone_(the_runtime().mutex), is_first_(!std::exchange(is_in_runtime, true)) {}
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { is_in_runtime = !is_first_; }

    /// False if the runtime has interrupted itself.
    bool is_first() const { return is_first_; }

private:
    std::scoped_lock<std::recursive_mutex> alone_;
    bool is_first_;
};

void print_for_kernels(Runtime& runtime) {
    const std::string text = std::exchange(runtime.printed, {});
    std::fwrite(text.data(), 1, text.size(), stdout);
}

bool mend_fault(const MemoryFault& fault) {
    Runtime& runtime = the_runtime();
    const Turn turn;
    runtime.gpu.begin_call("the host");
    if (fault.address) return runtime.memory.mend(fault, turn.is_first());
    for (const uint64_t word : fault.registers)
        if (const std::optional<Spot> spot = runtime.gpu.spot_of(word)) {
            runtime.gpu.report({HostRule::host_follows_device_pointer, runtime.gpu.buffer(spot->allocation).name});
            break;
        }
    return false;
}

/// Never destroyed, since the program's own destructors may still free memory.
Runtime& the_runtime() {
    static Runtime* const runtime = [] {
        handle_memory_faults(mend_fault);
        std::atexit([] {
            const Turn turn;
            print_for_kernels(the_runtime());
            the_runtime().memory.remark_on_gaps();
        });
        return new Runtime;
    }();
    return *runtime;
}

cudaError_t outcome_of(const char* name, const std::function<void(Runtime&)>& work, Runtime& runtime) {
    try {
        if (runtime.broken != cudaSuccess) runtime.hear_from_device();
        work(runtime);
        return cudaSuccess;
    } catch (const Refusal& refusal) {
        if (*refusal.what() != '\0')
            runtime.gpu.report({HostRule::refused_call, name,
                                fmt::format("{} The error is {}.", refusal.what(), cudaGetErrorName(refusal.error()))});
        return refusal.error();
    } catch (const std::exception& error) {
        if (!runtime.gpu.journal().is_recording()) fmt::print(stderr, "passlens: {}\n", message_of(error));
        runtime.gpu.journal().unseen(message_of(error));
        return runtime.broken = cudaErrorNotSupported;
    }
}

}  // namespace

void Runtime::hear_from_device() {
    print_for_kernels(*this);
    if (broken != cudaSuccess) throw Refusal(broken, "");
}

void hear_of(const HostAccess& access) {
    if (is_in_runtime) return;
    const Turn turn;
    the_runtime().gpu.begin_call("the host");
    the_runtime().memory.note(access);
}

cudaError_t call(const char* name, const std::function<void(Runtime&)>& work) {
    Runtime& runtime = the_runtime();
    const Turn turn;
    runtime.gpu.begin_call(name);
    runtime.memory.open_pages();
    const cudaError_t error = outcome_of(name, work, runtime);
    runtime.memory.close_pages();
    if (error != cudaSuccess) last_error = error;
    return error;
}

std::string take_name(std::string_view otherwise) {
    // As in "(void**)&images[i].pixels, bytes" or "reinterpret_cast<void**>(&input), bytes".
    std::string_view text = std::exchange(next_arguments, {});
    text = text.substr(0, text.find(','));
    const size_t sign = text.rfind('&');
    text.remove_prefix(sign != std::string_view::npos ? sign + 1
                       : text.ends_with(')')          ? text.rfind('(') + 1
                                                      : text.rfind(')') + 1);
    text.remove_prefix(std::min(text.find_first_not_of(" ("), text.size()));
    text = text.substr(0, text.find_first_of(" )"));
    return std::string(text.empty() ? otherwise : text);
}

}  // namespace passlens::cuda

using namespace passlens::cuda;

void __cudaNameNext(const char* arguments) {
    next_arguments = arguments;
}

cudaError_t cudaPeekAtLastError() {
    return last_error;
}

cudaError_t cudaGetLastError() {
    const cudaError_t error = last_error;
    const std::scoped_lock alone(the_runtime().mutex);
    if (the_runtime().broken == cudaSuccess) last_error = cudaSuccess;
    return error;
}

cudaError_t cudaDeviceReset() {
    {
        const std::scoped_lock alone(the_runtime().mutex);
        the_runtime().broken = last_error = cudaSuccess;
    }
    return cudaDeviceSynchronize();
}

const char* cudaGetErrorName(cudaError_t error) {
#define NAME_OF_ERROR(name, number, text) \
    if (error == (number)) return "cudaError" #name;
    __CUDA_ERRORS(NAME_OF_ERROR)
    return error == cudaSuccess ? "cudaSuccess" : "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define TEXT_OF_ERROR(name, number, text) \
    if (error == (number)) return text;
    __CUDA_ERRORS(TEXT_OF_ERROR)
    return error == cudaSuccess ? "no error" : cudaGetErrorName(error);
}
