#pragma once

#include <string>

#include "recording/scalar.hpp"

namespace passlens {

/// A file-scope variable or texture reference of CUDA's, which the host can reach by its symbol.
struct DeviceVariable {
    std::string symbol, name;
    Bytes initial;
    bool is_managed = false;

    void serialize(auto& archive) { archive(symbol, name, initial, is_managed); }
};

}  // namespace passlens
