#pragma once

#include <deque>

#include "cuda_runtime/host_memory.hpp"
#include "recording/embedded_source.hpp"

namespace passlens::cuda {

struct Module;

struct Kernel {
    Module* module = nullptr;
    std::string symbol;
    std::optional<Signature> signature;
    size_t shared_bytes = 0;                  ///< Static.
    std::optional<size_t> max_dynamic_bytes;  ///< If the host has asked for more than the usual.
};

/// A file-scope variable or a texture reference.
struct Global {
    Module* module = nullptr;
    uint8_t* on_host = nullptr;
    std::string symbol;
    std::optional<cudaTextureReadMode> read_mode;  ///< Of a texture reference.
    std::optional<DeviceVariable> declared;
    int allocation = -1;
};

/// The device's side of one source file. It is compiled when it is first needed.
struct Module {
    EmbeddedSource head;
    std::string_view entry;
    int program = -1;
    std::vector<Global*> globals;
};

/// What the program's objects registered as they were loaded, by its address on the host.
class Modules {
public:
    Modules(Gpu& gpu, HostMemory& memory) : gpu_(&gpu), memory_(&memory) {}

    Module& add(const char* embedded);
    void add(const void* stub, const Kernel& kernel) { kernels_.try_emplace(stub, kernel); }
    void add(const Global& global);
    void load(Module& module);

    /// These two throw Refusal, and load its module.
    Kernel& kernel(const void* stub);
    Global& global(const void* on_host);
    /// Of a variable.
    int allocation_of(Global& global);
    /// As __CUDA_ARCH__ has it: the newest that any file was built for.
    int architecture() const;

private:
    /// Adds to its source the files whose device code it may use, and returns those.
    std::vector<Module*> link(const Module& module, Source& source);

    Gpu* gpu_;
    HostMemory* memory_;
    std::deque<Module> modules_;
    std::map<const void*, Kernel> kernels_;
    std::map<const void*, Global> globals_;
};

}  // namespace passlens::cuda
