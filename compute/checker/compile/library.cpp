#include "compile/library.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compile/opencl_module.hpp"

namespace passlens {
namespace {

constexpr size_t max_instructions = 400'000;
constexpr size_t max_call_depth = 200;

bool lacks_builtins(const llvm::Module& module) {
    return std::ranges::any_of(module, is_unresolved);
}

void link_needed(llvm::Module& module, llvm::MemoryBufferRef bitcode) {
    if (!lacks_builtins(module)) return;
    auto library = llvm::getLazyBitcodeModule(bitcode, module.getContext());
    if (!library)
        throw Incomplete("The replay's built-in functions cannot be read: {}", llvm::toString(library.takeError()));
    (*library)->setTargetTriple(module.getTargetTriple());
    (*library)->setDataLayout(module.getDataLayout());
    if (llvm::Linker::linkModules(module, std::move(*library), llvm::Linker::LinkOnlyNeeded))
        throw Incomplete("The kernel's own functions clash with the built-in ones.");
}

void link_usual(llvm::Module& module) {
    link_needed(module, {llvm::StringRef(builtins_file("usual.bc")), "usual"});
    if (!lacks_builtins(module)) return;
    static const auto libclc = llvm::MemoryBuffer::getFile(LIBCLC_BITCODE, false, false);
    if (!libclc) throw Incomplete("The replay needs {}. Install libclc.", LIBCLC_BITCODE);
    link_needed(module, **libclc);
}

/// For a built-in function. None of them calls itself.
bool reaches_machine(const llvm::Function& function) {
    return function.getName().contains("__replay_") ||
           std::ranges::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
               const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
               const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
               return callee && (callee->hasFnAttribute(user_mark) || reaches_machine(*callee));
           });
}

/// Whether it is the user's, or has to do with the machine or with the caller's memory.
bool must_inline(const llvm::Function& function) {
    return function.hasFnAttribute(user_mark) ||
           std::ranges::any_of(function.args(),
                               [](const llvm::Argument& argument) { return argument.getType()->isPointerTy(); }) ||
           reaches_machine(function);
}

}  // namespace

bool is_unresolved(const llvm::Function& function) {
    return function.isDeclaration() && !function.use_empty() && !function.isIntrinsic() &&
           function.getName() != "printf" && function.getName() != "__translate_sampler_initializer" &&
           !function.getName().contains("__replay_");
}

void link_builtins(llvm::Module& module) {
    for (llvm::GlobalValue& value : module.global_values())
        if (starts_with(value.getName().ltrim('\1'), "replay."))
            throw Incomplete("The replay does not support the name \"{}\".", value.getName().str());
    for (llvm::Function& function : module)
        if (!function.isDeclaration()) function.addFnAttr(user_mark);
    if (is_opencl(module)) prepare_opencl(module);
    link_usual(module);
    if (!lacks_builtins(module)) return;
    link_needed(module, {llvm::StringRef(builtins_file("rare.bc")), "rare"});
    link_usual(module);
}

llvm::Function& flatten(llvm::Function& kernel) {
    auto* body = llvm::Function::Create(kernel.getFunctionType(), llvm::Function::ExternalLinkage, "replay.body",
                                        kernel.getParent());
    Builder builder(llvm::BasicBlock::Create(kernel.getContext(), "", body));
    std::vector<llvm::Value*> arguments;
    for (llvm::Argument& argument : body->args()) arguments.push_back(&argument);
    llvm::CallInst* first = builder.CreateCall(&kernel, arguments);
    first->setAttributes(kernel.getAttributes());
    builder.CreateRetVoid();

    size_t instructions = 0;
    std::vector<std::pair<llvm::CallBase*, size_t>> waiting{{first, 0}};
    while (!waiting.empty()) {
        const auto [call, depth] = waiting.back();
        waiting.pop_back();
        const llvm::Function* callee = call->getCalledFunction();
        if (!callee || callee->isDeclaration() || !must_inline(*callee)) continue;
        if (depth > max_call_depth) refuse(*call, "recursion");
        if ((instructions += callee->getInstructionCount()) > max_instructions) refuse(*call, "kernels this large");
        if (callee->isVarArg()) refuse(*call, "functions with a variable number of arguments");
        llvm::InlineFunctionInfo inlined;
        if (!llvm::InlineFunction(*call, inlined).isSuccess()) refuse(*call, "this call");
        for (llvm::CallBase* inner : inlined.InlinedCallSites) waiting.emplace_back(inner, depth + 1);
    }
    set_sub_group_width(*body, kernel);
    return *body;
}

void erase_unused(llvm::Module& module) {
    for (const char* name : {"llvm.used", "llvm.compiler.used", "llvm.global.annotations", "llvm.global_ctors"})
        if (llvm::GlobalVariable* list = module.getNamedGlobal(name)) list->eraseFromParent();
    if (llvm::NamedMDNode* annotations = module.getNamedMetadata("nvvm.annotations")) annotations->eraseFromParent();
    for (llvm::Function& function : module)
        if (function.hasFnAttribute(user_mark)) {
            function.deleteBody();
            function.setComdat(nullptr);
        }
    for (bool again = true; std::exchange(again, false);)
        for (llvm::GlobalObject& object : llvm::make_early_inc_range(module.global_objects())) {
            object.removeDeadConstantUsers();
            const bool is_own = starts_with(object.getName(), "replay.") && !object.isDeclaration();
            if (is_own || !object.use_empty() || region_of(&object)) continue;
            object.eraseFromParent();
            again = true;
        }
}

}  // namespace passlens
