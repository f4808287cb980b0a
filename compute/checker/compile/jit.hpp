#pragma once

#include <memory>

#include <llvm/IR/Module.h>

namespace llvm::orc {
class LLJIT;
}

namespace passlens {

/// A module as native code for this machine, which can reach nothing but the replay's hooks.
class NativeCode {
public:
    explicit NativeCode(std::unique_ptr<llvm::Module> module);
    ~NativeCode();

    /// Null if the module has no such symbol.
    void* find(const std::string& symbol) const;

private:
    std::string failure_;
    std::unique_ptr<llvm::orc::LLJIT> jit_;
};

}  // namespace passlens
