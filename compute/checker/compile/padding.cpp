#include "compile/padding.hpp"

#include <span>

#include "compile/accesses.hpp"

namespace passlens {
namespace {

constexpr size_t max_padded_bytes = 1 << 16;

void clear_range(std::span<uint8_t> padding, size_t offset, size_t size) {
    for (size_t at = offset; at < std::min(offset + size, padding.size()); ++at) padding[at] = 0;
}

/// LLVM's type of a union is that of one member, so all of it counts.
void clear_members(std::span<uint8_t> padding, size_t offset, llvm::Type* type, const llvm::DataLayout& layout) {
    auto* record = llvm::dyn_cast<llvm::StructType>(type);
    if (record && !(record->hasName() && starts_with(record->getName(), "union."))) {
        for (unsigned index = 0; index < record->getNumElements(); ++index)
            clear_members(padding, offset + layout.getStructLayout(record)->getElementOffset(index),
                          record->getElementType(index), layout);
    } else if (type->isArrayTy()) {
        llvm::Type* element = type->getArrayElementType();
        for (uint64_t index = 0; index < type->getArrayNumElements(); ++index)
            clear_members(padding, offset + index * layout.getTypeAllocSize(element), element, layout);
    } else {
        clear_range(padding, offset, layout.getTypeStoreSize(type));
    }
}

llvm::Type* type_at(llvm::Value* address) {
    address = without_casts(address);
    if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(address)) return step->getResultElementType();
    if (const auto* alloca = llvm::dyn_cast<llvm::AllocaInst>(address)) return alloca->getAllocatedType();
    const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(address);
    return global ? global->getValueType() : nullptr;
}

Bytes or_nothing(Bytes padding) {
    return std::ranges::count(padding, 1) > 0 ? std::move(padding) : Bytes();
}

}  // namespace

// Clang's list knows the padding that an alignment adds, which is an array to LLVM. LLVM's type knows that inside
// arrays and 3-vectors.
Bytes padding_of(llvm::MemTransferInst& copy) {
    const auto* length = llvm::dyn_cast<llvm::ConstantInt>(copy.getLength());
    if (!length || length->getZExtValue() > max_padded_bytes) return {};
    Bytes padding(length->getZExtValue());
    if (const llvm::MDNode* members = copy.getMetadata(llvm::LLVMContext::MD_tbaa_struct)) {
        const auto number = [&](unsigned at) {
            return llvm::mdconst::extract<llvm::ConstantInt>(members->getOperand(at))->getZExtValue();
        };
        std::ranges::fill(padding, 1);
        for (unsigned at = 0; at + 2 < members->getNumOperands(); at += 3)
            clear_range(padding, number(at), number(at + 1));
    }
    const llvm::DataLayout& layout = copy.getModule()->getDataLayout();
    for (llvm::Type* type : {type_at(copy.getRawSource()), type_at(copy.getRawDest())}) {
        if (!type || layout.getTypeAllocSize(type) != padding.size()) continue;
        Bytes gaps(padding.size(), 1);
        clear_members(gaps, 0, type, layout);
        std::ranges::transform(padding, gaps, padding.begin(), std::bit_or());
    }
    return or_nothing(std::move(padding));
}

Bytes padding_of(const Parameter& parameter) {
    if (parameter.kind != ParameterKind::buffer || parameter.bytes > max_padded_bytes) return {};
    Bytes padding(parameter.bytes, 1);
    for (const Field& field : parameter.fields)
        clear_range(padding, field.offset, field.is_pointer ? sizeof(uint64_t) : size_of(field.type));
    return or_nothing(std::move(padding));
}

void forget_aliasing(llvm::Module& module) {
    for (llvm::Function& function : module)
        for (llvm::Instruction& instruction : llvm::instructions(function))
            instruction.setAAMetadata(llvm::AAMDNodes());
}

}  // namespace passlens
