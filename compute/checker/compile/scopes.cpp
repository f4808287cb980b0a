#include "compile/scopes.hpp"

#include <llvm/ADT/SetVector.h>

#include "compile/accesses.hpp"

namespace passlens {
namespace {

bool is_birth(const llvm::Instruction& mark) {
    return starts_with(callee_name(mark), "llvm.lifetime.start");
}

std::vector<llvm::Instruction*> lifetime_marks(llvm::AllocaInst& variable) {
    std::vector<llvm::Instruction*> marks;
    for (llvm::User* user : variable.users())
        if (auto* mark = llvm::cast<llvm::Instruction>(user); mark->isLifetimeStartOrEnd()) marks.push_back(mark);
    return marks;
}

/// Whether some path leads from the end of the variable's life to `access`, with no birth between.
bool may_follow_death(const llvm::Instruction& access, const std::vector<llvm::Instruction*>& marks) {
    llvm::SmallPtrSet<const llvm::BasicBlock*, 16> seen;
    std::vector<const llvm::Instruction*> waiting{&access};
    while (!waiting.empty()) {
        const llvm::Instruction* at = waiting.back();
        waiting.pop_back();
        const llvm::Instruction* last = nullptr;
        for (const llvm::Instruction* mark : marks)
            if (mark->getParent() == at->getParent() && mark->comesBefore(at) && (!last || last->comesBefore(mark)))
                last = mark;
        if (last && !is_birth(*last)) return true;
        if (last) continue;
        for (const llvm::BasicBlock* before : llvm::predecessors(at->getParent()))
            if (seen.insert(before).second) waiting.push_back(before->getTerminator());
    }
    return false;
}

std::vector<std::pair<llvm::Instruction*, MemoryUse>> late_accesses(llvm::AllocaInst& variable) {
    const std::vector<llvm::Instruction*> marks = lifetime_marks(variable);
    std::vector<std::pair<llvm::Instruction*, MemoryUse>> found;
    llvm::SetVector<llvm::Value*> pointers;
    if (!marks.empty()) pointers.insert(&variable);
    for (size_t next = 0; next < pointers.size(); ++next)
        for (llvm::User* user : pointers[next]->users()) {
            auto* access = llvm::cast<llvm::Instruction>(user);
            if (llvm::isa<llvm::GetElementPtrInst, llvm::CastInst, llvm::PHINode, llvm::SelectInst>(user))
                pointers.insert(user);
            for (const MemoryUse& use : memory_uses(*access))
                if (use.address == pointers[next] && may_follow_death(*access, marks)) found.emplace_back(access, use);
        }
    return found;
}

}  // namespace

bool may_be_used_out_of_scope(llvm::AllocaInst& variable) {
    return !late_accesses(variable).empty();
}

void check_scope(llvm::AllocaInst& variable, Program& program) {
    const auto accesses = late_accesses(variable);
    if (accesses.empty()) return;
    Builder builder(&variable);
    llvm::AllocaInst* is_dead = builder.CreateAlloca(builder.getInt8Ty());
    mark_direct(is_dead);
    builder.SetInsertPoint(after_allocas(*variable.getFunction()));
    builder.CreateStore(builder.getInt8(0), is_dead);
    for (llvm::Instruction* mark : lifetime_marks(variable)) {
        builder.SetInsertPoint(mark);
        builder.CreateStore(builder.getInt8(is_birth(*mark) ? 0 : 1), is_dead);
    }
    for (const auto& [access, use] : accesses) {
        builder.SetInsertPoint(access);
        llvm::Value* is_its_own =
            builder.CreateICmpEQ(builder.CreateLShr(as_address_word(builder, use.address), abi::region_shift),
                                 builder.getInt64(*region_of(&variable)));
        llvm::Value* is_late = builder.CreateIsNotNull(builder.CreateLoad(builder.getInt8Ty(), is_dead));
        breach_if(builder.CreateAnd(is_its_own, is_late), *access, use, MemoryRule::out_of_scope, {}, program);
    }
}

std::vector<llvm::Instruction*> births_of(llvm::AllocaInst& variable) {
    std::vector<llvm::Instruction*> births = lifetime_marks(variable);
    std::erase_if(births, [](const llvm::Instruction* mark) { return !is_birth(*mark); });
    return births;
}

}  // namespace passlens
