#pragma once

#include "support/cases.hpp"

// The cases of tests/cases/findings, whose README says what they hold.
namespace passlens {

/// By "FILE_NAME".
inline const std::map<std::string, toml::table>& small_kernels() {
    static const auto all = [] {
        std::map<std::string, toml::table> found;
        for (const auto& file : std::filesystem::directory_iterator(PASSLENS_SOURCES "/tests/cases/findings"))
            if (file.path().extension() == ".toml")
                for (const auto& [name, table] : toml::parse_file(file.path().string()))
                    found[file.path().stem().string() + "_" + std::string(name.str())] = *table.as_table();
        return found;
    }();
    return all;
}

inline std::string text_of_kernel(const toml::table& kernel) {
    if (kernel["source"]) return kernel["source"].value_or("");
    const auto* head = kernel["cuda"].value_or(false)
                           ? "__global__ void k(const int* in, int* out, int* spare) {\n"
                             "int l = threadIdx.x, x = blockIdx.x * blockDim.x + l;"
                           : "kernel void k(global const int* in, global int* out, global int* spare) {\n"
                             "int l = get_local_id(0), x = get_global_id(0);";
    return fmt::format("{}\n{}\n{}\n}}", kernel["before"].value_or(""), head, kernel["body"].value_or(""));
}

}  // namespace passlens
