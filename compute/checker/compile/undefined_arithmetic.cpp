#include "compile/undefined_arithmetic.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compile/normalise.hpp"

namespace passlens {
namespace {

/// A result with more uses than this counts as used.
constexpr size_t max_traced_uses = 16;

/// Clang masks the count of a shift in OpenCL, whose rules say so.
bool is_cuda(const llvm::Module& module) {
    return llvm::StringRef(module.getTargetTriple()).contains("cuda");
}

/// Saturates, as GPUs do. Narrow types go through 32 bits, and so wrap: in CUDA through their own signedness, as nvcc's
/// code does, and in OpenCL through an int, as CPU devices do.
void define_conversion(llvm::CastInst& cast) {
    Builder builder(&cast);
    const bool narrow = cast.getType()->getScalarSizeInBits() < 32;
    llvm::Type* wide = narrow ? cast.getType()->getWithNewBitWidth(32) : cast.getType();
    const auto intrinsic = (narrow && !is_cuda(*cast.getModule())) || llvm::isa<llvm::FPToSIInst>(cast)
                               ? llvm::Intrinsic::fptosi_sat
                               : llvm::Intrinsic::fptoui_sat;
    replace_instruction(
        cast, builder.CreateTrunc(builder.CreateIntrinsic(intrinsic, {wide, cast.getSrcTy()}, {cast.getOperand(0)}),
                                  cast.getType()));
}

/// Where the division would trap, it divides by 1.
void define_division(llvm::BinaryOperator& division) {
    Builder builder(&division);
    llvm::Type* type = division.getType();
    llvm::Value* divisor = llvm::isa<llvm::Constant>(division.getOperand(1))
                               ? division.getOperand(1)
                               : builder.CreateFreeze(division.getOperand(1));
    llvm::Value* traps = builder.CreateIsNull(divisor);
    if (division.getOpcode() == llvm::Instruction::SDiv || division.getOpcode() == llvm::Instruction::SRem) {
        llvm::Constant* lowest =
            llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(type->getScalarSizeInBits()));
        traps = builder.CreateOr(traps,
                                 builder.CreateAnd(builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type)),
                                                   builder.CreateICmpEQ(division.getOperand(0), lowest)));
    }
    division.setOperand(1, builder.CreateSelect(traps, llvm::ConstantInt::get(type, 1), divisor));
}

llvm::Constant* width_of(const llvm::Instruction& shift) {
    return llvm::ConstantInt::get(shift.getType(), shift.getType()->getScalarSizeInBits());
}

bool may_be_too_wide(const llvm::Instruction& shift) {
    return llvm::computeKnownBits(shift.getOperand(1), shift.getModule()->getDataLayout())
        .getMaxValue()
        .uge(shift.getType()->getScalarSizeInBits());
}

/// A GPU shifts all the bits out.
void define_shift(llvm::BinaryOperator& shift) {
    Builder builder(&shift);
    llvm::Value* fits = builder.CreateICmpULT(shift.getOperand(1), width_of(shift));
    shift.setOperand(
        1, builder.CreateSelect(fits, shift.getOperand(1),
                                builder.CreateSub(width_of(shift), llvm::ConstantInt::get(shift.getType(), 1))));
    if (shift.getOpcode() != llvm::Instruction::AShr)
        shift.setOperand(
            0, builder.CreateSelect(fits, shift.getOperand(0), llvm::Constant::getNullValue(shift.getType())));
}

/// Where a result starts to matter: before an instruction, if a condition has a value.
struct Consumer {
    llvm::Instruction* before;
    llvm::Value* condition = nullptr;
    bool when = true;

    bool operator==(const Consumer&) const = default;
};

struct Suspect {
    llvm::Instruction* operation;
    std::vector<Consumer> consumers;
    bool drops_lanes = false;  ///< Of a vector, of which only some lanes may be meant.
};

/// Compilers move arithmetic down to where it is needed, and kernels rely on it: `q = a / b; if (b) out = q;`.
class ConsumerFinder {
public:
    explicit ConsumerFinder(llvm::Function& function) : tree_(function), after_(function), loops_(tree_) {}

