#include "compile/jit.hpp"

#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>

#include "compile/llvm.hpp"
#include "machine/hooks.hpp"

namespace passlens {
namespace {

/// Compile time is a good part of a check, so this is only what the checks' own code needs.
constexpr auto pipeline =
    "coro-early,function(sroa,simplifycfg,early-cse,instsimplify,simplifycfg,adce),cgscc(coro-split),coro-cleanup,"
    "function(simplifycfg,loop-mssa(loop-rotate,licm),early-cse,simplifycfg)";

template <typename Value>
Value checked(llvm::Expected<Value> expected) {
    if (!expected)
        throw Incomplete("The replay could not compile the kernel: {}", llvm::toString(expected.takeError()));
    return std::move(*expected);
}

void retarget(llvm::Module& module, const llvm::TargetMachine& target) {
    llvm::StripDebugInfo(module);
    module.setModuleInlineAsm("");
    module.setTargetTriple(target.getTargetTriple().str());
    module.setDataLayout(target.createDataLayout());
    for (llvm::GlobalObject& object : module.global_objects()) {
        object.setDSOLocal(false);
        object.setComdat(nullptr);
        object.setSection("");
        if (!object.isDeclaration() && !starts_with(object.getName(), "replay."))
            object.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
    for (llvm::Function& function : module) {
        function.setCallingConv(llvm::CallingConv::C);
        for (const char* attribute : {"target-cpu", "target-features", "min-legal-vector-width", "frame-pointer"})
            function.removeFnAttr(attribute);
        const bool is_hook = function.isDeclaration() && !function.isIntrinsic();
        if (is_hook) function.setAttributes({});
        for (llvm::User* user : function.users())
            if (auto* call = llvm::dyn_cast<llvm::CallBase>(user)) {
                call->setCallingConv(llvm::CallingConv::C);
                if (is_hook) call->removeFnAttr(llvm::Attribute::NoUnwind);
            }
    }
}

void optimise(llvm::Module& module, llvm::TargetMachine& target) {
    std::string faults;
    if (llvm::raw_string_ostream out(faults); llvm::verifyModule(module, &out))
        throw Incomplete("The replay could not compile the kernel: {}", faults.substr(0, 400));
    llvm::LoopAnalysisManager loops;
    llvm::FunctionAnalysisManager functions;
    llvm::CGSCCAnalysisManager calls;
    llvm::ModuleAnalysisManager modules;
    llvm::PassBuilder builder(&target);
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(calls);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, calls, modules);
    llvm::ModulePassManager passes;
    llvm::cantFail(builder.parsePassPipeline(passes, pipeline));
    passes.run(module, modules);
}

}  // namespace

NativeCode::NativeCode(std::unique_ptr<llvm::Module> module) {
    [[maybe_unused]] static const bool failed =
        llvm::InitializeNativeTarget() || llvm::InitializeNativeTargetAsmPrinter();
    auto host = checked(llvm::orc::JITTargetMachineBuilder::detectHost());
    prefer_quick_compiling(host);
    host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
    const auto target = checked(host.createTargetMachine());
    retarget(*module, *target);
    optimise(*module, *target);

    jit_ = checked(closed_jit(host, hooks()));
    jit_->getExecutionSession().setErrorReporter(
        [this](llvm::Error error) { failure_ = llvm::toString(std::move(error)); });
    if (llvm::Error error = jit_->addObjectFile(checked(llvm::orc::SimpleCompiler(*target)(*module))))
        throw Incomplete("The replay could not load the kernel: {}", llvm::toString(std::move(error)));
}

NativeCode::~NativeCode() = default;

void* NativeCode::find(const std::string& symbol) const {
    auto address = jit_->lookup(symbol);
    if (address) return address->toPtr<void*>();
    llvm::consumeError(address.takeError());
    if (!failure_.empty())
        throw Incomplete("The replay does not support something that the kernel needs. {}", failure_);
    return nullptr;
}

}  // namespace passlens
