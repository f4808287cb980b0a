#include "compile/host_code.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

#include "compile/llvm.hpp"

namespace passlens {
namespace {

/// Some bytes of a file.
struct Stretch {
    clang::FileID file;
    size_t first = 0, end = 0;

    bool meets(const Stretch& other) const { return file == other.file && first < other.end && other.first < end; }
};

bool meets_any(const Stretch& stretch, const std::vector<Stretch>& others) {
    return std::ranges::any_of(others, [&](const Stretch& other) { return stretch.meets(other); });
}

/// With its extern "C", if it has one to itself, and with its class's template parameters.
clang::SourceRange with_linkage(const clang::Decl& declaration) {
    const auto* linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(declaration.getLexicalDeclContext());
    const clang::FunctionDecl* function = declaration.getAsFunction();
    const bool is_outside_template = function && function->getNumTemplateParameterLists() > 0;
    return {linkage && !linkage->hasBraces() ? linkage->getBeginLoc()
            : is_outside_template            ? function->getOuterLocStart()
                                             : declaration.getBeginLoc(),
            declaration.getEndLoc()};
}

bool is_for_device(const clang::Decl& declaration) {
    const auto* constant = declaration.getAttr<clang::CUDAConstantAttr>();
    return declaration.hasAttr<clang::CUDADeviceAttr>() || declaration.hasAttr<clang::CUDAGlobalAttr>() ||
           (constant && !constant->isImplicit()) || declaration.hasAttr<clang::CUDASharedAttr>();
}

void blank(std::string& text, const Stretch& stretch) {
    bool in_directive = false;
    bool at_start = stretch.first == 0 || text[stretch.first - 1] == '\n';
    for (size_t at = stretch.first; at < std::min(stretch.end, text.size()); ++at) {
        char& letter = text[at];
        if (letter == '\n') in_directive = in_directive && text[text.find_last_not_of('\r', at - 1)] == '\\';
        in_directive |= letter == '#' && at_start;
        at_start = letter == '\n' || (at_start && (letter == ' ' || letter == '\t'));
        if (!in_directive && letter != '\n') letter = ' ';
    }
}

class HostCodeFinder {
public:
    HostCodeFinder(clang::ASTContext& context, const std::vector<clang::SourceLocation>& errors)
        : context_(&context), sources_(&context.getSourceManager()) {
        for (const clang::SourceLocation at : errors)
            if (const auto stretch = stretch_of({at, at})) errors_.push_back(*stretch);
        sort(*context.getTranslationUnitDecl());
    }

    FileTexts blanked(bool all) {
        for (const auto& [stretch, has_head] : functions_)
            remove(meets_any(stretch, errors_) ? completed(stretch) : stretch, has_head);
        if (!all) return texts_;
        // A mistake in what device code names is the user's to see.
        for (const auto& [stretch, name] : faulty_)
            if (name.empty() || !device_names(name)) remove(completed(stretch));
        for (const Stretch& error : errors_)
            if (!meets_any(error, declared_)) remove_statement_at(error);
        return texts_;
    }

private:
    /// Empty unless it lies in one of the user's files.
    std::optional<Stretch> stretch_of(clang::SourceRange written) const {
        const clang::CharSourceRange range = sources_->getExpansionRange(written);
        if (range.isInvalid()) return std::nullopt;
        const auto [file, first] = sources_->getDecomposedLoc(range.getBegin());
        const auto [last_file, last] = sources_->getDecomposedLoc(range.getEnd());
        if (file != last_file || path_of(file).empty() || starts_with(path_of(file), prelude_folder))
            return std::nullopt;
        const size_t length = clang::Lexer::MeasureTokenLength(range.getEnd(), *sources_, context_->getLangOpts());
        return Stretch{file, first, last + std::max<size_t>(length, 1)};
    }

    std::string path_of(clang::FileID file) const {
        return sources_->getFilename(sources_->getLocForStartOfFile(file)).str();
    }

    void sort(const clang::DeclContext& scope) {
        for (const clang::Decl* declaration : scope.decls()) {
            if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
                sort(*llvm::cast<clang::DeclContext>(declaration));
            else if (const auto stretch = stretch_of(with_linkage(*declaration)); stretch && !declaration->isImplicit())
                sort(*declaration, declared_.emplace_back(*stretch));
        }
    }

