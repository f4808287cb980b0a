#include "compile/frontend.hpp"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "base/embedded.hpp"
#include "compile/cuda_dialect.hpp"
#include "compile/declarations.hpp"
#include "compile/llvm.hpp"
#include "compile/opencl_dialect.hpp"
#include "recording/stray_letters.hpp"

namespace passlens {
namespace {

constexpr size_t max_diagnostics = 100;

/// The name that the diagnostic says nothing declares, if it says so.
std::string undeclared_in(const clang::Diagnostic& info) {
    constexpr unsigned kinds[] = {clang::diag::err_undeclared_var_use, clang::diag::err_undeclared_var_use_suggest,
                                  clang::diag::err_unknown_typename, clang::diag::err_unknown_typename_suggest};
    if (std::ranges::count(kinds, info.getID()) == 0) return {};
    constexpr llvm::StringLiteral first_argument = "%0";
    llvm::SmallString<64> name;
    info.FormatDiagnostic(first_argument.begin(), first_argument.end(), name);
    return name.str().trim('\'').str();
}

class DiagnosticCollector : public clang::DiagnosticConsumer {
public:
    explicit DiagnosticCollector(std::vector<Diagnostic>& found) : found_(&found) {}

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& info) override {
        DiagnosticConsumer::HandleDiagnostic(level, info);
        const bool is_error = level >= clang::DiagnosticsEngine::Error;
        if (level < clang::DiagnosticsEngine::Warning ||
            (is_error ? getNumErrors() : getNumWarnings()) > max_diagnostics)
            return;
        llvm::SmallString<256> message;
        info.FormatDiagnostic(message);
        Diagnostic diagnostic{.is_error = is_error, .message = message.str().str(), .undeclared = undeclared_in(info)};
        if (info.getLocation().isValid() && info.hasSourceManager()) {
            const clang::PresumedLoc at = info.getSourceManager().getPresumedLoc(info.getLocation());
            diagnostic.file = at.getFilename();
            diagnostic.line = static_cast<int>(at.getLine());
            diagnostic.column = static_cast<int>(at.getColumn());
        }
        found_->push_back(diagnostic);
    }

private:
    std::vector<Diagnostic>* found_;
};

/// Has an empty file for any name in `empty_headers_folder()`.
class EmptyHeaders : public llvm::vfs::InMemoryFileSystem {
public:
    llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
        const std::string name = path.str();
        if (name.starts_with(empty_headers_folder())) add(name + "/.");
        return InMemoryFileSystem::status(path);
    }

    llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
        if (const std::string name = path.str(); name.starts_with(empty_headers_folder()))
            addFile(name, 0, llvm::MemoryBuffer::getMemBuffer(""));
        return InMemoryFileSystem::openFileForRead(path);
    }

private:
    void add(const std::string& folder_dot) { addFile(folder_dot + "keep", 0, llvm::MemoryBuffer::getMemBuffer("")); }
};

class Action : public clang::EmitLLVMOnlyAction {
public:
    using Reader = std::function<void(clang::ASTContext&)>;

    Action(llvm::LLVMContext& context, Reader reader) : EmitLLVMOnlyAction(&context), reader_(std::move(reader)) {}

protected:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef file) override {
        struct Consumer : clang::ASTConsumer {
            explicit Consumer(Reader& reader) : read(&reader) {}
            void HandleTranslationUnit(clang::ASTContext& context) override { (*read)(context); }
            Reader* read;
        };
        std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
        consumers.push_back(std::make_unique<Consumer>(reader_));
        consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(compiler, file));
        return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
    }

private:
    Reader reader_;
};

