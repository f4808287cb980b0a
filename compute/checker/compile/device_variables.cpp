#include "compile/device_variables.hpp"

#include <llvm/Analysis/ConstantFolding.h>

#include "compile/llvm.hpp"

namespace passlens {
namespace {

std::optional<Bytes> first_bytes_of(llvm::GlobalVariable& global) {
    const llvm::DataLayout& layout = global.getParent()->getDataLayout();
    Bytes bytes(layout.getTypeAllocSize(global.getValueType()));
    llvm::Constant* value = global.getInitializer();
    if (value->isNullValue() || llvm::isa<llvm::UndefValue>(value)) return bytes;
    for (size_t at = 0; at < bytes.size(); ++at) {
        const llvm::Constant* byte = llvm::ConstantFoldLoadFromConst(value, llvm::Type::getInt8Ty(global.getContext()),
                                                                     llvm::APInt(64, at), layout);
        if (const auto* number = llvm::dyn_cast_or_null<llvm::ConstantInt>(byte))
            bytes[at] = number->getZExtValue();
        else if (!llvm::isa_and_nonnull<llvm::UndefValue>(byte))
            return std::nullopt;
    }
    return bytes;
}

}  // namespace

std::vector<DeviceVariable> device_variables_of(const Translation& translation) {
    std::vector<DeviceVariable> variables;
    for (const auto& [symbol, declared] : translation.variables) {
        llvm::GlobalVariable* global = translation.module->getNamedGlobal(symbol);
        if (!global || !global->hasInitializer() || global->getAddressSpace() == local_address_space) continue;
        if (std::optional<Bytes> initial = first_bytes_of(*global))
            variables.push_back(
                {symbol, declared.name, std::move(*initial), translation.managed_symbols.contains(symbol)});
    }
    return variables;
}

}  // namespace passlens
