#include "cuda_runtime/modules.hpp"

#include <cstring>

#include "recording/nvcc_options.hpp"

namespace passlens::cuda {
namespace {

Source source_of(const Module& module) {
    return read_journal(module.entry).recording.programs.at(0);
}

/// Lets the module's launches name a variable that came from another file.
void borrow(const DeviceVariable& variable, const std::vector<Module*>& linked, Module& module) {
    if (std::ranges::count(module.globals, variable.symbol, &Global::symbol) > 0) return;
    std::set<Global*> found;
    for (const Module* other : linked)
        for (Global* global : other->globals)
            if (global->symbol == variable.symbol) found.insert(global);
    if (found.size() > 1)
        throw Incomplete("The replay does not support linking files that each have a device variable \"{}\".",
                         variable.name);
    module.globals.insert(module.globals.end(), found.begin(), found.end());
}

}  // namespace

Module& Modules::add(const char* embedded) {
    Module& module = modules_.emplace_back();
    std::memcpy(&module.head, embedded, sizeof module.head);
    module.entry = {embedded + sizeof module.head, module.head.entry_bytes};
    return module;
}

void Modules::add(const Global& global) {
    global.module->globals.push_back(&globals_.try_emplace(global.on_host, global).first->second);
}

std::vector<Module*> Modules::link(const Module& module, Source& source) {
    std::vector<Module*> linked;
    if (std::ranges::count(source.options, relocatable_option) == 0) return linked;
    const std::vector<std::string> options = source.options;
    for (Module& other : modules_) {
        if (&other == &module) continue;
        Source file = source_of(other);
        // All are compiled with one set of options.
        if (file.options != options) continue;
        source.options.push_back(std::string(linked_file_option) + file.path);
        source.headers.merge(file.headers);
        source.headers[file.path] = std::move(file.text);
        linked.push_back(&other);
    }
    return linked;
}

void Modules::load(Module& module) {
    if (module.program >= 0) return;
    Source source = source_of(module);
    const std::vector<Module*> linked = link(module, source);
    const live::Reply reply = gpu_->ask(live::Load{source});
    module.program = gpu_->journal().add(source);
    for (const DeviceVariable& variable : reply.variables) borrow(variable, linked, module);
    for (Global* global : module.globals) {
        const auto declared = std::ranges::find(reply.variables, global->symbol, &DeviceVariable::symbol);
        if (declared == reply.variables.end() || global->declared) continue;
        global->declared = *declared;
        if (!declared->is_managed) continue;
        std::ranges::copy(declared->initial, global->on_host);
        memory_->add({declared->name, global->on_host, declared->initial.size(), Block::variable});
    }
}

Kernel& Modules::kernel(const void* stub) {
    const auto found = kernels_.find(stub);
    if (found == kernels_.end())
        throw Refusal(cudaErrorInvalidDeviceFunction, "What it names is no __global__ function.");
    Kernel& kernel = found->second;
    if (kernel.signature) return kernel;
    load(*kernel.module);
    const live::Reply reply = gpu_->ask(live::Prepare{kernel.module->program, kernel.symbol});
    kernel.signature = reply.kernel;
    kernel.shared_bytes = reply.shared_bytes;
    return kernel;
}

Global& Modules::global(const void* on_host) {
    const auto found = globals_.find(on_host);
    if (found == globals_.end())
        throw Refusal(
            cudaErrorInvalidSymbol,
            "What it names is no variable of the device's. Give the variable itself, with no & and no quotes.");
    load(*found->second.module);
    return found->second;
}

int Modules::allocation_of(Global& global) {
    if (!global.declared)
        throw Incomplete("The replay does not support the way that \"{}\" is declared.", global.symbol);
    const DeviceVariable& declared = *global.declared;
    if (global.allocation < 0)
        global.allocation = declared.is_managed ? memory_->twin_of(*memory_->block_at(global.on_host))
                                                : gpu_->allocate(declared.name, declared.initial.size(), Buffer::symbol,
                                                                 declared.initial);
    return global.allocation;
}

int Modules::architecture() const {
    int newest = 0;
    for (const Module& module : modules_) newest = std::max(newest, module.head.architecture);
    return newest > 0 ? newest : NvccOptions().architecture;
}

}  // namespace passlens::cuda
