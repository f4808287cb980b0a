#pragma once

#include <map>

#include "compile/compiler.hpp"
#include "recording/recording.hpp"

namespace passlens {

/// Compiles the programs of recordings, and keeps those of the last one for the next. For one thread at a time; what
/// it has compiled, any number may run.
class Programs {
public:
    /// Compiles the source afresh, since its headers may have changed.
    const Inspection& inspect(const Source& source, const std::vector<std::string>& entries);
    /// Throws CompileError. The result lasts until either is called again.
    ProgramSupplier supplier_for(const Recording& recording);
    /// Of a launch of the recording that was last given.
    const Signature& signature_of(const Launch& launch) const {
        return compiled_[launch.program].compiler->inspection().kernel(launch.kernel);
    }

private:
    struct Compiled {
        Source source;
        std::shared_ptr<Compiler> compiler;
    };

    std::vector<Compiled> compiled_;
};

}  // namespace passlens
