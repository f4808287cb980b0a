#include "compile/alignment.hpp"

#include <regex>

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/Support/KnownBits.h>

#include "compile/accesses.hpp"
#include "compile/effects.hpp"

namespace passlens {
namespace {

/// Shows that an address always lies a given way past a multiple of an alignment.
class AlignmentProof {
public:
    AlignmentProof(const llvm::DataLayout& layout, uint64_t alignment, bool has_skewed_buffers)
        : layout_(&layout), low_bits_(alignment - 1), has_skewed_buffers_(has_skewed_buffers) {}

    bool holds(llvm::Value* address, uint64_t past) {
        address = without_casts(address);
        past &= low_bits_;
        // A pointer that steps through a loop is assumed to be right, and must then stay so.
        if (const auto [known, is_new] = assumed_.try_emplace(address, past); !is_new) return known->second == past;
        if (auto* step = llvm::dyn_cast<llvm::GEPOperator>(address)) return holds_for_step(*step, past);
        if (auto* phi = llvm::dyn_cast<llvm::PHINode>(address))
            return llvm::all_of(phi->incoming_values(), [&](llvm::Value* each) { return holds(each, past); });
        if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(address))
            return holds(choice->getTrueValue(), past) && holds(choice->getFalseValue(), past);
        if (llvm::isa<llvm::Argument>(address))
            return past == 0 && address->getType()->isPointerTy() && !has_skewed_buffers_;
        return past == 0 && llvm::isa<llvm::AllocaInst, llvm::GlobalVariable, llvm::ConstantPointerNull>(address);
    }

private:
    bool holds_for_step(llvm::GEPOperator& step, uint64_t past) {
        for (auto at = llvm::gep_type_begin(step); at != llvm::gep_type_end(step); ++at) {
            const auto* fixed = llvm::dyn_cast<llvm::ConstantInt>(at.getOperand());
            if (llvm::StructType* record = at.getStructTypeOrNull()) {
                past -= layout_->getStructLayout(record)->getElementOffset(fixed->getZExtValue());
                continue;
            }
            const uint64_t stride = layout_->getTypeAllocSize(at.getIndexedType());
            if (fixed) {
                past -= stride * fixed->getSExtValue();
            } else if ((stride & low_bits_) != 0) {
                const unsigned zeros = llvm::computeKnownBits(at.getOperand(), *layout_).countMinTrailingZeros();
                if ((stride << std::min(zeros, 32U) & low_bits_) != 0) return false;
            }
        }
        return holds(step.getPointerOperand(), past);
    }

    const llvm::DataLayout* layout_;
    uint64_t low_bits_;
    bool has_skewed_buffers_;
    std::map<const llvm::Value*, uint64_t> assumed_;
};

/// Clang asks less of the later members of CUDA's float4 and its kin than of the first, but the whole must be aligned.
void widen_to_cuda_vector(MemoryUse& use, const llvm::DataLayout& layout) {
    static const std::regex vector_name(R"(struct\.(u?(char|short|int|long|longlong)|float|double)[24])");
    const auto* member = llvm::dyn_cast<llvm::GEPOperator>(use.address);
    auto* record = member ? llvm::dyn_cast<llvm::StructType>(member->getSourceElementType()) : nullptr;
    if (!record || !record->hasName() || member->getNumIndices() != 2 || use.alignment < use.size ||
        !std::regex_match(record->getName().str(), vector_name))
        return;
    use.alignment = std::min<uint64_t>(layout.getTypeAllocSize(record), 16);
    use.skipped = use.size * llvm::cast<llvm::ConstantInt>(member->getOperand(2))->getZExtValue();
}

/// Compilers align arrays of words generously, and real programs count on it. Arrays of bytes they pack.
bool is_packed_variable(const MemoryUse& use, const llvm::DataLayout& layout) {
    const llvm::Value* object = llvm::getUnderlyingObject(without_casts(use.address), 0);
    return llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(object) && region_of(object) != abi::dynamic_shared &&
           object->getPointerAlignment(layout).value() < std::min<uint64_t>(use.alignment, 4);
}

}  // namespace

void check_alignment(llvm::Function& function, Program& program, bool has_skewed_buffers) {
    const llvm::DataLayout& layout = function.getParent()->getDataLayout();
    for (llvm::Instruction* access : all_of(function))
        for (MemoryUse use : memory_uses(*access)) {
            widen_to_cuda_vector(use, layout);
            if (use.alignment == 1 || is_real_address(*access, use.address)) continue;
            Builder builder(access);
            llvm::Value* alignment = builder.getInt64(use.alignment);
            llvm::Value* is_aligned = builder.getTrue();
            if (!AlignmentProof(layout, use.alignment, has_skewed_buffers).holds(use.address, use.skipped)) {
                llvm::Value* past = builder.CreateAnd(
                    builder.CreateSub(as_address_word(builder, use.address), builder.getInt64(use.skipped)),
                    use.alignment - 1);
                is_aligned = builder.CreateIsNull(past);
                breach_if(builder.CreateNot(is_aligned), *access, use, MemoryRule::misaligned, {alignment, past},
                          program);
            }
            if (is_packed_variable(use, layout))
                breach_if(is_aligned, *access, use, MemoryRule::aligned_by_luck, {alignment}, program);
        }
}

}  // namespace passlens
