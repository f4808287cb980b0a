#include "compile/demands.hpp"

#include <llvm/IR/DebugInfoMetadata.h>

#include "compile/checks.hpp"

namespace passlens {

Demands demands_of(const llvm::Function& body, const Signature& signature, const Translation& translation) {
    const llvm::Function& kernel = *translation.module->getFunction(signature.symbol);
    const llvm::DataLayout& layout = body.getParent()->getDataLayout();
    Demands demands{
        .place = {kernel.getSubprogram() ? kernel.getSubprogram()->getFilename().str() : "", signature.line},
        .max_group_items = signature.max_group_items,
        .constant_bytes = translation.constant_bytes,
        .waits_for_grid = signature.waits_for_grid};
    for (const llvm::GlobalVariable& global : body.getParent()->globals())
        if (global.getAddressSpace() == local_address_space && !global.use_empty())
            demands.shared_bytes += layout.getTypeAllocSize(global.getValueType());
    for (const llvm::Argument& argument : kernel.args()) {
        llvm::Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
        demands.parameter_bytes =
            llvm::alignTo(demands.parameter_bytes, layout.getABITypeAlign(type)) + layout.getTypeAllocSize(type);
    }
    return demands;
}

}  // namespace passlens
