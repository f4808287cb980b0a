#pragma once

#include <memory>

#include "machine/program.hpp"
#include "recording/device_variable.hpp"
#include "recording/signature.hpp"

namespace passlens {

/// One source file, compiled for the replay as far as it is asked for. LLVM stays behind this header.
class Compiler {
public:
    /// `entries` are the kernels that will be asked for. An empty name means the only kernel, if there is but one.
    Compiler(const Source& source, const std::vector<std::string>& entries);
    ~Compiler();

    /// With the entries analysed, as far as the replay supports them.
    const Inspection& inspection() const;
    bool has_analysed(const std::string& kernel) const;
    /// Makes it an entry, if it is none yet.
    const Signature& analyse(const std::string& kernel);
    std::vector<DeviceVariable> device_variables() const;
    /// Throws Incomplete, naming any construct that is not supported.
    const Program& program(const std::string& kernel, Build build);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace passlens
