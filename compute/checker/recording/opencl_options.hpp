#pragma once

#include "recording/source.hpp"

// What an OpenCL program's build options say.
namespace passlens {

struct OpenClVersion {
    std::string_view name;  ///< As -cl-std spells it.
    int number = 0;         ///< As __OPENCL_C_VERSION__ has it. For C++, that of the OpenCL C beneath it.
    bool is_cpp = false;
};

/// Options of ours, with which a captured program tells of its device: its extensions and features, with commas
/// between, and its __OPENCL_VERSION__.
constexpr std::string_view device_extensions_option = "-cl-device-extensions=";
constexpr std::string_view device_version_option = "-cl-device-version=";

/// -D, -U or -I, with its value attached.
bool is_preprocessor_option(std::string_view option);
/// What follows `start` in the last option that begins so.
std::optional<std::string> option_value(const Source& source, std::string_view start);
bool has_option(const Source& source, std::string_view option);
/// By the last -cl-std, and otherwise 1.2. Throws InputError for one that is no version.
OpenClVersion opencl_version_of(const Source& source);
/// Whether a launch's last groups may be smaller, so that its range need be no multiple of them.
bool allows_uneven_groups(const Source& source);

}  // namespace passlens
