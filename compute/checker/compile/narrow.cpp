#include <bit>

#include <llvm/Transforms/Utils/Local.h>

#include "compile/accesses.hpp"
#include "compile/normalise.hpp"

namespace passlens {
namespace {

/// Where a lane's value comes from: a scalar, a lane of a vector, or (null) nowhere.
struct Lane {
    llvm::Value* value = nullptr;
    int index = -1;
};

unsigned lanes_of(const llvm::Value* vector) {
    return llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements();
}

Lane trace(llvm::Value* vector, int index) {
    if (auto* insert = llvm::dyn_cast<llvm::InsertElementInst>(vector))
        if (const auto* at = llvm::dyn_cast<llvm::ConstantInt>(insert->getOperand(2)))
            return at->equalsInt(index) ? Lane{insert->getOperand(1)} : trace(insert->getOperand(0), index);
    if (auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(vector)) {
        const int from = shuffle->getMaskValue(index);
        const int width = static_cast<int>(lanes_of(shuffle->getOperand(0)));
        return from < 0 ? Lane{} : trace(shuffle->getOperand(from / width), from % width);
    }
    return {vector, index};
}

/// The parts of one access. The first that is made answers for the alignment of the whole.
class Parts {
public:
    explicit Parts(llvm::Instruction& whole) : builder(&whole), alignment_(llvm::getLoadStoreAlignment(&whole)) {}

    llvm::LoadInst* load(llvm::Type* type, llvm::Value* address, uint64_t skipped = 0) {
        return noted(builder.CreateAlignedLoad(type, address, llvm::Align(1)), skipped);
    }
    void store(llvm::Value* value, llvm::Value* address, uint64_t skipped = 0) {
        noted(builder.CreateAlignedStore(value, address, llvm::Align(1)), skipped);
    }

    Builder builder;

private:
    template <typename Part>
    Part* noted(Part* part, uint64_t skipped) {
        inherit_alignment(*part, std::exchange(alignment_, llvm::Align(1)), skipped);
        return part;
    }

