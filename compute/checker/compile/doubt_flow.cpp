#include "compile/doubt_flow.hpp"

#include <llvm/ADT/PostOrderIterator.h>

#include "compile/accesses.hpp"
#include "compile/doubt_rules.hpp"
#include "compile/effects.hpp"
#include "compile/padding.hpp"
#include "compile/privates.hpp"

namespace passlens {
namespace {

/// Real addresses of the doubts of some bytes: one byte of each kind for every byte of data.
struct DoubtPlace {
    llvm::Value *bits = nullptr, *marks = nullptr;
};

/// Doubts are worked out just after their instruction, so that no pause can come between the two.
class DoubtFollower {
public:
    DoubtFollower(llvm::Function& function, Program& program)
        : function_(&function), module_(function.getParent()), program_(&program), builder_(function.getContext()) {}

    void run() {
        std::vector<llvm::Instruction*> instructions;
        for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(function_))
            for (llvm::Instruction& instruction : *block) instructions.push_back(&instruction);
        const std::vector<llvm::PHINode*> phis = all_of<llvm::PHINode>(*function_);
        staged_ = {new_bytes(abi::max_value_bytes), new_bytes(abi::max_value_bytes)};
        texel_marks_ = new_bytes(1);
        for (llvm::Instruction* instruction : instructions) follow(*instruction);
        for (llvm::PHINode* phi : phis) join(*phi);
        for (const auto& [before, marks] : uses_) {
            builder_.SetInsertPoint(before);
            builder_.SetInsertPoint(rarely(builder_.CreateIsNotNull(marks), *before));
            tell("replay.doubt_used", {builder_.CreateZExt(marks, builder_.getInt32Ty())});
        }
        for (llvm::CallInst* call : all_of<llvm::CallInst>(*function_))
            if (callee_name(*call) == unset_hook) call->eraseFromParent();
    }

private:
    Doubt doubt_of(llvm::Value* value) const {
        const auto found = doubts_.find(value);
        return found == doubts_.end() ? no_doubt(value->getType()) : found->second;
    }

    void use(llvm::Value* value, llvm::Instruction& user) {
        if (llvm::Value* marks = doubt_of(value).marks; !llvm::isa<llvm::Constant>(marks))
            uses_.emplace_back(&user, marks);
    }

    void tell(llvm::StringRef hook, llvm::ArrayRef<llvm::Value*> arguments) {
        call_hook(builder_, hook, builder_.getVoidTy(), arguments);
    }

    llvm::Value* number(auto value) { return builder_.getInt32(static_cast<uint32_t>(value)); }

    /// Hooks take and give a byte of marks as a word.
    llvm::Value* ask_marks(llvm::StringRef hook, llvm::ArrayRef<llvm::Value*> arguments) {
        return builder_.CreateTrunc(call_hook(builder_, hook, builder_.getInt32Ty(), arguments), builder_.getInt8Ty());
    }

