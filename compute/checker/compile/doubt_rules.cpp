#include "compile/doubt_rules.hpp"

namespace passlens {
namespace {

using llvm::Instruction;

unsigned count_parts(llvm::Type* aggregate) {
    return aggregate->isStructTy() ? aggregate->getStructNumElements() : aggregate->getArrayNumElements();
}

llvm::Value* any_bit(Builder& builder, llvm::Value* bits) {
    llvm::Type* type = bits->getType();
    if (!type->isAggregateType())
        return builder.CreateIsNotNull(type->isVectorTy() ? builder.CreateOrReduce(bits) : bits);
    llvm::Value* any = builder.getFalse();
    for (unsigned index = 0; index < count_parts(type); ++index)
        any = builder.CreateOr(any_bit(builder, builder.CreateExtractValue(bits, index)), any);
    return any;
}

llvm::Value* all_bits_if(Builder& builder, llvm::Type* type, llvm::Value* condition) {
    llvm::Value* bits = llvm::Constant::getNullValue(type);
    if (!type->isAggregateType()) return builder.CreateSelect(condition, llvm::Constant::getAllOnesValue(type), bits);
    for (unsigned index = 0; index < count_parts(type); ++index)
        bits = builder.CreateInsertValue(
            bits, all_bits_if(builder, llvm::ExtractValueInst::getIndexedType(type, index), condition), index);
    return bits;
}

/// Any bit of an operand's lane spoils that whole lane of the result, and any of a scalar spoils all.
llvm::Value* smeared(Builder& builder, llvm::Type* type, llvm::ArrayRef<Doubt> operands) {
    llvm::Value* all = llvm::Constant::getNullValue(type);
    for (const Doubt& operand : operands) {
        const bool by_lane = type->isVectorTy() && llvm::CmpInst::makeCmpResultType(type) ==
                                                       llvm::CmpInst::makeCmpResultType(operand.bits->getType());
        llvm::Value* spoilt = by_lane ? builder.CreateIsNotNull(operand.bits) : any_bit(builder, operand.bits);
        all = builder.CreateOr(all_bits_if(builder, type, spoilt), all);
    }
    return all;
}

llvm::Value* bits_of_arithmetic(Builder& builder, llvm::BinaryOperator& operation, llvm::ArrayRef<Doubt> operands) {
    llvm::Type* type = operands[0].bits->getType();
    llvm::Value *left = operation.getOperand(0), *right = operation.getOperand(1);
    llvm::Value *left_bits = operands[0].bits, *right_bits = operands[1].bits;
    llvm::Value* either = builder.CreateOr(left_bits, right_bits);
    const auto carried = [&] { return builder.CreateOr(either, builder.CreateNeg(either)); };
    // The bits that can be 1 in both.
    const auto may_be_set = [&](llvm::Value* one, llvm::Value* other) {
        return builder.CreateAnd(builder.CreateOr(one, left_bits), builder.CreateOr(other, right_bits));
    };
    switch (operation.getOpcode()) {
    case Instruction::Xor:
        return either;
    case Instruction::And:
        return builder.CreateAnd(either, may_be_set(left, right));
    case Instruction::Or:
        return builder.CreateAnd(either, may_be_set(builder.CreateNot(left), builder.CreateNot(right)));
    case Instruction::Add:
    case Instruction::Sub:
        return carried();
    case Instruction::Mul:
        return builder.CreateSelect(builder.CreateOr(builder.CreateIsNull(builder.CreateOr(left, left_bits)),
                                                     builder.CreateIsNull(builder.CreateOr(right, right_bits))),
                                    llvm::Constant::getNullValue(type), carried());
    case Instruction::Shl:
    case Instruction::LShr:
    case Instruction::AShr:
        return builder.CreateOr(builder.CreateFreeze(builder.CreateBinOp(operation.getOpcode(), left_bits, right)),
                                smeared(builder, type, operands[1]));
    default:
        return smeared(builder, type, operands);
    }
}

llvm::Value* bits_of_shuffle(Builder& builder, llvm::ShuffleVectorInst& shuffle, llvm::ArrayRef<Doubt> operands) {
    std::vector<llvm::Constant*> is_defined;
    for (const int lane : shuffle.getShuffleMask()) is_defined.push_back(builder.getInt1(lane >= 0));
    llvm::Value* bits = builder.CreateShuffleVector(operands[0].bits, operands[1].bits, shuffle.getShuffleMask());
    return builder.CreateSelect(llvm::ConstantVector::get(is_defined), bits,
                                llvm::Constant::getNullValue(bits->getType()));
}

bool calls_any_of(const Instruction& instruction, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts,
                               [&](std::string_view start) { return starts_with(callee_name(instruction), start); });
}

/// A built-in that picks among its operands by the last one picks among their doubts just so.
llvm::Value* bits_of_picking(Builder& builder, llvm::CallInst& call, llvm::ArrayRef<Doubt> operands) {
    llvm::Type* type = type_of_bits(call.getType());
    auto* again = llvm::cast<llvm::CallInst>(call.clone());
    for (unsigned index = 0; index + 1 < operands.size(); ++index)
        again->setArgOperand(index, builder.CreateBitCast(operands[index].bits, call.getArgOperand(index)->getType()));
    return builder.CreateOr(builder.CreateBitCast(builder.Insert(again), type),
                            smeared(builder, type, operands.back()));
}

/// Null if any bit of an operand may change any of the result.
llvm::Value* bits_of_result(Builder& builder, Instruction& instruction, llvm::ArrayRef<Doubt> operands) {
    llvm::Type* type = type_of_bits(instruction.getType());
    llvm::Value* first = operands[0].bits;
    if (auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction))
        return bits_of_arithmetic(builder, *operation, operands);
    switch (instruction.getOpcode()) {
    case Instruction::Freeze:
    case Instruction::FNeg:
        return first;
    case Instruction::BitCast:
        return builder.CreateBitCast(first, type);
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
        return builder.CreateIntCast(first, type, llvm::isa<llvm::SExtInst>(instruction));
    case Instruction::ExtractElement:
        return builder.CreateExtractElement(first, instruction.getOperand(1));
    case Instruction::InsertElement:
        return builder.CreateInsertElement(first, operands[1].bits, instruction.getOperand(2));
    case Instruction::ShuffleVector:
        return bits_of_shuffle(builder, llvm::cast<llvm::ShuffleVectorInst>(instruction), operands);
    case Instruction::ExtractValue:
        return builder.CreateExtractValue(first, llvm::cast<llvm::ExtractValueInst>(instruction).getIndices());
    case Instruction::InsertValue:
        return builder.CreateInsertValue(first, operands[1].bits,
                                         llvm::cast<llvm::InsertValueInst>(instruction).getIndices());
    default:
        break;
    }
    if (calls_any_of(instruction, {"_Z6select", "_Z9bitselect", "_Z7shuffle", "_Z8shuffle2"}))
        return bits_of_picking(builder, llvm::cast<llvm::CallInst>(instruction), operands);
    if (!type->isVectorTy() || calls_any_of(instruction, {"_Z5cross", "_Z9normalize", "_Z14fast_normalize"}))
        return nullptr;
    return smeared(builder, type, operands);
}

