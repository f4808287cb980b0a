#include <bit>

#include <llvm/Transforms/Utils/Local.h>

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

void narrow_store(llvm::StoreInst& store) {
    llvm::Value* vector = store.getValueOperand();
    std::vector<Lane> lanes;
    for (unsigned index = 0; index < lanes_of(vector); ++index) lanes.push_back(trace(vector, static_cast<int>(index)));
    const auto is_unchanged = [&](int index) {
        const auto* load = llvm::dyn_cast_or_null<llvm::LoadInst>(lanes[index].value);
        if (!load || lanes[index].index != index || load->getPointerOperand() != store.getPointerOperand() ||
            load->getParent() != store.getParent())
            return false;
        return std::none_of(load->getIterator(), std::as_const(store).getIterator(),
                            [](const llvm::Instruction& between) { return between.mayWriteToMemory(); });
    };
    std::vector<int> changed;
    for (int index = 0; index < std::ssize(lanes); ++index)
        if (!is_unchanged(index)) changed.push_back(index);
    if (changed.size() == lanes.size() || changed.empty()) return;

    Builder builder(&store);
    for (const int index : changed) {
        const Lane& lane = lanes[index];
        if (!lane.value) continue;
        llvm::Value* value = lane.index < 0 ? lane.value : builder.CreateExtractElement(lane.value, lane.index);
        builder.CreateAlignedStore(
            value, builder.CreateConstGEP1_32(value->getType(), store.getPointerOperand(), index), llvm::Align(1));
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
    if (lanes >= 64 || used == 0 || std::countr_one(used) >= static_cast<int>(lanes)) return;
    Builder builder(&load);
    llvm::Type* element = load.getType()->getScalarType();
    llvm::Value* vector = llvm::Constant::getNullValue(load.getType());
    for (unsigned index = 0; index < lanes; ++index)
        if ((used >> index & 1) != 0)
            vector = builder.CreateInsertElement(
                vector,
                builder.CreateAlignedLoad(element, builder.CreateConstGEP1_32(element, load.getPointerOperand(), index),
                                          llvm::Align(1)),
                index);
    load.replaceAllUsesWith(vector);
    load.eraseFromParent();
}

unsigned members_of(llvm::Type* type) {
    return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
}

llvm::Value* load_members(Builder& builder, llvm::Type* type, llvm::Value* address) {
    if (!type->isAggregateType()) {
        llvm::LoadInst* load = builder.CreateAlignedLoad(type, address, llvm::Align(1));
        load->setMetadata(copy_mark, llvm::MDNode::get(builder.getContext(), {}));
        return load;
    }
    llvm::Value* whole = llvm::Constant::getNullValue(type);
    for (unsigned index = 0; index < members_of(type); ++index)
        whole = builder.CreateInsertValue(whole,
                                          load_members(builder, llvm::ExtractValueInst::getIndexedType(type, index),
                                                       builder.CreateConstGEP2_32(type, address, 0, index)),
                                          index);
    return whole;
}

void store_members(Builder& builder, llvm::Value* value, llvm::Value* address) {
    llvm::Type* type = value->getType();
    if (!type->isAggregateType()) builder.CreateAlignedStore(value, address, llvm::Align(1));
    for (unsigned index = 0; type->isAggregateType() && index < members_of(type); ++index)
        store_members(builder, builder.CreateExtractValue(value, index),
                      builder.CreateConstGEP2_32(type, address, 0, index));
}

}  // namespace

void narrow_accesses(llvm::Function& function) {
    for (llvm::StoreInst* store : all_of<llvm::StoreInst>(function)) {
        llvm::Type* type = store->getValueOperand()->getType();
        if (type->isVectorTy()) narrow_store(*store);
        if (!type->isAggregateType()) continue;
        Builder builder(store);
        store_members(builder, store->getValueOperand(), store->getPointerOperand());
        store->eraseFromParent();
    }
    for (llvm::LoadInst* load : all_of<llvm::LoadInst>(function)) {
        llvm::Type* type = load->getType();
        if (type->isVectorTy()) narrow_load(*load);
        if (!type->isAggregateType()) continue;
        Builder builder(load);
        load->replaceAllUsesWith(load_members(builder, type, load->getPointerOperand()));
        load->eraseFromParent();
    }
}

}  // namespace passlens
