#include "compile/privates.hpp"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compile/normalise.hpp"

namespace passlens {
namespace {

constexpr uint64_t max_register_bytes = 512;
constexpr uint64_t max_private_bytes = 1 << 20;

struct Touch {
    llvm::Instruction* instruction;
    uint64_t offset, size;
    bool is_write;
};

struct Uses {
    std::vector<Touch> touches;
    std::vector<llvm::Instruction*> births;
};

/// False if the address escapes, or an access is not at a fixed place inside `bytes`.
bool collect(llvm::Value* address, uint64_t offset, uint64_t bytes, Uses& uses) {
    for (llvm::Use& use : address->uses()) {
        auto* user = llvm::cast<llvm::Instruction>(use.getUser());
        const llvm::Module& module = *user->getModule();
        const auto touch = [&](uint64_t size, bool is_write) {
            uses.touches.push_back({user, offset, size, is_write});
            return offset <= bytes && size <= bytes - offset;
        };
        bool fixed = false;
        if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
            fixed = touch(size_of(load->getType(), module), false);
        } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
            fixed = use.getOperandNo() == 1 && touch(size_of(store->getValueOperand()->getType(), module), true);
        } else if (const auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(user)) {
            const auto* length = llvm::dyn_cast<llvm::ConstantInt>(block->getLength());
            fixed = length && !length->isZero() && touch(length->getZExtValue(), use.getOperandNo() == 0);
        } else if (const auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(user)) {
            llvm::APInt more(64, 0);
            fixed = step->accumulateConstantOffset(module.getDataLayout(), more) &&
                    collect(user, offset + more.getZExtValue(), bytes, uses);
        } else if (user->isLifetimeStartOrEnd()) {
            if (callee_name(*user).contains("start")) uses.births.push_back(user);
            fixed = true;
        }
        if (!fixed) return false;
    }
    return true;
}

/// Inlining adds ".i" and a number to a variable's name, and a parameter's copy has ".addr".
std::string variable_name(const llvm::AllocaInst& alloca) {
    const llvm::StringRef name = alloca.getName().split('.').first;
    return name.empty() || name == "retval" ? "a temporary value" : name.str();
}

uint64_t bytes_of(const llvm::AllocaInst& alloca) {
    return *alloca.getAllocationSizeInBits(alloca.getModule()->getDataLayout()) / 8;
}

uint32_t add_variable(const llvm::AllocaInst& alloca, bool in_registers, Program& program) {
    Variable variable{variable_name(alloca), Space::private_memory, bytes_of(alloca), in_registers,
                      in_registers ? 0 : program.private_bytes};
    if (!in_registers) program.private_bytes += variable.bytes;
    if (program.private_bytes > max_private_bytes) refuse(alloca, "over 1 MB of private memory");
    program.variables.push_back(variable);
    if (abi::first_variable + program.variables.size() > abi::first_allocation)
        refuse(alloca, "kernels with this many variables");
    return abi::first_variable + program.variables.size() - 1;
}

llvm::Instruction* after_allocas(llvm::Function& function) {
    return &*std::ranges::find_if_not(function.getEntryBlock(),
                                      [](const llvm::Instruction& each) { return llvm::isa<llvm::AllocaInst>(each); });
}

void poison(Builder& builder, llvm::AllocaInst& alloca, uint32_t region) {
    const size_t slot =
        offsetof(abi::Registers, windows) + region * sizeof(abi::Window) + offsetof(abi::Window, poison);
    llvm::Type* type = alloca.getAllocatedType();
    const bool whole = !type->isAggregateType() && bytes_of(alloca) <= abi::max_value_bytes;
    llvm::Value* line = builder.CreateLoad(builder.getPtrTy(), register_at(builder, slot));
    llvm::Value* value = builder.CreateAlignedLoad(whole ? type : builder.getInt8Ty(), line, llvm::Align(1));
    mark_direct(line);
    mark_direct(value);
    if (whole)
        builder.CreateStore(value, &alloca);
    else
        builder.CreateMemSet(&alloca, value, bytes_of(alloca), alloca.getAlign());
}

