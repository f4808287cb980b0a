#include "compile/atomics.hpp"

#include "ordering/ordering.hpp"

namespace passlens {
namespace {

using abi::Operation;

/// With whether it compares as signed.
std::pair<Operation, bool> operation_of(const llvm::AtomicRMWInst& update) {
    static const std::map<llvm::StringRef, Operation> by_name{
        {"xchg", Operation::exchange}, {"add", Operation::add},       {"fadd", Operation::add},
        {"sub", Operation::subtract},  {"fsub", Operation::subtract}, {"and", Operation::bit_and},
        {"or", Operation::bit_or},     {"xor", Operation::bit_xor},   {"min", Operation::min},
        {"umin", Operation::min},      {"fmin", Operation::min},      {"max", Operation::max},
        {"umax", Operation::max},      {"fmax", Operation::max}};
    const llvm::StringRef name = llvm::AtomicRMWInst::getOperationName(update.getOperation());
    const auto found = by_name.find(name);
    if (found == by_name.end()) refuse(update, fmt::format("the atomic operation {}", name.str()));
    return {found->second, name == "min" || name == "max"};
}

class AtomicLowerer {
public:
    explicit AtomicLowerer(llvm::Instruction& atomic) : atomic_(&atomic), builder_(&atomic) {}

    /// Returns what stands in its place, if it has a value.
    llvm::Value* lower() {
        if (auto* load = llvm::dyn_cast<llvm::LoadInst>(atomic_))
            return call(load->getPointerOperand(), Operation::load, llvm::Constant::getNullValue(load->getType()),
                        load->getOrdering());
        if (auto* store = llvm::dyn_cast<llvm::StoreInst>(atomic_))
            return call(store->getPointerOperand(), Operation::store, store->getValueOperand(), store->getOrdering());
        if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(atomic_)) {
            const auto [operation, is_signed] = operation_of(*update);
            is_signed_ = is_signed;
            return call(update->getPointerOperand(), operation, update->getValOperand(), update->getOrdering());
        }
        if (auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(atomic_)) {
            llvm::Value* old = call(swap->getPointerOperand(), Operation::swap_if_equal, swap->getNewValOperand(),
                                    swap->getSuccessOrdering(), swap->getCompareOperand(), swap->getFailureOrdering());
            return builder_.CreateInsertValue(
                builder_.CreateInsertValue(llvm::Constant::getNullValue(swap->getType()), old, 0),
                builder_.CreateICmpEQ(old, swap->getCompareOperand()), 1);
        }
        return call_hook(
            builder_, "__replay_fence", builder_.getVoidTy(),
            {number(local_fence | global_fence),
             number(llvm::toCABI(llvm::cast<llvm::FenceInst>(atomic_)->getOrdering())), number(Scope::device)});
    }

private:
    llvm::Value* number(auto value) { return builder_.getInt32(static_cast<uint32_t>(value)); }

    llvm::Value* call(llvm::Value* address, Operation operation, llvm::Value* operand, llvm::AtomicOrdering order,
                      llvm::Value* expected = nullptr,
                      llvm::AtomicOrdering failure_order = llvm::AtomicOrdering::Monotonic) {
        llvm::Type* type = operand->getType();
        const uint64_t bytes = size_of(type, *atomic_->getModule());
        if (bytes > 8 || type->isVectorTy()) refuse(*atomic_, "atomics on this type");
        const int scalar = type->isFloatingPointTy() ? static_cast<int>(Scalar::f16) + std::countr_zero(bytes / 2)
                                                     : 2 * std::countr_zero(bytes) + (is_signed_ ? 1 : 0);
        llvm::Type* bits = builder_.getIntNTy(8 * bytes);
        const auto word = [&](llvm::Value* value) {
            return builder_.CreateZExt(builder_.CreateBitOrPointerCast(value, bits), builder_.getInt64Ty());
        };
        llvm::Value* old =
            call_hook(builder_, "__replay_atomic", builder_.getInt64Ty(),
                      {builder_.CreatePtrToInt(address, builder_.getInt64Ty()), number(scalar), number(operation),
                       word(operand), expected ? word(expected) : builder_.getInt64(0), number(llvm::toCABI(order)),
                       number(llvm::toCABI(failure_order)), number(Scope::device)});
        return builder_.CreateBitOrPointerCast(builder_.CreateTrunc(old, bits), type);
    }

    llvm::Instruction* atomic_;
    Builder builder_;
    bool is_signed_ = false;
};

}  // namespace

void lower_atomics(llvm::Function& function) {
    for (llvm::Instruction* instruction : all_of(function)) {
        if (!instruction->isAtomic()) continue;
        llvm::Value* value = AtomicLowerer(*instruction).lower();
        if (!instruction->use_empty()) instruction->replaceAllUsesWith(value);
        instruction->eraseFromParent();
    }
}

bool may_be_atomic(const llvm::Instruction& instruction, Operation operation) {
    return is_atomic(instruction, operation) ||
           (callee_name(instruction) == "__replay_atomic" &&
            !llvm::isa<llvm::ConstantInt>(instruction.getOperand(atomic_operation)));
}

bool is_atomic(const llvm::Instruction& instruction, Operation operation) {
    if (callee_name(instruction) != "__replay_atomic") return false;
    const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(atomic_operation));
    return constant && constant->equalsInt(static_cast<uint64_t>(operation));
}

}  // namespace passlens
