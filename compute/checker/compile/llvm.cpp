#include "compile/llvm.hpp"

#include <llvm/IR/DebugInfoMetadata.h>

#include "compile/roles.hpp"
#include "compile/routes.hpp"

namespace passlens {
namespace {

constexpr auto direct_mark = "passlens.direct";
constexpr auto region_mark = "passlens.region";

llvm::MDNode* mark_of(const llvm::Value* value, llvm::StringRef name) {
    if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(value)) return instruction->getMetadata(name);
    if (const auto* global = llvm::dyn_cast<llvm::GlobalObject>(value)) return global->getMetadata(name);
    return nullptr;
}

void set_mark(llvm::Value* value, llvm::StringRef name, uint32_t number) {
    llvm::LLVMContext& context = value->getContext();
    auto* node = llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(Builder(context).getInt32(number)));
    if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(value))
        instruction->setMetadata(name, node);
    else
        llvm::cast<llvm::GlobalObject>(value)->setMetadata(name, node);
}

}  // namespace

llvm::StringRef callee_name(const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return call && call->getCalledFunction() ? call->getCalledFunction()->getName() : "";
}

std::vector<Place> places_of(const llvm::Instruction& instruction) {
    std::vector<Place> places;
    for (const llvm::DILocation* at = instruction.getDebugLoc(); at; at = at->getInlinedAt())
        if (at->getLine() > 0 && !starts_with(at->getFilename(), prelude_folder))
            places.push_back({at->getFilename().str(), static_cast<int>(at->getLine())});
    return places;
}

Place place_of(const llvm::Instruction& instruction) {
    const std::vector<Place> places = places_of(instruction);
    return places.empty() ? Place() : places[0];
}

void refuse(const llvm::Instruction& instruction, std::string_view construct) {
    const Place place = place_of(instruction);
    throw Incomplete("The replay does not support {}{}.", construct,
                     place.line > 0 ? fmt::format(" ({}:{})", place.file, place.line) : "");
}

llvm::Value* register_at(Builder& builder, size_t offset) {
    llvm::Module& module = *builder.GetInsertBlock()->getModule();
    llvm::Constant* registers =
        module.getOrInsertGlobal(registers_symbol, llvm::ArrayType::get(builder.getInt8Ty(), sizeof(abi::Registers)));
    return builder.CreateConstGEP1_64(builder.getInt8Ty(), registers, offset);
}

llvm::CallInst* call_hook(Builder& builder, llvm::StringRef name, llvm::Type* result,
                          llvm::ArrayRef<llvm::Value*> arguments) {
    std::vector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    llvm::Module& module = *builder.GetInsertBlock()->getModule();
    return builder.CreateCall(module.getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)),
                              arguments);
}

llvm::ConstantInt* site_of(const llvm::Instruction& instruction, Program& program, bool is_atomic, bool is_copy) {
    Site site{.calls = places_of(instruction),
              .is_atomic = is_atomic,
              .is_copy = is_copy,
              .is_volatile = instruction.isVolatile(),
              .is_observed = mark_of(&instruction, observed_mark) != nullptr,
              .is_poll = mark_of(&instruction, poll_mark) != nullptr,
              .seeds_swap = mark_of(&instruction, seed_mark) != nullptr,
              .follows_fence = mark_of(&instruction, after_fence_mark) != nullptr,
              .route = route_of(instruction)};
    if (!site.calls.empty()) {
        site.place = site.calls[0];
        site.calls.erase(site.calls.begin());
    }
    // Past half of the numbers, the calls that lead to a line are no longer told apart.
    if (program.sites.size() > abi::max_sites / 2) site.calls.clear();
    auto found = std::ranges::find(program.sites, site);
    if (found == program.sites.end()) found = program.sites.insert(found, site);
    if (program.sites.size() > abi::max_sites) refuse(instruction, "kernels with over 8,000 lines that access memory");
    return Builder(instruction.getContext()).getInt32(found - program.sites.begin());
}

void mark_direct(llvm::Value* value) {
    set_mark(value, direct_mark, 1);
}

bool is_direct(const llvm::Value* value) {
    return mark_of(value, direct_mark) != nullptr;
}

void set_region(llvm::Value* value, uint32_t region) {
    set_mark(value, region_mark, region);
}

std::optional<uint32_t> region_of(const llvm::Value* value) {
    const llvm::MDNode* mark = mark_of(value, region_mark);
    if (!mark) return std::nullopt;
    return llvm::mdconst::extract<llvm::ConstantInt>(mark->getOperand(0))->getZExtValue();
}

uint64_t size_of(llvm::Type* type, const llvm::Module& module) {
    return module.getDataLayout().getTypeStoreSize(type);
}

}  // namespace passlens