    Suspect trace(llvm::Instruction& operation) const {
        Suspect suspect{&operation};
        llvm::SmallPtrSet<llvm::Instruction*, 16> seen;
        for (std::vector waiting{&operation}; !waiting.empty();) {
            llvm::Instruction* value = waiting.back();
            waiting.pop_back();
            for (const llvm::Use& use : value->uses()) {
                auto* user = llvm::cast<llvm::Instruction>(use.getUser());
                suspect.drops_lanes |=
                    is_kept_in_variable(use) ||
                    llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst, llvm::ShuffleVectorInst>(user);
                if (picks_lanes(use)) continue;
                if (passes_on(use)) {
                    if (seen.insert(user).second) waiting.push_back(user);
                    continue;
                }
                const Consumer consumer = outside_loops(consumer_of(use), operation);
                if (suspect.consumers.size() == max_traced_uses ||
                    (!consumer.condition && after_.dominates(consumer.before->getParent(), operation.getParent())))
                    return {&operation, {{&operation}}, suspect.drops_lanes};
                if (std::ranges::count(suspect.consumers, consumer) == 0) suspect.consumers.push_back(consumer);
            }
        }
        return suspect;
    }

private:
    /// A vector of which single lanes are read stays in memory.
    static bool is_kept_in_variable(const llvm::Use& use) {
        const auto* store = llvm::dyn_cast<llvm::StoreInst>(use.getUser());
        return store && llvm::isa<llvm::AllocaInst>(store->getPointerOperand());
    }

    /// OpenCL's select, or ?: on vectors, which Clang makes of masks. What they pick is not followed.
    static bool picks_lanes(const llvm::Use& use) {
        const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
        return starts_with(callee_name(*user), "_Z6select") ||
               (user->getType()->isVectorTy() &&
                (llvm::isa<llvm::SelectInst>(user) || user->getOpcode() == llvm::Instruction::And));
    }

    static bool passes_on(const llvm::Use& use) {
        const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
        if (llvm::isa<llvm::SelectInst>(user)) return use.getOperandNo() == 0;
        if (const auto* call = llvm::dyn_cast<llvm::CallInst>(user))
            return !call->getType()->isVoidTy() && !starts_with(callee_name(*call), "__replay_");
        return !llvm::isa<llvm::PHINode>(user) && !user->isTerminator() && !user->mayReadOrWriteMemory();
    }

    static Consumer consumer_of(const llvm::Use& use) {
        auto* user = llvm::cast<llvm::Instruction>(use.getUser());
        if (llvm::isa<llvm::SelectInst>(user)) return {user, user->getOperand(0), use.getOperandNo() == 1};
        const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
        if (!phi) return {user};
        llvm::Instruction* jump = phi->getIncomingBlock(use)->getTerminator();
        const auto* branch = llvm::dyn_cast<llvm::BranchInst>(jump);
        if (!branch || !branch->isConditional()) return {jump};
        return {jump, branch->getCondition(), branch->getSuccessor(0) == phi->getParent()};
    }

    /// A use on every turn of an inner loop is checked once, before it.
    Consumer outside_loops(Consumer consumer, const llvm::Instruction& operation) const {
        for (const llvm::Loop* loop = loops_.getLoopFor(consumer.before->getParent());
             loop && !consumer.condition && !loop->contains(&operation) && loop->getLoopPreheader() &&
             loop->getLoopLatch() && tree_.dominates(consumer.before->getParent(), loop->getLoopLatch());
             loop = loop->getParentLoop())
            consumer.before = loop->getLoopPreheader()->getTerminator();
        return consumer;
    }

    llvm::DominatorTree tree_;
    llvm::PostDominatorTree after_;
    llvm::LoopInfo loops_;
};

bool is_suspect(const llvm::Instruction& instruction) {
    const llvm::DILocation* at = instruction.getDebugLoc();
    if (!at || starts_with(at->getFilename(), prelude_folder)) return false;
    if (instruction.isShift())
        return is_cuda(*instruction.getModule()) && !instruction.getType()->isVectorTy() &&
               may_be_too_wide(instruction);
    if (!instruction.isIntDivRem()) return false;
    const auto* divisor = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
    return !divisor || divisor->isZero();
}

