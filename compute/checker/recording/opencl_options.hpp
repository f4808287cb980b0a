#pragma once

#include "recording/source.hpp"

// What an OpenCL program's build options say.
namespace passlens {

struct OpenClVersion {
    std::string_view name;  ///< As -cl-std spells it.
    int number = 0;         ///< As __OPENCL_C_VERSION__ has it. For C++, that of the OpenCL C beneath it.
    bool is_cpp = false;
};

bool has_option(const Source& source, std::string_view option);
/// By the last -cl-std, and otherwise 1.2. Throws InputError for one that is no version.
OpenClVersion opencl_version_of(const Source& source);
/// Whether a launch's last groups may be smaller, so that its range need be no multiple of them.
bool allows_uneven_groups(const Source& source);

}  // namespace passlens