    void sort(const clang::Decl& whole, Stretch stretch) {
        const auto* pattern = llvm::dyn_cast<clang::TemplateDecl>(&whole);
        const clang::Decl& declaration = pattern && pattern->getTemplatedDecl() ? *pattern->getTemplatedDecl() : whole;
        const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
        if (is_for_device(declaration) || (function && (function->isConstexpr() || function->isDefaulted()))) {
            device_.push_back(stretch);
        } else if (function) {
            add_function(*function, stretch);
        } else {
            const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration);
            if (record) sort(*record);
            // A class's members answer for their own errors.
            const auto head = record ? stretch_of({whole.getBeginLoc(), record->getBraceRange().getBegin()}) : stretch;
            const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
            const bool may_be_shared = llvm::isa<clang::TypeDecl, clang::FieldDecl>(declaration) ||
                                       (variable && variable->getType().isConstQualified());
            if (declaration.isInvalidDecl() || (head && meets_any(*head, errors_)))
                faulty_.emplace_back(stretch,
                                     may_be_shared ? llvm::cast<clang::NamedDecl>(declaration).getNameAsString() : "");
        }
    }

    /// A sound head stays, so that a kernel that calls the function is told that it is the host's.
    void add_function(const clang::FunctionDecl& function, const Stretch& whole) {
        const auto body = function.doesThisDeclarationHaveABody() && function.getBody()
                              ? stretch_of(function.getBody()->getSourceRange())
                              : std::nullopt;
        const bool keeps_head = body && body->file == whole.file &&
                                sources_->getBufferData(body->file)[body->first] == '{' &&
                                !llvm::isa<clang::CXXMethodDecl>(function) && !function.isInvalidDecl() &&
                                llvm::isa<clang::CompoundStmt>(function.getBody()) &&
                                !meets_any({whole.file, whole.first, body->first}, errors_);
        if (body || function.isInvalidDecl() || llvm::isa<clang::CXXMethodDecl>(function) || meets_any(whole, errors_))
            functions_.emplace_back(keeps_head ? *body : whole, keeps_head);
    }

    bool device_names(const std::string& name) const {
        const auto is_in_name = [](llvm::StringRef text, size_t at) {
            return at < text.size() && (llvm::isAlnum(text[at]) || text[at] == '_');
        };
        for (const Stretch& stretch : device_) {
            const llvm::StringRef text = sources_->getBufferData(stretch.file).slice(stretch.first, stretch.end);
            for (size_t at = text.find(name); at != llvm::StringRef::npos; at = text.find(name, at + 1))
                if (!is_in_name(text, at - 1) && !is_in_name(text, at + name.size())) return true;
        }
        return false;
    }

    /// After an error, Clang may cut a declaration short. Its brackets say where it ends.
    Stretch completed(Stretch stretch) const {
        const llvm::StringRef text = sources_->getBufferData(stretch.file);
        clang::Lexer lexer(sources_->getLocForStartOfFile(stretch.file), context_->getLangOpts(), text.begin(),
                           text.begin() + stretch.first, text.end());
        int depth = 0;
        for (clang::Token token; !lexer.LexFromRawLexer(token) || token.isNot(clang::tok::eof);) {
            depth += static_cast<int>(token.is(clang::tok::l_brace)) - static_cast<int>(token.is(clang::tok::r_brace));
            if (depth < 0) break;
            if (depth > 0 || !token.isOneOf(clang::tok::semi, clang::tok::r_brace)) continue;
            const Stretch whole{stretch.file, stretch.first,
                                std::max<size_t>(stretch.end, sources_->getFileOffset(token.getEndLoc()))};
            return meets_any(whole, device_) ? stretch : whole;
        }
        return stretch;
    }

    /// For some errors Clang keeps no declaration, as for "using std::cout;".
    void remove_statement_at(const Stretch& error) {
        const llvm::StringRef text = sources_->getBufferData(error.file);
        const Stretch statement = completed({error.file, text.find_last_of(";{}\n", error.first) + 1, error.end});
        const llvm::StringRef words = text.slice(statement.first, statement.end);
        const auto holds = [&](const char* word) { return words.contains(word); };
        if (std::ranges::any_of(std::array{"::", "using", "template", "cuda"}, holds) &&
            std::ranges::none_of(std::array{"__global__", "__device__", "__constant__"}, holds))
            remove(statement);
    }

    /// One macro may make both a kernel and its host function, and must then stay.
    void remove(const Stretch& stretch, bool leaves_semicolon = false) {
        if (meets_any(stretch, device_)) return;
        std::string& text =
            texts_.try_emplace(path_of(stretch.file), sources_->getBufferData(stretch.file)).first->second;
        blank(text, stretch);
        if (leaves_semicolon) text[stretch.first] = ';';
    }

    clang::ASTContext* context_;
    const clang::SourceManager* sources_;
    std::vector<Stretch> errors_, declared_, device_;
    std::vector<std::pair<Stretch, bool>> functions_;      ///< With whether it is only the body.
    std::vector<std::pair<Stretch, std::string>> faulty_;  ///< With the name, if device code could use it.
    FileTexts texts_;
};

}  // namespace

FileTexts without_host_code(clang::ASTContext& context, const std::vector<clang::SourceLocation>& errors, bool all) {
    return HostCodeFinder(context, errors).blanked(all);
}

}  // namespace passlens
