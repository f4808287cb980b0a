#include "opencl/driver_cache.hpp"

#include <cstdlib>
#include <optional>

#include "system/sealed_folder.hpp"

namespace passlens {
namespace {

constexpr auto pocl_variable = "POCL_CACHE_DIR";

std::string_view folder_name = "built-in";
/// Never destroyed, since the driver uses it until the process ends.
SealedFolder* driver_folder = nullptr;

}  // namespace

void name_driver_cache(std::string_view name) {
    folder_name = name;
}

void with_driver_cache(const std::function<void()>& start_drivers) {
    const char* variable = std::getenv(pocl_variable);
    const auto chosen = variable ? std::optional<std::string>(variable) : std::nullopt;
    if (!driver_folder) {
        std::vector<fs::path> bases;
        if (chosen && !chosen->empty()) bases.push_back(fs::path(*chosen) / own_folder_name());
        if (!cache_folder().empty()) bases.push_back(cache_folder() / "driver");
        driver_folder = new SealedFolder(folder_name, bases);
        std::atexit(seal_driver_cache);
    }
    if (!driver_folder->path().empty()) ::setenv(pocl_variable, driver_folder->path().c_str(), 1);
    start_drivers();
    // Workers take folders of their own.
    chosen ? ::setenv(pocl_variable, chosen->c_str(), 1) : ::unsetenv(pocl_variable);
}

void seal_driver_cache() {
    if (driver_folder) driver_folder->seal();
}

}  // namespace passlens