void check_at(const Consumer& consumer, const Suspect& suspect) {
    const llvm::Instruction& operation = *suspect.operation;
    Builder builder(consumer.before);
    builder.SetCurrentDebugLocation(operation.getDebugLoc());
    llvm::Value* operand = operation.getOperand(1);
    llvm::Value* is_undefined =
        operation.isShift() ? builder.CreateICmpUGE(operand, width_of(operation)) : builder.CreateIsNull(operand);
    if (is_undefined->getType()->isVectorTy())
        is_undefined =
            suspect.drops_lanes ? builder.CreateAndReduce(is_undefined) : builder.CreateOrReduce(is_undefined);
    if (consumer.condition)
        is_undefined =
            builder.CreateAnd(is_undefined, consumer.when ? consumer.condition : builder.CreateNot(consumer.condition));
    if (operation.isShift())
        report_breach_if(builder, is_undefined, CudaRule::wide_shift, operand, width_of(operation));
    else
        report_breach_if(builder, is_undefined, CudaRule::division_by_zero);
}

}  // namespace

void report_breach(Builder& builder, CudaRule rule, llvm::Value* first, llvm::Value* second) {
    const auto number = [&](llvm::Value* value) {
        return value ? builder.CreateSExtOrTrunc(value, builder.getInt64Ty()) : builder.getInt64(0);
    };
    call_hook(builder, "__replay_breach_of_c", builder.getVoidTy(),
              {builder.getInt32(static_cast<uint32_t>(rule)), number(first), number(second)})
        ->addFnAttr(llvm::Attribute::Cold);
}

void report_breach_if(Builder& builder, llvm::Value* condition, CudaRule rule, llvm::Value* first,
                      llvm::Value* second) {
    if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition); known && known->isZero()) return;
    Builder rarely(llvm::SplitBlockAndInsertIfThen(builder.CreateFreeze(condition), &*builder.GetInsertPoint(), false,
                                                   llvm::MDBuilder(builder.getContext()).createBranchWeights(1, 1000)));
    rarely.SetCurrentDebugLocation(builder.getCurrentDebugLocation());
    report_breach(rarely, rule, first, second);
}

void check_arithmetic(llvm::Function& function) {
    std::optional<ConsumerFinder> finder;
    std::vector<Suspect> suspects;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (!is_suspect(instruction)) continue;
        if (!finder) finder.emplace(function);
        suspects.push_back(finder->trace(instruction));
    }
    for (const Suspect& suspect : suspects)
        for (const Consumer& consumer : suspect.consumers) check_at(consumer, suspect);
}

void define_arithmetic(llvm::Function& function) {
    for (llvm::Instruction* instruction : all_of(function)) {
        instruction->dropPoisonGeneratingFlags();
        if (llvm::isa<llvm::FPMathOperator>(instruction)) instruction->copyFastMathFlags(llvm::FastMathFlags());
        Builder builder(instruction);
        if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
            define_conversion(*llvm::cast<llvm::CastInst>(instruction));
        } else if (instruction->isIntDivRem()) {
            define_division(*llvm::cast<llvm::BinaryOperator>(instruction));
        } else if (instruction->isShift() && is_cuda(*function.getParent()) && may_be_too_wide(*instruction)) {
            define_shift(*llvm::cast<llvm::BinaryOperator>(instruction));
        } else if (starts_with(callee_name(*instruction), "llvm.fmuladd")) {
            replace_instruction(*instruction, builder.CreateFAdd(builder.CreateFMul(instruction->getOperand(0),
                                                                                    instruction->getOperand(1)),
                                                                 instruction->getOperand(2)));
        } else if (llvm::isa<llvm::UnreachableInst>(instruction) && function.getReturnType()->isVoidTy()) {
            builder.CreateRetVoid();
            instruction->eraseFromParent();
        }
    }
}

}  // namespace passlens
