#include "compile/fault_keeper.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>

namespace passlens {
namespace {

class FaultKeeper : public clang::ASTConsumer {
public:
    void Initialize(clang::ASTContext& context) override { context_ = &context; }
    void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override { visit(*function); }

    bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
        for (clang::Decl* declaration : group) visit(*declaration);
        return true;
    }

private:
    void visit(clang::Decl& declaration) {
        if (context_->getDiagnostics().hasErrorOccurred() ||
            context_->getSourceManager().isInSystemHeader(declaration.getLocation()))
            return;
        if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
            for (clang::Decl* inner : llvm::cast<clang::DeclContext>(declaration).decls()) visit(*inner);
        const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
        if (function && function->doesThisDeclarationHaveABody() && !function->isDependentContext())
            visit(function->getBody());
    }

    void visit(clang::Stmt* statement) {
        if (!statement) return;
        for (clang::Stmt* child : statement->children()) visit(child);
        const auto* expression = llvm::dyn_cast<clang::Expr>(statement);
        if (!expression || expression->isInstantiationDependent()) return;
        if (auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(statement)) keep_alignment(*cast);
        if (auto* subscript = llvm::dyn_cast<clang::ArraySubscriptExpr>(statement)) keep_index(*subscript);
    }

    clang::Expr* unary(clang::UnaryOperatorKind kind, clang::Expr* operand, clang::QualType type) const {
        return clang::UnaryOperator::Create(*context_, operand, kind, type,
                                            kind == clang::UO_Deref ? clang::VK_LValue : clang::VK_PRValue,
                                            clang::OK_Ordinary, operand->getExprLoc(), false, {});
    }

    /// Clang does not look through `+pointer` for what it points into.
    void keep_alignment(clang::ExplicitCastExpr& cast) const {
        clang::Expr* from = cast.getSubExpr();
        const clang::CastKind kind = cast.getCastKind();
        if ((kind == clang::CK_BitCast || kind == clang::CK_AddressSpaceConversion) &&
            from->getType()->isPointerType()) {
            cast.setSubExpr(unary(clang::UO_Plus, from, from->getType()));
        } else if (kind == clang::CK_LValueBitCast) {
            const clang::QualType pointer = context_->getPointerType(cast.getType());
            clang::Expr* address = clang::ImplicitCastExpr::Create(
                *context_, pointer, clang::CK_BitCast,
                unary(clang::UO_AddrOf, from, context_->getPointerType(from->getType())), nullptr, clang::VK_PRValue,
                {});
            cast.setSubExpr(unary(clang::UO_Deref, unary(clang::UO_Plus, address, pointer), cast.getType()));
            cast.setCastKind(clang::CK_NoOp);
        }
    }

    /// `({ index; })` is no constant to the code generator.
    void keep_index(clang::ArraySubscriptExpr& subscript) const {
        const auto* array = context_->getAsConstantArrayType(subscript.getLHS()->IgnoreParenImpCasts()->getType());
        clang::Expr* index = subscript.getRHS();
        clang::Expr::EvalResult value;
        if (!array || !index->EvaluateAsInt(value, *context_) ||
            value.Val.getInt().getLimitedValue() < array->getSize().getLimitedValue())
            return;
        const clang::SourceLocation at = index->getExprLoc();
        auto* block = clang::CompoundStmt::Create(*context_, {index}, {}, at, at);
        subscript.setRHS(new (*context_) clang::StmtExpr(block, index->getType(), at, at, 0));
    }

    clang::ASTContext* context_ = nullptr;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> new_fault_keeper() {
    return std::make_unique<FaultKeeper>();
}

}  // namespace passlens