Doubt doubt_of_choice(Builder& builder, llvm::SelectInst& choice, llvm::ArrayRef<Doubt> operands, llvm::Value* marks) {
    llvm::Value* condition = choice.getCondition();
    llvm::Type* type = operands[1].bits->getType();
    if (!condition->getType()->isVectorTy())
        marks =
            builder.CreateOr(builder.CreateSelect(condition, operands[1].marks, operands[2].marks), operands[0].marks);
    llvm::Value* bits = builder.CreateSelect(operands[0].bits, all_bits_if(builder, type, builder.getTrue()),
                                             builder.CreateSelect(condition, operands[1].bits, operands[2].bits));
    return doubt_from(builder, bits, marks);
}

}  // namespace

llvm::Type* type_of_bits(llvm::Type* type) {
    if (type->isArrayTy())
        return llvm::ArrayType::get(type_of_bits(type->getArrayElementType()), type->getArrayNumElements());
    if (type->isStructTy()) {
        std::vector<llvm::Type*> members;
        for (llvm::Type* member : type->subtypes()) members.push_back(type_of_bits(member));
        return llvm::StructType::get(type->getContext(), members);
    }
    const unsigned width = type->getScalarSizeInBits();  // 0 for a pointer.
    return type->getWithNewType(llvm::Type::getIntNTy(type->getContext(), width == 0 ? 64 : width));
}

Doubt no_doubt(llvm::Type* type) {
    return {llvm::Constant::getNullValue(type_of_bits(type)), Builder(type->getContext()).getInt8(0)};
}

Doubt whole_doubt(Builder& builder, llvm::Type* type, llvm::Value* marks) {
    return {all_bits_if(builder, type_of_bits(type), builder.CreateIsNotNull(marks)), marks};
}

Doubt doubt_from(Builder& builder, llvm::Value* bits, llvm::Value* marks) {
    return {bits, builder.CreateSelect(any_bit(builder, bits), marks, builder.getInt8(0))};
}

Doubt doubt_of_result(Builder& builder, Instruction& instruction, llvm::ArrayRef<Doubt> operands) {
    llvm::Value* none = builder.getInt8(0);
    llvm::Value* marks = none;
    for (const Doubt& operand : operands) marks = builder.CreateOr(operand.marks, marks);
    if (llvm::all_of(operands, [&](const Doubt& operand) { return operand.marks == none; }))
        return no_doubt(instruction.getType());
    if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&instruction))
        return doubt_of_choice(builder, *choice, operands, marks);
    llvm::Value* bits = bits_of_result(builder, instruction, operands);
    return bits ? doubt_from(builder, bits, marks) : whole_doubt(builder, instruction.getType(), marks);
}

}  // namespace passlens