std::vector<std::string> arguments_for(const Source& source, const Dialect& dialect) {
    // -O1 with no passes gives lifetimes to variables, and optimises no fault away.
    std::vector<std::string> arguments{"-O1",
                                       "-disable-llvm-passes",
                                       "-disable-llvm-verifier",
                                       "-debug-info-kind=line-tables-only",
                                       "-fdebug-compilation-dir=/",
                                       "-ffp-contract=off",
                                       "-fwrapv",
                                       "-relaxed-aliasing",
                                       "-fno-caret-diagnostics",
                                       "-nostdsysteminc",
                                       "-nobuiltininc"};
    arguments.insert(arguments.end(), dialect.arguments.begin(), dialect.arguments.end());
    arguments.push_back(source.path);
    return arguments;
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files_for(const Source& source, const Dialect& dialect) {
    const auto memory = llvm::makeIntrusiveRefCnt<EmptyHeaders>();
    const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    files->pushOverlay(memory);
    memory->addFile(source.path, 0, llvm::MemoryBuffer::getMemBufferCopy(source.text));
    for (const std::string& name : dialect.preludes)
        memory->addFile(fmt::format("{}/{}", prelude_folder, name), 0,
                        llvm::MemoryBuffer::getMemBufferCopy(embedded_file("resources/replay/" + name)));
    return files;
}

/// In the kernel's file and the user's headers. They come first, as the compiler's errors follow from them.
void name_stray_letters(const clang::SourceManager& sources, Inspection& inspection) {
    std::map<std::string, std::string_view> texts;
    for (auto file = sources.fileinfo_begin(); file != sources.fileinfo_end(); ++file)
        if (const auto text = file->second->getBufferDataIfLoaded()) texts[file->first->getName().str()] = *text;
    const bool has_failed = !inspection.compiled();
    std::vector<Diagnostic> found;
    for (const auto& [name, text] : texts)
        if (!name.starts_with(prelude_folder) && !name.starts_with(CLANG_HEADERS))
            std::ranges::move(stray_letters(name, text, has_failed), std::back_inserter(found));
    std::erase_if(inspection.diagnostics, [&](const Diagnostic& other) {
        return std::ranges::any_of(found, [&](const Diagnostic& stray) {
            return std::tie(stray.file, stray.line, stray.column) == std::tie(other.file, other.line, other.column);
        });
    });
    inspection.diagnostics.insert(inspection.diagnostics.begin(), found.begin(), found.end());
}

/// With errors, `host_ranges` gets the main file's host code.
Translation compile(const Source& source, const std::vector<std::string>& entries, llvm::LLVMContext& context,
                    std::vector<std::pair<size_t, size_t>>& host_ranges) {
    Translation translation;
    const Dialect dialect = source.is_cuda() ? cuda_dialect(source) : opencl_dialect(source);
    const std::vector<std::string> arguments = arguments_for(source, dialect);
    std::vector<const char*> pointers;
    for (const std::string& argument : arguments) pointers.push_back(argument.c_str());

    DiagnosticCollector collector(translation.inspection.diagnostics);
    clang::CompilerInstance compiler;
    compiler.createDiagnostics(&collector, false);
    if (!clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), pointers, compiler.getDiagnostics()))
        return translation;
    compiler.createDiagnostics(&collector, false);  // Again, now with the options on warnings.
    compiler.createFileManager(files_for(source, dialect));
    Action action(context, [&](clang::ASTContext& ast) {
        if (collector.getNumErrors() == 0)
            read_declarations(ast, entries, translation);
        else if (source.is_cuda())
            host_ranges = host_code(ast);
    });
    if (compiler.ExecuteAction(action)) translation.module = action.takeModule();
    if (compiler.hasSourceManager()) name_stray_letters(compiler.getSourceManager(), translation.inspection);
    if (!translation.inspection.compiled()) translation.module.reset();
    return translation;
}

}  // namespace

Translation translate(const Source& source, const std::vector<std::string>& entries, llvm::LLVMContext& context) {
    Source prepared = source;
    for (size_t index = 0; source.is_cuda() && index < entries.size(); ++index)
        if (entries[index].find('<') != std::string::npos)
            prepared.text +=
                fmt::format("\n__device__ void* {}{} = (void*){};", instance_prefix, index, entries[index]);
    std::vector<std::pair<size_t, size_t>> host_ranges;
    Translation translation = compile(prepared, entries, context, host_ranges);
    if (host_ranges.empty()) return translation;

    // A .cu file often holds its host program too, whose headers are not here. Blanks keep the lines in place, and
    // the preprocessor's own lines stay.
    for (const auto& [first, end] : host_ranges) {
        bool in_directive = false;
        for (size_t at = first; at < std::min(end, source.text.size()); ++at) {
            char& letter = prepared.text[at];
            if (letter == '\n')
                in_directive = in_directive && source.text[at - 1] == '\\';
            else if (letter == '#' && source.text[source.text.find_last_not_of(" \t", at - 1)] == '\n')
                in_directive = true;
            else if (!in_directive)
                letter = ' ';
        }
    }
    return compile(prepared, entries, context, host_ranges);
}

}  // namespace passlens