/// Most variables are written before every read, and need nothing.
void check_reads(llvm::AllocaInst& alloca, Uses& uses, const llvm::DominatorTree& tree, Program& program) {
    std::vector<Touch> doubtful;
    for (const Touch& read : uses.touches) {
        const auto covers = [&](const Touch& write) {
            return write.is_write && write.offset <= read.offset &&
                   read.offset + read.size <= write.offset + write.size &&
                   tree.dominates(write.instruction, read.instruction);
        };
        if (!read.is_write && std::ranges::none_of(uses.touches, covers)) doubtful.push_back(read);
    }
    if (doubtful.empty()) return;

    const uint32_t region = add_variable(alloca, true, program);
    Builder builder(&alloca);
    llvm::AllocaInst* flags = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), bytes_of(alloca)));
    mark_direct(flags);
    const auto flags_at = [&](uint64_t offset) {
        return builder.CreateConstGEP1_64(builder.getInt8Ty(), flags, offset);
    };
    std::vector<llvm::Instruction*> starts{after_allocas(*alloca.getFunction())};
    for (llvm::Instruction* birth : uses.births) starts.push_back(birth->getNextNode());
    for (llvm::Instruction* start : starts) {
        builder.SetInsertPoint(start);
        builder.CreateMemSet(flags, builder.getInt8(0), bytes_of(alloca), llvm::Align(1));
        poison(builder, alloca, region);
    }
    for (const Touch& write : uses.touches) {
        builder.SetInsertPoint(write.instruction->getNextNode());
        if (write.is_write)
            builder.CreateMemSet(flags_at(write.offset), builder.getInt8(0xff), write.size, llvm::Align(1));
    }
    for (const Touch& read : doubtful) {
        builder.SetInsertPoint(read.instruction);
        llvm::Type* bits = builder.getIntNTy(read.size * 8);
        llvm::Value* unwritten =
            builder.CreateICmpNE(builder.CreateAlignedLoad(bits, flags_at(read.offset), llvm::Align(1)),
                                 llvm::Constant::getAllOnesValue(bits));
        const bool is_copy = !llvm::isa<llvm::LoadInst>(read.instruction) || read.instruction->getMetadata(copy_mark);
        call_hook(builder, "replay.unwritten_if", builder.getVoidTy(),
                  {unwritten, builder.getInt32(region), builder.getInt64(read.offset), builder.getInt64(read.size),
                   site_of(*read.instruction, program, false, is_copy)});
    }
}

void move_to_region(llvm::AllocaInst& alloca, Program& program) {
    const uint32_t region = add_variable(alloca, false, program);
    set_region(&alloca, region);
    std::vector<llvm::Instruction*> starts;
    for (llvm::User* user : alloca.users())
        if (starts_with(callee_name(*llvm::cast<llvm::Instruction>(user)), "llvm.lifetime.start"))
            starts.push_back(llvm::cast<llvm::Instruction>(user));
    if (starts.empty()) starts.push_back(after_allocas(*alloca.getFunction()));
    for (llvm::Instruction* start : starts) {
        Builder builder(start);
        call_hook(builder, "replay.renew", builder.getVoidTy(), {builder.getInt32(region)});
    }
}

}  // namespace

void place_private_variables(llvm::Function& function, Program& program) {
    llvm::DominatorTree tree(function);
    // Once a pointer is in a register, the variable that it pointed to may turn out not to escape.
    for (bool again = true; again;) {
        std::vector<llvm::AllocaInst*> scalars;
        for (llvm::AllocaInst* alloca : all_of<llvm::AllocaInst>(function)) {
            Uses uses;
            if (is_direct(alloca) || bytes_of(*alloca) > max_register_bytes ||
                !collect(alloca, 0, bytes_of(*alloca), uses))
                continue;
            check_reads(*alloca, uses, tree, program);
            mark_direct(alloca);
            if (llvm::isAllocaPromotable(alloca)) scalars.push_back(alloca);
        }
        again = !scalars.empty();
        llvm::PromoteMemToReg(scalars, tree);
    }
    for (llvm::AllocaInst* alloca : all_of<llvm::AllocaInst>(function))
        if (!is_direct(alloca)) move_to_region(*alloca, program);
    for (llvm::Instruction* instruction : all_of(function))
        if (instruction->isLifetimeStartOrEnd()) instruction->eraseFromParent();
}

}  // namespace passlens