    llvm::Value* new_bytes(uint64_t count) {
        Builder builder(&function_->front().front());
        llvm::AllocaInst* bytes = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), count));
        mark_direct(bytes);
        return bytes;
    }

    DoubtPlace advanced(const DoubtPlace& place, llvm::Value* offset) {
        return {builder_.CreateGEP(builder_.getInt8Ty(), place.bits, offset),
                builder_.CreateGEP(builder_.getInt8Ty(), place.marks, offset)};
    }

    /// A variable that stays in registers has its doubts in two more of its size. For any other address it is null.
    DoubtPlace place_in_registers(llvm::Value* address) {
        llvm::APInt offset(64, 0);
        const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(
            address->stripAndAccumulateConstantOffsets(module_->getDataLayout(), offset, true));
        if (!variable || !is_direct(variable)) return {};
        DoubtPlace& place = variables_[variable];
        if (!place.bits) {
            place = {new_bytes(bytes_of(*variable)), new_bytes(bytes_of(*variable))};
            Builder builder(after_allocas(*function_));
            for (llvm::Value* bytes : {place.bits, place.marks})
                builder.CreateMemSet(bytes, builder.getInt8(0), bytes_of(*variable), llvm::Align(1));
        }
        return advanced(place, builder_.getInt(offset));
    }

    DoubtPlace doubts_read_by(llvm::Instruction& access, llvm::Value* address, llvm::Value* size) {
        const DoubtPlace own = place_in_registers(address);
        const auto region = region_of(&access);
        if (own.bits && !region) return own;
        llvm::Value* site = site_of(access, *program_);
        llvm::Value* bits = own.bits ? call_hook(builder_, "replay.doubts_of_variable", builder_.getPtrTy(),
                                                 {own.bits, own.marks, size, builder_.getInt32(*region), site})
                                     : call_hook(builder_, "replay.doubts_at", builder_.getPtrTy(),
                                                 {machine_address(access, address), size, site});
        return {bits, builder_.CreateGEP(builder_.getInt8Ty(), bits, size)};
    }

    /// A built-in's own table counts as no memory, which is never in doubt.
    llvm::Value* machine_address(llvm::Instruction& access, llvm::Value* address) {
        return is_real_address(access, address) ? builder_.getInt64(0) : as_address_word(builder_, address);
    }

    void follow_load(llvm::LoadInst& load) {
        const uint64_t size = size_of(load.getType(), *module_);
        const DoubtPlace from = doubts_read_by(load, load.getPointerOperand(), builder_.getInt64(size));
        llvm::Value* bits = builder_.CreateAlignedLoad(type_of_bits(load.getType()), from.bits, llvm::Align(1));
        llvm::Value* marks = builder_.CreateAlignedLoad(llvm::FixedVectorType::get(builder_.getInt8Ty(), size),
                                                        from.marks, llvm::Align(1));
        mark_direct(bits);
        mark_direct(marks);
        doubts_[&load] = doubt_from(builder_, bits, builder_.CreateOrReduce(marks));
    }

    void follow_store(llvm::StoreInst& store) {
        const Doubt doubt = doubt_of(store.getValueOperand());
        const uint64_t size = size_of(doubt.bits->getType(), *module_);
        const DoubtPlace own = place_in_registers(store.getPointerOperand());
        if (!own.bits && size > abi::max_value_bytes) refuse(store, "vectors of over 128 bytes");
        const DoubtPlace to = own.bits ? own : staged_;
        builder_.CreateAlignedStore(doubt.bits, to.bits, llvm::Align(1));
        builder_.CreateMemSet(to.marks, doubt.marks, size, llvm::Align(1));
        if (!own.bits) put(store, store.getPointerOperand(), builder_.getInt64(size), to, {});
    }

    void put(llvm::Instruction& access, llvm::Value* address, llvm::Value* size, const DoubtPlace& from,
             const Bytes& padding) {
        llvm::Constant* gaps = llvm::ConstantPointerNull::get(builder_.getPtrTy());
        if (!padding.empty()) {
            llvm::Constant* values = llvm::ConstantDataArray::get(builder_.getContext(), padding);
            gaps =
                new llvm::GlobalVariable(*module_, values->getType(), true, llvm::GlobalValue::PrivateLinkage, values);
        }
        tell("replay.put_doubts", {machine_address(access, address), size, from.bits, from.marks, gaps});
    }

    void follow_block(llvm::MemIntrinsic& block) {
        use(block.getLength(), block);
        llvm::Value* size = builder_.CreateZExt(block.getLength(), builder_.getInt64Ty());
        const DoubtPlace own = place_in_registers(block.getRawDest());
        auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&block);
        if (copy) {
            const DoubtPlace from = doubts_read_by(block, copy->getRawSource(), size);
            if (!own.bits) return put(block, block.getRawDest(), size, from, padding_of(*copy));
            mark_direct(builder_.CreateMemMove(own.bits, llvm::Align(1), from.bits, llvm::Align(1), size));
            mark_direct(builder_.CreateMemMove(own.marks, llvm::Align(1), from.marks, llvm::Align(1), size));
            return;
        }
        use(block.getOperand(1), block);
        if (own.bits) return fill(own, size, 0, 0);
        tell("replay.clear_doubts", {machine_address(block, block.getRawDest()), size});
    }

    void fill(const DoubtPlace& place, llvm::Value* size, uint8_t bits, uint8_t marks) {
        builder_.CreateMemSet(place.bits, builder_.getInt8(bits), size, llvm::Align(1));
        builder_.CreateMemSet(place.marks, builder_.getInt8(marks), size, llvm::Align(1));
    }

    llvm::Value* wide_marks(llvm::Value* value, llvm::Type* type) {
        return builder_.CreateZExt(doubt_of(value).marks, type);
    }

    /// It is asked first, since the atomic leaves its bytes written.
    void follow_atomic(llvm::CallInst& call) {
        builder_.SetInsertPoint(&call);
        llvm::Type* word = builder_.getInt32Ty();
        llvm::Value* marks = ask_marks(
            "replay.doubt_atomic",
            {call.getArgOperand(0), call.getArgOperand(1), call.getArgOperand(2),
             builder_.CreateOr(wide_marks(call.getArgOperand(3), word), wide_marks(call.getArgOperand(4), word)),
             site_of(call, *program_)});
        doubts_[&call] = whole_doubt(builder_, call.getType(), marks);
    }

    /// The marks go the way of the values, in a meeting of their own, and are joined where those are.
    void follow_collect(llvm::CallInst& call) {
        constexpr unsigned how = 2, operation = 3, type = 4, value = 5;
        for (unsigned index = 0; index < call.arg_size(); ++index)
            if (index != value) use(call.getArgOperand(index), call);
        auto* again = llvm::cast<llvm::CallInst>(call.clone());
        llvm::Value* way = call.getArgOperand(how);
        llvm::Value* compares = builder_.CreateOr(builder_.CreateICmpEQ(way, number(abi::Collective::ballot)),
                                                  builder_.CreateICmpEQ(way, number(abi::Collective::match)));
        again->setArgOperand(how, builder_.CreateSelect(compares, number(abi::Collective::reduce), way));
        again->setArgOperand(operation, number(abi::Operation::bit_or));
        again->setArgOperand(type, number(Scalar::u32));
        again->setArgOperand(value, wide_marks(call.getArgOperand(value), builder_.getInt64Ty()));
        doubts_[&call] =
            whole_doubt(builder_, call.getType(), builder_.CreateTrunc(builder_.Insert(again), builder_.getInt8Ty()));
    }

    /// An image keeps only the channels that it has.
    void follow_image_write(llvm::CallInst& call) {
        uint32_t channel = 0;
        for (llvm::Value* argument : call.args())
            if (argument->getType()->isDoubleTy())
                tell("replay.doubt_channel", {call.getArgOperand(0), builder_.getInt32(channel++),
                                              wide_marks(argument, builder_.getInt32Ty())});
            else
                use(argument, call);
    }

    void follow_hook(llvm::CallInst& call) {
        const llvm::StringRef name = callee_name(call);
        if (name == "__replay_atomic") return follow_atomic(call);
        if (name == "__replay_collect") return follow_collect(call);
        if (name == "__replay_write_image") return follow_image_write(call);
        for (llvm::Value* argument : call.args()) use(argument, call);
        if (name == "__replay_read_image")
            builder_.CreateStore(ask_marks("replay.doubt_sampled", {}), texel_marks_);
        else if (name == "__replay_texel")
            doubts_[&call] =
                whole_doubt(builder_, call.getType(), builder_.CreateLoad(builder_.getInt8Ty(), texel_marks_));
    }

    void follow(llvm::Instruction& instruction) {
        if (instruction.isTerminator()) {
            if (instruction.getNumSuccessors() > 1) use(instruction.getOperand(0), instruction);
            return;
        }
        if (llvm::isa<llvm::AllocaInst>(instruction)) return;
        builder_.SetInsertPoint(instruction.getNextNode());
        builder_.SetCurrentDebugLocation(instruction.getDebugLoc());
        for (const MemoryUse& each : memory_uses(instruction)) use(each.address, instruction);
        auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        const std::string_view callee = callee_name(instruction);
        if (llvm::isa<llvm::PHINode>(instruction)) {
            doubts_[&instruction] = {builder_.CreatePHI(type_of_bits(instruction.getType()), 0),
                                     builder_.CreatePHI(builder_.getInt8Ty(), 0)};
        } else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
            follow_load(*load);
        } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
            follow_store(*store);
        } else if (auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
            follow_block(*block);
        } else if (callee == unset_hook) {
            auto* variable = llvm::cast<llvm::AllocaInst>(call->getArgOperand(0));
            fill(place_in_registers(variable), builder_.getInt64(bytes_of(*variable)), 0xff, abi::never_written);
        } else if (callee.starts_with("__replay_") || callee.starts_with("replay.")) {
            follow_hook(*call);
        } else if (!instruction.getType()->isVoidTy()) {
            std::vector<Doubt> operands;
            for (llvm::Value* operand : call ? call->args() : instruction.operands())
                operands.push_back(doubt_of(operand));
            doubts_[&instruction] = doubt_of_result(builder_, instruction, operands);
        }
    }

    void join(llvm::PHINode& phi) {
        const Doubt joined = doubts_.at(&phi);
        for (const llvm::Use& incoming : phi.incoming_values()) {
            const Doubt doubt = doubt_of(incoming);
            llvm::cast<llvm::PHINode>(joined.bits)->addIncoming(doubt.bits, phi.getIncomingBlock(incoming));
            llvm::cast<llvm::PHINode>(joined.marks)->addIncoming(doubt.marks, phi.getIncomingBlock(incoming));
        }
    }

    llvm::Function* function_;
    llvm::Module* module_;
    Program* program_;
    Builder builder_;
    std::map<const llvm::Value*, Doubt> doubts_;
    std::map<const llvm::AllocaInst*, DoubtPlace> variables_;
    std::vector<std::pair<llvm::Instruction*, llvm::Value*>> uses_;  ///< With the marks that must be 0 before each.
    DoubtPlace staged_;
    llvm::Value* texel_marks_ = nullptr;
};

}  // namespace

void follow_doubts(llvm::Function& function, Program& program) {
    DoubtFollower(function, program).run();
}

}  // namespace passlens