    llvm::Align alignment_;
};

uint64_t lane_offset(const llvm::Value* vector, uint64_t index) {
    return index * vector->getType()->getScalarSizeInBits() / 8;
}

bool is_unwritten_between(const llvm::Instruction& first, const llvm::Instruction& last) {
    return first.getParent() == last.getParent() &&
           std::none_of(first.getIterator(), last.getIterator(),
                        [](const llvm::Instruction& between) { return between.mayWriteToMemory(); });
}

void mark_as_copy(llvm::LoadInst& load) {
    load.setMetadata(copy_mark, llvm::MDNode::get(load.getContext(), {}));
}

/// For `v[index]` and `v[index] = value`, where the index is no constant. A private vector stays whole, and so in
/// registers.
void narrow_pick(llvm::Instruction& pick) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(pick.getOperand(0));
    llvm::Value* index = pick.getOperand(pick.getNumOperands() - 1);
    if (!load || !load->hasOneUse() || llvm::isa<llvm::Constant>(index)) return;
    llvm::Value* vector = load->getPointerOperand();
    const bool sets = llvm::isa<llvm::InsertElementInst>(pick);
    auto* store = sets && pick.hasOneUse() ? llvm::dyn_cast<llvm::StoreInst>(pick.user_back()) : nullptr;
    if (llvm::isa<llvm::AllocaInst>(vector) || (sets && (!store || store->getPointerOperand() != vector)) ||
        !is_unwritten_between(*load, store ? *store : pick))
        return mark_as_copy(*load);
    Builder builder(&pick);
    llvm::Type* element = load->getType()->getScalarType();
    llvm::Value* lane = builder.CreateGEP(load->getType(), vector, {builder.getInt32(0), index});
    const llvm::Align alignment = llvm::commonAlignment(load->getAlign(), lane_offset(load, 1));
    if (store) {
        builder.CreateAlignedStore(pick.getOperand(1), lane, alignment);
        store->eraseFromParent();
    } else {
        pick.replaceAllUsesWith(builder.CreateAlignedLoad(element, lane, alignment));
    }
    pick.eraseFromParent();
    load->eraseFromParent();
}

void narrow_store(llvm::StoreInst& store) {
    llvm::Value* vector = store.getValueOperand();
    std::vector<Lane> lanes;
    for (unsigned index = 0; index < lanes_of(vector); ++index) lanes.push_back(trace(vector, static_cast<int>(index)));
    const auto is_unchanged = [&](int index) {
        const auto* load = llvm::dyn_cast_or_null<llvm::LoadInst>(lanes[index].value);
        return load && lanes[index].index == index && load->getPointerOperand() == store.getPointerOperand() &&
               is_unwritten_between(*load, store);
    };
    std::vector<int> changed;
    for (int index = 0; index < std::ssize(lanes); ++index)
        if (!is_unchanged(index)) changed.push_back(index);
    if (changed.size() == lanes.size() || changed.empty()) return;

    Parts parts(store);
    for (const int index : changed) {
        const Lane& lane = lanes[index];
        if (!lane.value) continue;
        llvm::Value* value = lane.index < 0 ? lane.value : parts.builder.CreateExtractElement(lane.value, lane.index);
        parts.store(value, parts.builder.CreateConstGEP2_32(vector->getType(), store.getPointerOperand(), 0, index),
                    lane_offset(vector, index));
    }
    store.eraseFromParent();
    llvm::RecursivelyDeleteTriviallyDeadInstructions(vector);
}

/// A bit for each lane that some user looks at.
uint64_t lanes_in_use(const llvm::Value* vector) {
    uint64_t used = 0;
    for (const llvm::Use& use : vector->uses()) {
        const auto* extract = llvm::dyn_cast<llvm::ExtractElementInst>(use.getUser());
        const auto* at = extract ? llvm::dyn_cast<llvm::ConstantInt>(extract->getIndexOperand()) : nullptr;
        const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(use.getUser());
        if (!at && !shuffle) return UINT64_MAX;
        if (at) used |= uint64_t{1} << at->getZExtValue() % 64;
        const uint64_t passed_on = shuffle ? lanes_in_use(shuffle) : 0;
        for (unsigned index = 0; shuffle && index < lanes_of(shuffle); ++index) {
            const int from = shuffle->getMaskValue(index);
            if (from >= 0 && from / lanes_of(vector) == use.getOperandNo() && (passed_on >> index % 64 & 1) != 0)
                used |= uint64_t{1} << from % lanes_of(vector) % 64;
        }
    }
    return used;
}

void narrow_load(llvm::LoadInst& load) {
    const unsigned lanes = lanes_of(&load);
    const uint64_t used = lanes_in_use(&load);
    if (lanes >= 64 || (used == 0 && load.isVolatile()) || std::countr_one(used) >= static_cast<int>(lanes)) return;
    Parts parts(load);
    llvm::Type* element = load.getType()->getScalarType();
    llvm::Value* vector = llvm::Constant::getNullValue(load.getType());
    for (unsigned index = 0; index < lanes; ++index)
        if ((used >> index & 1) != 0)
            vector = parts.builder.CreateInsertElement(
                vector,
                parts.load(element,
                           parts.builder.CreateConstGEP2_32(load.getType(), load.getPointerOperand(), 0, index),
                           lane_offset(&load, index)),
                index);
    load.replaceAllUsesWith(vector);
    load.eraseFromParent();
}

unsigned members_of(llvm::Type* type) {
    return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
}

llvm::Value* load_members(Parts& parts, llvm::Type* type, llvm::Value* address) {
    Builder& builder = parts.builder;
    if (!type->isAggregateType()) {
        llvm::LoadInst* load = parts.load(type, address);
        mark_as_copy(*load);
        return load;
    }
    llvm::Value* whole = llvm::Constant::getNullValue(type);
    for (unsigned index = 0; index < members_of(type); ++index)
        whole = builder.CreateInsertValue(whole,
                                          load_members(parts, llvm::ExtractValueInst::getIndexedType(type, index),
                                                       builder.CreateConstGEP2_32(type, address, 0, index)),
                                          index);
    return whole;
}

void store_members(Parts& parts, llvm::Value* value, llvm::Value* address) {
    Builder& builder = parts.builder;
    llvm::Type* type = value->getType();
    if (!type->isAggregateType()) parts.store(value, address);
    for (unsigned index = 0; type->isAggregateType() && index < members_of(type); ++index)
        store_members(parts, builder.CreateExtractValue(value, index),
                      builder.CreateConstGEP2_32(type, address, 0, index));
}

}  // namespace

void narrow_accesses(llvm::Function& function) {
    for (llvm::InsertElementInst* pick : all_of<llvm::InsertElementInst>(function)) narrow_pick(*pick);
    for (llvm::ExtractElementInst* pick : all_of<llvm::ExtractElementInst>(function)) narrow_pick(*pick);
    for (llvm::StoreInst* store : all_of<llvm::StoreInst>(function)) {
        llvm::Type* type = store->getValueOperand()->getType();
        if (type->isVectorTy()) narrow_store(*store);
        if (!type->isAggregateType()) continue;
        Parts parts(*store);
        store_members(parts, store->getValueOperand(), store->getPointerOperand());
        store->eraseFromParent();
    }
    for (llvm::LoadInst* load : all_of<llvm::LoadInst>(function)) {
        llvm::Type* type = load->getType();
        if (type->isVectorTy()) narrow_load(*load);
        if (!type->isAggregateType()) continue;
        Parts parts(*load);
        load->replaceAllUsesWith(load_members(parts, type, load->getPointerOperand()));
        load->eraseFromParent();
    }
}

}  // namespace passlens
