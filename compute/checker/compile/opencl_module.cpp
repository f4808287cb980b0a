#include "compile/opencl_module.hpp"

#include <bit>

#include "compile/checks.hpp"
#include "machine/print_formats.hpp"
#include "machine/spaces.hpp"

namespace passlens {
namespace {

constexpr unsigned opencl_global_space = 1, opencl_constant_space = 4;
constexpr uint64_t widest_sub_group = 32;

/// By a part of a function's symbol, or of a parameter's type. The first that fits is meant.
constexpr std::pair<std::string_view, std::string_view> features_left_out[] = {
    {"_pipe", "pipes"},
    {"reserve_id", "pipes"},
    {"enqueue_", "device-side enqueue (enqueue_kernel)"},
    {"ndrange_", "device-side enqueue (enqueue_kernel)"},
    {"get_default_queue", "device-side enqueue (enqueue_kernel)"},
    {"queue_t", "device-side enqueue (enqueue_kernel)"},
    {"__get_kernel_", "device-side enqueue (enqueue_kernel)"},
    {"clkevent", "the events of device-side enqueue"},
    {"create_user_event", "the events of device-side enqueue"},
    {"_msaa_", "multi-sample (msaa) images"},
    {"image2d_depth_", "depth images"},
    {"array_depth_", "depth images"},
    {"intel_sub_group_block", "intel_sub_group_block_read and intel_sub_group_block_write on images"},
    {"ocl_image", "mipmap images"}};

void check_casts_from_generic(llvm::Function& function) {
    for (llvm::AddrSpaceCastInst* cast : all_of<llvm::AddrSpaceCastInst>(function)) {
        const unsigned to = cast->getDestAddressSpace();
        if (cast->getSrcAddressSpace() != 0 || (to != opencl_global_space && to != local_address_space)) continue;
        Builder builder(cast);
        const PointerSpace wanted = to == opencl_global_space ? PointerSpace::global : PointerSpace::local;
        call_hook(builder, "__expect_space", builder.getVoidTy(),
                  {builder.CreatePtrToInt(cast->getPointerOperand(), builder.getInt64Ty()),
                   builder.getInt32(static_cast<uint32_t>(wanted))});
    }
}

void describe_arguments(llvm::CallInst& print) {
    Builder builder(&print);
    for (const llvm::Value* argument : llvm::drop_begin(print.args())) {
        llvm::Type* lane = argument->getType()->getScalarType();
        const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(argument->getType());
        const PrintedKind kind = lane->isFloatingPointTy() ? PrintedKind::real
                                 : !lane->isPointerTy()    ? PrintedKind::integer
                                 : lane->getPointerAddressSpace() == opencl_constant_space
                                     ? PrintedKind::constant_pointer
                                     : PrintedKind::pointer;
        call_hook(builder, "__replay_print_type", builder.getVoidTy(),
                  {builder.getInt32(static_cast<uint32_t>(kind)), builder.getInt32(size_of(lane, *print.getModule())),
                   builder.getInt32(vector ? vector->getNumElements() : 1)});
    }
}

/// Clang calls a block directly, so nothing needs the address that the block holds.
void forget_address_of_block(llvm::Function& block) {
    block.replaceUsesWithIf(llvm::Constant::getNullValue(block.getType()), [](const llvm::Use& use) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
        return !call || !call->isCallee(&use);
    });
}

/// One kernel may leave a variable's address in memory for another, which never names that variable.
void keep_program_variables(llvm::Module& module) {
    std::vector<llvm::Constant*> variables;
    for (llvm::GlobalVariable& global : module.globals())
        if (global.getAddressSpace() == opencl_global_space) variables.push_back(&global);
    if (variables.empty()) return;
    llvm::Constant* list = llvm::ConstantStruct::getAnon(variables);
    module.getOrInsertGlobal("replay.kept", list->getType());
    module.getNamedGlobal("replay.kept")->setInitializer(list);
}

}  // namespace

bool is_opencl(const llvm::Module& module) {
    return llvm::StringRef(module.getTargetTriple()).contains("nvidiacl");
}

std::string_view opencl_feature_of(llvm::StringRef symbol) {
    for (const auto& [part, feature] : features_left_out)
        if (symbol.contains(part)) return feature;
    return {};
}

void refuse_opencl_parameters(const llvm::Function& kernel) {
    const llvm::MDNode* types = kernel.getMetadata("kernel_arg_base_type");
    const llvm::MDNode* qualifiers = kernel.getMetadata("kernel_arg_type_qual");
    for (unsigned index = 0; types && qualifiers && index < types->getNumOperands(); ++index) {
        const auto text = [&](const llvm::MDNode* list) {
            return llvm::cast<llvm::MDString>(list->getOperand(index))->getString();
        };
        const bool is_opaque =
            text(types) == "queue_t" || (starts_with(text(types), "image2d_") && text(types).back() == 't');
        const std::string_view feature = text(qualifiers).contains("pipe") ? opencl_feature_of("_pipe")
                                         : is_opaque                       ? opencl_feature_of(text(types))
                                                                           : "";
        if (!feature.empty())
            throw Incomplete("The replay does not support {} (parameter {} of \"{}\").", feature, index + 1,
                             kernel.getName().str());
    }
}

void prepare_opencl(llvm::Module& module) {
    if (module.getNamedGlobal("llvm.global_ctors"))
        throw Incomplete("The replay does not support program-scope objects with constructors.");
    for (llvm::Function& function : module) {
        check_casts_from_generic(function);
        for (llvm::CallInst* call : all_of<llvm::CallInst>(function))
            if (callee_name(*call) == "printf" && call->arg_size() > 0) describe_arguments(*call);
        if (function.getName().contains("_block_invoke")) forget_address_of_block(function);
    }
    keep_program_variables(module);
}

void set_sub_group_width(llvm::Function& body, const llvm::Function& kernel) {
    const llvm::MDNode* required = kernel.getMetadata("intel_reqd_sub_group_size");
    const uint64_t width = required ? llvm::mdconst::extract<llvm::ConstantInt>(required->getOperand(0))->getZExtValue()
                                    : widest_sub_group;
    for (llvm::CallInst* call : all_of<llvm::CallInst>(body)) {
        if (callee_name(*call) != "__replay_sub_group_width") continue;
        if (width > widest_sub_group || !std::has_single_bit(width))
            refuse(*call, fmt::format("sub-groups of {} work-items", width));
        call->replaceAllUsesWith(llvm::ConstantInt::get(call->getType(), width));
        call->eraseFromParent();
    }
}

}  // namespace passlens
