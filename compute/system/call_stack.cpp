#include "system/call_stack.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include "system/file_io.hpp"

namespace passlens {

std::vector<void*> return_addresses() {
    constexpr int max_frames = 16;
    std::vector<void*> addresses(max_frames);
    addresses.resize(backtrace(addresses.data(), max_frames));
    return addresses;
}

std::optional<std::pair<std::string, uint64_t>> place_in_module(void* code) {
    Dl_info info{};
    link_map* module = nullptr;
    if (dladdr1(code, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) return std::nullopt;
    std::error_code gone;
    const fs::path file = fs::canonical(*module->l_name != '\0' ? module->l_name : "/proc/self/exe", gone);
    if (gone) return std::nullopt;
    return std::pair(file.string(), reinterpret_cast<uint64_t>(code) - module->l_addr);
}

}  // namespace passlens
