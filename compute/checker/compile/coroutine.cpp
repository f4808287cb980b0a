#include "compile/context.hpp"
#include "compile/stops.hpp"

namespace passlens {
namespace {

llvm::Function* new_function(llvm::Module& module, llvm::StringRef name, llvm::FunctionType* type) {
    auto* function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module);
    function->setUWTableKind(llvm::UWTableKind::Default);  // Hooks throw through it when the replay must end.
    llvm::BasicBlock::Create(module.getContext(), "", function);
    return function;
}

void add_resume(llvm::Module& module) {
    Builder builder(module.getContext());
    llvm::Function* resume = new_function(module, "replay.resume",
                                          llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false));
    builder.SetInsertPoint(&resume->front());
    builder.CreateIntrinsic(llvm::Intrinsic::coro_resume, {}, {resume->getArg(0)});
    builder.CreateRetVoid();
}

/// Frames lie side by side, and LLVM does not round their size up to the alignment that its vector moves assume.
llvm::Value* frame_stride(Builder& builder) {
    llvm::Value* size = builder.CreateIntrinsic(llvm::Intrinsic::coro_size, {builder.getInt64Ty()}, {});
    llvm::Value* alignment = builder.CreateIntrinsic(llvm::Intrinsic::coro_align, {builder.getInt64Ty()}, {});
    llvm::Value* padding = builder.CreateSub(alignment, builder.getInt64(1));
    return builder.CreateAnd(builder.CreateAdd(size, padding), builder.CreateNot(padding));
}

}  // namespace

void make_coroutine(llvm::Function& function) {
    llvm::Module& module = *function.getParent();
    Builder builder(module.getContext());
    llvm::Function* start =
        new_function(module, "replay.start", llvm::FunctionType::get(builder.getPtrTy(), {builder.getPtrTy()}, false));
    start->setPresplitCoroutine();
    builder.SetInsertPoint(&start->front());
    for (llvm::AllocaInst* alloca : all_of<llvm::AllocaInst>(function)) {
        alloca->removeFromParent();
        builder.Insert(alloca);
    }
    llvm::Constant* null = llvm::ConstantPointerNull::get(builder.getPtrTy());
    llvm::Value* id = builder.CreateIntrinsic(llvm::Intrinsic::coro_id, {}, {builder.getInt32(0), null, null, null});
    // A kernel that never stops needs no frame of ours: coro.alloc lets LLVM put it on the stack.
    const bool stops = std::ranges::any_of(
        all_of(function), [](const llvm::Instruction* each) { return callee_name(*each) == "replay.stop"; });
    llvm::Value* memory = null;
    if (stops)
        memory = call_hook(builder, "replay.frame", builder.getPtrTy(), {frame_stride(builder)});
    else
        builder.CreateIntrinsic(llvm::Intrinsic::coro_alloc, {}, {id});
    llvm::Value* frame = builder.CreateIntrinsic(llvm::Intrinsic::coro_begin, {}, {id, memory});
    builder.CreateBr(&function.front());

    // Loaded at each use, so that they take no room in every work-item's frame.
    for (llvm::Argument& argument : function.args())
        while (!argument.use_empty()) {
            auto* user = llvm::cast<llvm::Instruction>(argument.user_back());
            builder.SetInsertPoint(llvm::isa<llvm::PHINode>(user) ? &function.front().front() : user);
            const size_t offset = offsetof(abi::Registers, arguments) + argument.getArgNo() * abi::max_value_bytes;
            llvm::LoadInst* value =
                builder.CreateAlignedLoad(argument.getType(), register_at(builder, offset), llvm::Align(1));
            value->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(module.getContext(), {}));
            user->replaceUsesOfWith(&argument, value);
        }
    for (llvm::BasicBlock& block : llvm::make_early_inc_range(function)) {
        block.removeFromParent();
        block.insertInto(start);
    }
    function.eraseFromParent();

    llvm::BasicBlock* leave = llvm::BasicBlock::Create(module.getContext(), "", start);
    for (llvm::Instruction* instruction : all_of(*start)) {
        if (llvm::isa<llvm::ReturnInst>(instruction)) {
            builder.SetInsertPoint(instruction);
            builder.CreateStore(builder.getInt32(abi::finished), register_at(builder, offsetof(abi::Registers, stop)));
            builder.CreateBr(leave);
            instruction->eraseFromParent();
        } else if (callee_name(*instruction) == "replay.stop") {
            llvm::BasicBlock* block = instruction->getParent();
            llvm::BasicBlock* resumed = block->splitBasicBlock(instruction);
            instruction->eraseFromParent();
            block->getTerminator()->eraseFromParent();
            builder.SetInsertPoint(block);
            llvm::Value* state =
                builder.CreateIntrinsic(llvm::Intrinsic::coro_suspend, {},
                                        {llvm::ConstantTokenNone::get(module.getContext()), builder.getFalse()});
            builder.CreateSwitch(state, leave)->addCase(builder.getInt8(0), resumed);
        }
    }
    builder.SetInsertPoint(leave);
    end_coroutine(builder, frame);
    builder.CreateRet(frame);
    pass_context(*start);
    add_resume(module);
}

}  // namespace passlens
