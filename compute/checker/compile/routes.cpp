#include "compile/routes.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "compile/accesses.hpp"
#include "compile/checks.hpp"
#include "compile/effects.hpp"

namespace passlens {
namespace {

Origins origins_of(llvm::Value* address) {
    Origins origins = 0;
    llvm::SetVector<llvm::Value*> values;
    values.insert(address);
    for (size_t next = 0; next < values.size(); ++next) {
        llvm::Value* value = without_casts(values[next]);
        if (auto* step = llvm::dyn_cast<llvm::GEPOperator>(value))
            values.insert(step->getPointerOperand());
        else if (auto* phi = llvm::dyn_cast<llvm::PHINode>(value))
            values.insert(phi->value_op_begin(), phi->value_op_end());
        else if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(value))
            values.insert(std::next(choice->value_op_begin()), choice->value_op_end());
        else if (const auto* parameter = llvm::dyn_cast<llvm::Argument>(value))
            origins |= origin_of(parameter->getArgNo());
        else if (llvm::isa<llvm::GlobalVariable, llvm::AllocaInst, llvm::ConstantData>(value))
            origins |= no_parameter;
        else
            return any_origin;
    }
    return origins;
}

/// CUDA's loads through a cache are plain ones in the prelude, and are known by the function that holds them.
Route::Means means_of(const llvm::Instruction& access) {
    if (callee_name(access) == "__replay_copy") return Route::asynchronous;
    for (const llvm::DILocation* at = access.getDebugLoc(); at && starts_with(at->getFilename(), prelude_folder);
         at = at->getInlinedAt()) {
        const std::string_view function = at->getScope()->getSubprogram()->getName().split('<').first;
        if (function == "__ldg") return Route::cached;
        if (function.starts_with("surf")) return Route::surface;
    }
    return Route::plain;
}

}  // namespace

Route route_of(const llvm::Instruction& access) {
    auto& instruction = const_cast<llvm::Instruction&>(access);
    const llvm::StringRef callee = callee_name(access);
    if (callee == "__replay_read_image") return {.reads = origins_of(access.getOperand(0)), .means = Route::image};
    if (callee == "__replay_write_image") return {.writes = origins_of(access.getOperand(0)), .means = Route::image};
    Route route;
    for (const MemoryUse& use : memory_uses(instruction)) {
        const Origins origins = origins_of(use.address);
        if (use.reads) route.reads = origins;
        if (use.writes) route.writes = origins;
    }
    route.means = means_of(access);
    route.moves_pointer =
        llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) && llvm::getLoadStoreType(&instruction)->isPointerTy();
    return route;
}

Origins restricted_parameters(const llvm::Function& kernel) {
    Origins restricted = 0;
    for (const llvm::Argument& parameter : kernel.args())
        if (parameter.hasNoAliasAttr() && origin_of(parameter.getArgNo()) != any_origin)
            restricted |= origin_of(parameter.getArgNo());
    return restricted;
}

bool shares_pointers(llvm::Function& function) {
    return llvm::any_of(all_of<llvm::StoreInst>(function), [](const llvm::StoreInst* store) {
        if (!store->getValueOperand()->getType()->isPointerTy() || writes_of(*store).regions.empty()) return false;
        llvm::SmallVector<const llvm::Value*> objects;
        llvm::getUnderlyingObjects(store->getValueOperand(), objects, nullptr, 0);
        return llvm::any_of(objects, [](const llvm::Value* object) {
            return llvm::isa<llvm::AllocaInst>(object) ||
                   object->getType()->getPointerAddressSpace() == local_address_space;
        });
    });
}

}  // namespace passlens
