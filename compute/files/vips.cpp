#include "files/vips.hpp"

#include <mutex>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace passlens {

void start_vips() {
    static std::once_flag once;
    std::call_once(once, [] {
        g_log_set_handler(
            "VIPS", static_cast<GLogLevelFlags>(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_INFO),
            [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
        if (VIPS_INIT("passlens") != 0) throw Incomplete("libvips did not start: {}", vips_error_buffer());
        vips_cache_set_max(0);  // Or it serves a file that has changed from its cache.
    });
}

std::string take_vips_error(const vips::VError& error) {
    const std::string_view all = trimmed(error.what());
    std::string first(all.substr(0, all.find('\n')));
    vips_error_clear();
    return first;
}

}  // namespace passlens
