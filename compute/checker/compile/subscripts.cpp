#include "compile/subscripts.hpp"

#include "compile/accesses.hpp"
#include "compile/effects.hpp"

namespace passlens {
namespace {

constexpr auto held_zero = "replay.zero";

/// One step from a pointer towards the bytes that are accessed.
struct PathStep {
    llvm::Type* whole;  ///< An array, vector or struct. Null for arithmetic on a pointer to arrays.
    llvm::SmallVector<llvm::Value*, 2> terms;  ///< Whose sum is the index.
};

struct AccessPath {
    std::vector<PathStep> steps;  ///< From the access outwards.
    llvm::Value* start = nullptr;
};

struct Subscript {
    llvm::SmallVector<llvm::Value*, 2> terms;
    uint64_t extent;
    uint64_t more;  ///< Further elements that a wide access covers.
    MemoryRule rule;
    unsigned dimension;
};

bool is_zero(const llvm::Value* index) {
    const auto* fixed = llvm::dyn_cast<llvm::Constant>(index);
    return fixed && fixed->isNullValue();
}

/// A row or a member that has decayed to a pointer, as in `float* row = tile[v]`. The first row stands for the whole
/// array as often as not, as does `&tile[v][u]`, so those are not held to a row.
bool is_decayed_row(llvm::GEPOperator& step, llvm::Type* element) {
    const auto* row = llvm::dyn_cast<llvm::GEPOperator>(without_casts(step.getPointerOperand()));
    return starts_with(step.getName(), "arraydecay") && step.getResultElementType() == element && row &&
           (!is_zero(row->getOperand(row->getNumIndices())) ||
            (row->getNumIndices() == 2 && row->getSourceElementType()->isStructTy()));
}

AccessPath path_to(llvm::Value* address) {
    AccessPath path;
    llvm::SmallVector<llvm::Value*, 2> moves;
    llvm::Type* moved = nullptr;
    path.start = without_casts(address);
    while (auto* step = llvm::dyn_cast<llvm::GEPOperator>(path.start)) {
        llvm::Type* type = step->getSourceElementType();
        if (step->getNumIndices() == 1) {
            if (!is_zero(step->getOperand(1))) {
                if (moved && moved != type) break;
                moved = type;
                moves.push_back(step->getOperand(1));
            }
        } else {
            if (moved && !is_decayed_row(*step, moved)) break;
            const auto place = std::ssize(path.steps);
            for (llvm::Value* index : llvm::drop_begin(step->indices())) {
                path.steps.insert(path.steps.begin() + place, {type, {index}});
                type = llvm::GetElementPtrInst::getTypeAtIndex(type, index);
            }
            path.steps[place].terms.append(std::exchange(moves, {}));
            moved = is_zero(step->getOperand(1)) ? nullptr : step->getSourceElementType();
            if (moved) break;
        }
        path.start = without_casts(step->getPointerOperand());
    }
    if (moved) path.steps.push_back({});
    return path;
}

unsigned rank_of_array(const llvm::Type* type) {
    return type && type->isArrayTy() ? 1 + rank_of_array(type->getArrayElementType()) : 0;
}

llvm::Type* type_of_variable(const llvm::Value* object) {
    if (const auto* alloca = llvm::dyn_cast<llvm::AllocaInst>(object)) return alloca->getAllocatedType();
    const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object);
    return global ? global->getValueType() : nullptr;
}

uint64_t fixed_index(const PathStep& step) {
    return llvm::cast<llvm::ConstantInt>(step.terms[0])->getZExtValue();
}

/// Empty if the array at `level` has no bound of its own: it is the whole variable, or a struct's open end.
std::optional<Subscript> array_subscript(const AccessPath& path, size_t level) {
    llvm::Type* array = path.steps[level].whole;
    const uint64_t extent = array->getArrayNumElements();
    size_t outer = level + 1;
    while (outer < path.steps.size() && rank_of_array(path.steps[outer].whole) > 0) ++outer;
    const PathStep* around = outer < path.steps.size() ? &path.steps[outer] : nullptr;
    const bool is_member = around && around->whole && around->whole->isStructTy();
    const bool is_open_end = is_member && outer == level + 1 && extent == 1 &&
                             fixed_index(*around) + 1 == around->whole->getStructNumElements() &&
                             !type_of_variable(path.start);
    if (extent == 0 || is_open_end || (outer == level + 1 && !around && type_of_variable(path.start) == array))
        return std::nullopt;
    // Clang leaves out the leading zeros among the subscripts of a variable.
    unsigned rank = rank_of_array(path.steps[outer - 1].whole) + (around && !is_member ? 1 : 0);
    if (!is_member) rank = std::max(rank, rank_of_array(type_of_variable(path.start)));
    return Subscript{path.steps[level].terms, extent, 0, is_member ? MemoryRule::past_member : MemoryRule::past_row,
                     rank - rank_of_array(array) + 1};
}

bool is_plainly_inside(const Subscript& subscript) {
    uint64_t index = 0;
    for (const llvm::Value* term : subscript.terms) {
        const auto* fixed = llvm::dyn_cast<llvm::ConstantInt>(term);
        if (!fixed) return false;
        index += fixed->getSExtValue();
    }
    return index < subscript.extent - subscript.more;
}

Subscript lane_subscript(llvm::Type* vector, llvm::Value* index) {
    return {{index}, llvm::cast<llvm::FixedVectorType>(vector)->getNumElements(), 0, MemoryRule::past_lanes, 1};
}

std::vector<Subscript> doubtful_subscripts(const MemoryUse& use, const llvm::DataLayout& layout) {
    const AccessPath path = path_to(use.address);
    std::vector<Subscript> found;
    // How far the access reaches into the innermost array's element. A block that is no vector may span rows.
    uint64_t reach = use.size <= 16 || use.size == use.alignment ? use.size : 0;
    for (size_t level = 0; level < path.steps.size() && path.steps[level].whole; ++level) {
        const PathStep& step = path.steps[level];
        if (auto* record = llvm::dyn_cast<llvm::StructType>(step.whole)) {
            reach += layout.getStructLayout(record)->getElementOffset(fixed_index(step));
        } else if (step.whole->isVectorTy()) {
            found.push_back(lane_subscript(step.whole, step.terms[0]));
            if (llvm::isa<llvm::ConstantInt>(step.terms[0])) reach += fixed_index(step) * use.size;
        } else {
            const uint64_t element = layout.getTypeAllocSize(step.whole->getArrayElementType());
            if (auto subscript = array_subscript(path, level)) {
                if (reach > element && reach <= element * subscript->extent) subscript->more = (reach - 1) / element;
                found.push_back(*subscript);
            }
            reach = 0;
        }
    }
    std::erase_if(found, is_plainly_inside);
    return found;
}

/// Returns whether it is outside.
llvm::Value* check_subscript(const Subscript& subscript, llvm::Instruction& access, const MemoryUse& use,
                             Program& program) {
    Builder builder(&access);
    llvm::Value* index = nullptr;
    for (llvm::Value* term : subscript.terms) {
        llvm::Value* wide = builder.CreateSExtOrTrunc(term, builder.getInt64Ty());
        index = index ? builder.CreateAdd(index, wide) : wide;
    }
    index = builder.CreateFreeze(index);
    llvm::Value* extent = builder.getInt64(subscript.extent);
    llvm::Value* is_outside = builder.CreateICmpUGE(index, builder.getInt64(subscript.extent - subscript.more));
    if (subscript.more > 0) index = builder.CreateSelect(builder.CreateICmpULT(index, extent), extent, index);
    breach_if(is_outside, access, use, subscript.rule, {index, extent, builder.getInt64(subscript.dimension)}, program);
    return is_outside;
}

/// A vector that is a value has no memory beside it, so its first lane stands in.
void check_lane(llvm::Instruction& pick, Program& program) {
    llvm::Use& index = pick.getOperandUse(pick.getNumOperands() - 1);
    const Subscript subscript = lane_subscript(pick.getOperand(0)->getType(), index);
    if (is_plainly_inside(subscript)) return;
    llvm::Value* is_outside = check_subscript(subscript, pick, {}, program);
    index = Builder(&pick).CreateSelect(is_outside, llvm::Constant::getNullValue(index->getType()), index);
}

}  // namespace

