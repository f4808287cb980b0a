#include "compile/accesses.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace passlens {
namespace {

constexpr auto alignment_mark = "passlens.alignment";

uint64_t constant_or_one(const llvm::Value* value) {
    const auto* number = llvm::dyn_cast<llvm::ConstantInt>(value);
    return number ? number->getZExtValue() : 1;
}

MemoryUse plain_use(llvm::Instruction& access) {
    MemoryUse use{llvm::getLoadStorePointerOperand(&access),
                  size_of(llvm::getLoadStoreType(&access), *access.getModule()),
                  llvm::getLoadStoreAlignment(&access).value()};
    (llvm::isa<llvm::LoadInst>(access) ? use.reads : use.writes) = true;
    if (const llvm::MDNode* mark = access.getMetadata(alignment_mark)) {
        use.alignment = llvm::mdconst::extract<llvm::ConstantInt>(mark->getOperand(0))->getZExtValue();
        use.skipped = llvm::mdconst::extract<llvm::ConstantInt>(mark->getOperand(1))->getZExtValue();
    }
    return use;
}

}  // namespace

llvm::SmallVector<MemoryUse, 2> memory_uses(llvm::Instruction& instruction) {
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) return {plain_use(instruction)};
    llvm::SmallVector<MemoryUse, 2> uses;
    const llvm::StringRef callee = callee_name(instruction);
    if (const auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
        const uint64_t size = constant_or_one(block->getLength());
        if (const auto* transfer = llvm::dyn_cast<llvm::MemTransferInst>(block))
            uses.push_back({transfer->getRawSource(), size, transfer->getSourceAlign().valueOrOne().value(), 0, true});
        uses.push_back({block->getRawDest(), size, block->getDestAlign().valueOrOne().value(), 0, false, true});
    } else if (callee == "__replay_atomic") {
        const auto* type = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
        const uint64_t size = type && type->getZExtValue() <= static_cast<uint64_t>(Scalar::f64)
                                  ? size_of(static_cast<Scalar>(type->getZExtValue()))
                                  : 1;
        uses.push_back({instruction.getOperand(0), size, size, 0, true, true});
    } else if (callee == "__replay_copy") {
        const uint64_t size = constant_or_one(instruction.getOperand(2));
        const uint64_t alignment = llvm::isPowerOf2_64(size) ? size : 1;
        uses.push_back({instruction.getOperand(1), size, alignment, 0, true});
        uses.push_back({instruction.getOperand(0), size, alignment, 0, false, true});
    }
    return uses;
}

void inherit_alignment(llvm::Instruction& part, llvm::Align whole, uint64_t skipped) {
    Builder builder(part.getContext());
    part.setMetadata(alignment_mark, llvm::MDNode::get(part.getContext(),
                                                       {llvm::ConstantAsMetadata::get(builder.getInt64(whole.value())),
                                                        llvm::ConstantAsMetadata::get(builder.getInt64(skipped))}));
}

llvm::Value* without_casts(llvm::Value* address) {
    using llvm::Instruction;
    const unsigned opcode = llvm::Operator::getOpcode(address);
    const bool is_cast =
        opcode == Instruction::AddrSpaceCast || opcode == Instruction::PtrToInt || opcode == Instruction::IntToPtr;
    return is_cast ? without_casts(llvm::cast<llvm::User>(address)->getOperand(0)) : address;
}

uint64_t bytes_of(const llvm::AllocaInst& variable) {
    return *variable.getAllocationSizeInBits(variable.getModule()->getDataLayout()) / 8;
}

llvm::Instruction* after_allocas(llvm::Function& function) {
    return &*std::ranges::find_if_not(function.getEntryBlock(),
                                      [](const llvm::Instruction& each) { return llvm::isa<llvm::AllocaInst>(each); });
}

llvm::Value* as_address_word(Builder& builder, llvm::Value* address) {
    return builder.CreateFreeze(builder.CreateBitOrPointerCast(address, builder.getInt64Ty()));
}

llvm::Instruction* rarely(llvm::Value* condition, llvm::Instruction& before) {
    return llvm::SplitBlockAndInsertIfThen(condition, &before, false,
                                           llvm::MDBuilder(before.getContext()).createBranchWeights(1, 1000));
}

void breach_if(llvm::Value* is_broken, llvm::Instruction& access, const MemoryUse& use, MemoryRule rule,
               llvm::ArrayRef<llvm::Value*> numbers, Program& program) {
    Builder builder(rarely(is_broken, access));
    std::vector<llvm::Value*> arguments{builder.getInt32(static_cast<uint32_t>(rule)), site_of(access, program),
                                        use.address ? as_address_word(builder, use.address) : builder.getInt64(0),
                                        builder.getInt64(use.size)};
    for (size_t index = 0; index < 3; ++index)
        arguments.push_back(index < numbers.size() ? numbers[index] : builder.getInt64(0));
    call_hook(builder, "replay.misuse", builder.getVoidTy(), arguments)->addFnAttr(llvm::Attribute::Cold);
}

}  // namespace passlens
