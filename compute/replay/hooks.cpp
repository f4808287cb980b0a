#include "replay/hooks.hpp"

#include <cstring>

#include <dlfcn.h>

#include "replay/images.hpp"
#include "replay/print.hpp"
#include "replay/scheduler.hpp"

namespace passlens {
namespace {

std::array<uint32_t, 4> last_texel;
std::vector<uint64_t> values_to_print;

template <typename Lambda>
void* address(Lambda lambda) {
    return reinterpret_cast<void*>(+lambda);
}

void fill(uint64_t at, uint64_t size, uint32_t site, uint32_t byte) {
    Machine& machine = Machine::running();
    const Bytes bytes(std::min<size_t>(size, machine.region(abi::region_of(at)).bytes),
                      byte);  // More is out of bounds.
    machine.store(at, size, site, bytes.data());
}

/// What LLVM's code generator may call in place of an instruction.
void add_compiler_support(std::map<std::string, void*>& symbols) {
    const auto add = [&](void* library, const std::string& name) {
        if (void* symbol = dlsym(library, name.c_str())) symbols[name] = symbol;
    };
    void* mathematics = dlopen("libm.so.6", RTLD_LAZY);
    for (const std::string name :
         {"sin", "cos",  "sincos", "exp",  "exp2",  "exp10", "log",   "log2", "log10",     "pow",   "sqrt",
          "fma", "fmod", "fmin",   "fmax", "floor", "ceil",  "trunc", "rint", "nearbyint", "round", "ldexp"})
        for (const char* suffix : {"", "f"}) add(mathematics, name + suffix);
    for (const char* name : {"memcpy", "memmove", "memset", "__extendhfsf2", "__truncsfhf2", "__truncdfhf2"})
        add(RTLD_DEFAULT, name);
}

std::map<std::string, void*> all_hooks() {
    std::map<std::string, void*> symbols{
        // Only the instrumenter can spell these.
        {"replay.registers", &abi::registers},
        {"replay.frame", address([](uint64_t bytes) { return frame_memory(bytes); })},
        {"replay.expire", address([] { throw Cancelled(); })},
        {"replay.load",
         address([](uint64_t at, uint64_t size, uint32_t site) { return Machine::running().load(at, size, site); })},
        {"replay.store", address([](uint64_t at, uint64_t size, uint32_t site, const uint8_t* value) {
             Machine::running().store(at, size, site, value);
         })},
        {"replay.atomic",
         address([](uint64_t at, uint64_t size, uint32_t site) { return Machine::running().atomic(at, size, site); })},
        {"replay.fill", reinterpret_cast<void*>(fill)},
        {"replay.renew", address([](uint32_t region) { Machine::running().renew(region); })},
        {"replay.unwritten", address([](uint32_t region, uint64_t offset, uint64_t size, uint32_t site) {
             Machine::running().report_unwritten(region, offset, size, site);
         })},
        // A kernel can call these itself, so they take no real address.
        {"__replay_image_info", reinterpret_cast<void*>(image_info)},
        {"__replay_read_image", address([](uint64_t image, int sampler, double x, double y, double z, int as) {
             last_texel = read_image(image, sampler, {x, y, z}, as);
         })},
        {"__replay_texel", address([](uint32_t channel) { return last_texel[channel % 4]; })},
        {"__replay_write_image",
         address([](uint64_t image, int x, int y, int z, double r, double g, double b, double a) {
             write_image(image, {x, y, z}, {r, g, b, a});
         })},
        {"__replay_print_value", address([](uint64_t bits) { values_to_print.push_back(bits); })},
        {"__replay_print", address([](uint64_t format) {
             print(format, std::exchange(values_to_print, {}));
             return 0;
         })},
    };
    add_compiler_support(symbols);
    return symbols;
}

}  // namespace

const std::map<std::string, void*>& hooks() {
    static const std::map<std::string, void*> symbols = all_hooks();
    return symbols;
}

}  // namespace passlens