void hold_first_steps(llvm::Module& module) {
    for (llvm::Function& function : module)
        for (llvm::GetElementPtrInst* step : all_of<llvm::GetElementPtrInst>(function)) {
            if (!function.hasFnAttribute(user_mark) || step->getNumIndices() < 2 || !step->hasAllZeroIndices())
                continue;
            Builder builder(step);
            step->setOperand(1, call_hook(builder, held_zero, builder.getInt32Ty(), {}));
        }
}

void release_first_steps(llvm::Function& function) {
    for (llvm::CallInst* call : all_of<llvm::CallInst>(function)) {
        if (callee_name(*call) != held_zero) continue;
        call->replaceAllUsesWith(llvm::Constant::getNullValue(call->getType()));
        call->eraseFromParent();
    }
}

void check_subscripts(llvm::Function& function, Program& program) {
    for (llvm::Instruction* access : all_of(function)) {
        if (llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(access)) check_lane(*access, program);
        for (const MemoryUse& use : memory_uses(*access))
            for (const Subscript& subscript : doubtful_subscripts(use, function.getParent()->getDataLayout()))
                if (!is_real_address(*access, use.address)) check_subscript(subscript, *access, use, program);
    }
}

bool has_doubtful_subscript(llvm::Instruction& access) {
    return llvm::any_of(memory_uses(access), [&](const MemoryUse& use) {
        return !doubtful_subscripts(use, access.getModule()->getDataLayout()).empty();
    });
}

}  // namespace passlens
