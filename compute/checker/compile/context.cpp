#include "compile/context.hpp"

namespace passlens {
namespace {

bool is_made_from(const llvm::Value* value, const llvm::Value* global) {
    const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(value);
    return value == global ||
           (expression && std::ranges::any_of(expression->operand_values(),
                                              [&](const llvm::Value* part) { return is_made_from(part, global); }));
}

/// A constant cannot hold an argument, so constant expressions become instructions.
void replace_global(llvm::Instruction& user, const llvm::Value* global, llvm::Value* context) {
    auto* phi = llvm::dyn_cast<llvm::PHINode>(&user);
    for (llvm::Use& operand : user.operands()) {
        if (operand.get() == global) operand.set(context);
        if (!is_made_from(operand.get(), global)) continue;
        llvm::Instruction* computed = llvm::cast<llvm::ConstantExpr>(operand.get())->getAsInstruction();
        computed->insertBefore(phi ? phi->getIncomingBlock(operand)->getTerminator() : &user);
        replace_global(*computed, global, context);
        if (phi)
            phi->setIncomingValueForBlock(phi->getIncomingBlock(operand), computed);
        else
            operand.set(computed);
    }
}

void hand_context_to(llvm::CallInst& call, llvm::Value* context) {
    Builder builder(&call);
    std::vector<llvm::Value*> arguments{context};
    arguments.insert(arguments.end(), call.arg_begin(), call.arg_end());
    llvm::CallInst* hook = call_hook(builder, abi::hook_prefix + callee_name(call).str(), call.getType(), arguments);
    if (call.hasFnAttr(llvm::Attribute::Cold)) hook->addFnAttr(llvm::Attribute::Cold);
    call.replaceAllUsesWith(hook);
    call.eraseFromParent();
}

}  // namespace

void pass_context(llvm::Function& function) {
    const llvm::Value* registers = function.getParent()->getNamedGlobal(registers_symbol);
    for (llvm::Instruction* instruction : all_of(function)) replace_global(*instruction, registers, function.getArg(0));
    for (llvm::CallInst* call : all_of<llvm::CallInst>(function)) {
        const llvm::StringRef callee = callee_name(*call);
        if ((starts_with(callee, "replay.") || starts_with(callee, "__replay_")) &&
            call->getCalledFunction()->isDeclaration())
            hand_context_to(*call, function.getArg(0));
    }
}

}  // namespace passlens
