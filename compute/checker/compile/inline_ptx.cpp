#include "compile/inline_ptx.hpp"

#include <regex>

#include <llvm/IR/InlineAsm.h>

#include "compile/normalise.hpp"
#include "compile/undefined_arithmetic.hpp"
#include "recording/grid.hpp"

namespace passlens {
namespace {

llvm::Value* own_lane(Builder& builder) {
    const auto along = [&](abi::Query what, unsigned axis) {
        return call_hook(builder, "__replay_query", builder.getInt64Ty(),
                         {builder.getInt32(what + abi::in_passing), builder.getInt32(axis)});
    };
    llvm::Value* rank = builder.getInt64(0);
    for (const unsigned axis : {2, 1, 0})
        rank = builder.CreateAdd(builder.CreateMul(rank, along(abi::local_size, axis)), along(abi::local_id, axis));
    return builder.CreateTrunc(builder.CreateAnd(rank, warp_items - 1), builder.getInt32Ty());
}

/// `relation` is how the lanes in the mask compare with the caller's, or empty for the caller's number.
llvm::Value* lane_register(Builder& builder, const std::string& relation) {
    llvm::Value* lane = own_lane(builder);
    if (relation.empty()) return lane;
    llvm::Value* own = builder.CreateShl(builder.getInt32(1), lane);
    if (relation == "eq") return own;
    llvm::Value* below = builder.CreateSub(own, builder.getInt32(1));
    if (relation == "le" || relation == "gt") below = builder.CreateOr(below, own);
    return relation[0] == 'l' ? below : builder.CreateNot(below);
}

/// Returns whether the statement, which gives no value, is known.
bool lower_statement(Builder& builder, const std::string& text) {
    constexpr uint32_t all_memory = 3, group_scope = 2, device_scope = 3;
    if (text == "trap;") report_breach(builder, CudaRule::trap);
    if (text == "trap;" || text == "exit;") {
        call_hook(builder, "__replay_exit", builder.getVoidTy(), {});
    } else if (text == "membar.cta;" || text == "membar.gl;" || text == "membar.sys;") {
        call_hook(builder, "__replay_fence", builder.getVoidTy(),
                  {builder.getInt32(all_memory), builder.getInt32(__ATOMIC_SEQ_CST),
                   builder.getInt32(text == "membar.cta;" ? group_scope : device_scope)});
    } else {
        return text.empty();
    }
    return true;
}

}  // namespace

void lower_inline_ptx(llvm::Function& function) {
    for (llvm::CallInst* call : all_of<llvm::CallInst>(function)) {
        if (!call->isInlineAsm() || call->arg_size() > 0) continue;
        std::string text(llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString());
        std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; });
        Builder builder(call);
        std::smatch found;
        if (call->getType()->isIntegerTy(32) &&
            std::regex_match(text, found, std::regex(R"(mov\.[usb]32\$0,%(?:laneid|lanemask_(eq|lt|le|gt|ge));)")))
            replace_instruction(*call, lane_register(builder, found.str(1)));
        else if (call->getType()->isVoidTy() && lower_statement(builder, text))
            call->eraseFromParent();
    }
}

}  // namespace passlens
