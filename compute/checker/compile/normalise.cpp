#include "compile/normalise.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compile/stops.hpp"
#include "machine/hooks.hpp"

namespace passlens {
namespace {

void replace(llvm::Instruction& instruction, llvm::Value* value) {
    instruction.replaceAllUsesWith(value);
    instruction.eraseFromParent();
}

llvm::Value* as_word(Builder& builder, llvm::Value* value) {
    if (value->getType()->isPointerTy()) return builder.CreatePtrToInt(value, builder.getInt64Ty());
    if (value->getType()->isIntegerTy()) return builder.CreateSExtOrTrunc(value, builder.getInt64Ty());
    return builder.CreateBitCast(builder.CreateFPCast(value, builder.getDoubleTy()), builder.getInt64Ty());
}

void lower_printf(llvm::CallInst& call) {
    Builder builder(&call);
    for (llvm::Value* argument : llvm::drop_begin(call.args())) {
        if (argument->getType()->isAggregateType()) refuse(call, "printing a struct");
        const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(argument->getType());
        for (unsigned lane = 0; lane < (vector ? vector->getNumElements() : 1); ++lane)
            call_hook(builder, "__replay_print_value", builder.getVoidTy(),
                      {as_word(builder, vector ? builder.CreateExtractElement(argument, lane) : argument)});
    }
    replace(call,
            call_hook(builder, "__replay_print", builder.getInt32Ty(), {as_word(builder, call.getArgOperand(0))}));
}

/// Saturates, as GPUs do. Types narrower than int go through an int, and so wrap.
void define_conversion(llvm::CastInst& cast) {
    Builder builder(&cast);
    const bool narrow = cast.getType()->getScalarSizeInBits() < 32;
    llvm::Type* wide = narrow ? cast.getType()->getWithNewBitWidth(32) : cast.getType();
    const auto intrinsic =
        narrow || llvm::isa<llvm::FPToSIInst>(cast) ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
    replace(cast, builder.CreateTrunc(builder.CreateIntrinsic(intrinsic, {wide, cast.getSrcTy()}, {cast.getOperand(0)}),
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

bool is_supported(const llvm::CallBase& call, const llvm::Function& callee) {
    const auto is_pointer = [](const llvm::Value* argument) { return argument->getType()->isPointerTy(); };
    const llvm::StringRef name = callee.getName();
    if (llvm::isa<llvm::MemIntrinsic>(call) || call.isLifetimeStartOrEnd()) return true;
    if (std::ranges::any_of(call.args(), is_pointer) || call.getType()->isPointerTy()) return false;
    if (callee.isIntrinsic()) return !callee.isTargetIntrinsic() && callee.doesNotAccessMemory();
    if (!callee.isDeclaration()) return true;
    return name == "__replay_query"
               ? call.arg_size() == 2 && llvm::isa<llvm::ConstantInt>(call.getArgOperand(0))
               : stop_at(name) || (starts_with(name, "__replay_") && hooks().contains(abi::hook_prefix + name.str()));
}

std::string source_name(llvm::StringRef symbol) {
    const std::string whole = llvm::demangle(symbol.str());
    const std::string name = whole.substr(0, whole.find_first_of("<("));
    return name.substr(name.rfind(' ') + 1);
}

}  // namespace

void lower_builtins(llvm::Function& function) {
    std::vector<llvm::CallInst*> exits;
    for (llvm::CallInst* call : all_of<llvm::CallInst>(function)) {
        const llvm::StringRef name = callee_name(*call);
        Builder builder(call);
        if ((name.contains("__replay_cast") || name == "__translate_sampler_initializer") && call->arg_size() == 1)
            replace(*call, builder.CreateBitOrPointerCast(as_word(builder, call->getArgOperand(0)), call->getType()));
        else if (name == "__replay_exit")
            exits.push_back(call);
        else if (name == "printf" && call->arg_size() > 0)
            lower_printf(*call);
        else if (name == "llvm.assume" || name == "llvm.experimental.noalias.scope.decl" ||
                 starts_with(name, "llvm.dbg."))
            call->eraseFromParent();
    }
    // From the last, since each takes the rest of its block with it.
    for (llvm::CallInst* exit : llvm::reverse(exits)) {
        llvm::BasicBlock* block = exit->getParent();
        llvm::changeToUnreachable(exit);
        block->getTerminator()->eraseFromParent();
        Builder(block).CreateRetVoid();
    }
    llvm::removeUnreachableBlocks(function);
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
        } else if (starts_with(callee_name(*instruction), "llvm.fmuladd")) {
            replace(*instruction,
                    builder.CreateFAdd(builder.CreateFMul(instruction->getOperand(0), instruction->getOperand(1)),
                                       instruction->getOperand(2)));
        } else if (llvm::isa<llvm::UnreachableInst>(instruction) && function.getReturnType()->isVoidTy()) {
            builder.CreateRetVoid();
            instruction->eraseFromParent();
        }
    }
}

void refuse_unsupported(llvm::Function& function) {
    for (llvm::Instruction* instruction : all_of(function)) {
        if (llvm::isa<llvm::IndirectBrInst, llvm::VAArgInst>(instruction))
            refuse(*instruction, "computed jumps or va_arg");
        if (const auto* alloca = llvm::dyn_cast<llvm::AllocaInst>(instruction); alloca && !alloca->isStaticAlloca())
            refuse(*instruction, "arrays whose size is not a constant");
        const auto* call = llvm::dyn_cast<llvm::CallBase>(instruction);
        if (!call) continue;
        if (call->isInlineAsm()) refuse(*call, "inline assembly");
        if (!call->getCalledFunction()) refuse(*call, "calls through a function pointer");
        if (!is_supported(*call, *call->getCalledFunction()))
            refuse(*call, fmt::format("the function {}", source_name(callee_name(*call))));
    }
}

}  // namespace passlens
