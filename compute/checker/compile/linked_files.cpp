#include "compile/linked_files.hpp"

#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compile/checks.hpp"
#include "compile/library.hpp"
#include "recording/nvcc_options.hpp"

namespace passlens {
namespace {

bool defines(const llvm::Module& module, const std::string& symbol) {
    const llvm::GlobalValue* value = module.getNamedValue(symbol);
    return value && !value->isDeclaration();
}

/// Apart from the built-in ones.
std::vector<std::string> missing_symbols(const Translation& translation) {
    const std::unique_ptr<llvm::Module> module = llvm::CloneModule(*translation.module);
    link_builtins(*module);
    std::vector<std::string> symbols;
    for (const llvm::Function& function : *module)
        if (is_unresolved(function)) symbols.push_back(function.getName().str());
    for (const auto& [symbol, declared] : translation.variables)
        if (const llvm::GlobalVariable* global = module->getNamedGlobal(symbol);
            global && global->isDeclaration() && global->getAddressSpace() != local_address_space)
            symbols.push_back(symbol);
    return symbols;
}

void link_file(Translation& translation, const Translation& other) {
    llvm::Module& module = *translation.module;
    std::unique_ptr<llvm::Module> part = llvm::CloneModule(*other.module);
    // Lists such as llvm.used would bring in all that they name.
    for (llvm::GlobalVariable& global : llvm::make_early_inc_range(part->globals()))
        if (global.hasAppendingLinkage()) global.eraseFromParent();
    // A launch names its variables, so a static one whose name is taken must stay behind.
    const std::string taken = "taken ";
    std::set<std::string> own;
    for (const auto& [symbol, declared] : other.variables) {
        if (!defines(module, symbol)) continue;
        own.insert(symbol);
        if (llvm::GlobalVariable* global = part->getNamedGlobal(symbol); global && global->hasLocalLinkage())
            global->setName(taken + symbol);
    }
    if (llvm::Linker::linkModules(module, std::move(part), llvm::Linker::LinkOnlyNeeded))
        throw Incomplete("The device code of the program's files cannot be linked.");
    for (const std::string& symbol : own)
        if (module.getNamedGlobal(taken + symbol))
            throw Incomplete("The replay does not support linking files that each have a device variable \"{}\".",
                             other.variables.at(symbol).name);
    for (const auto& [symbol, declared] : other.variables) {
        if (own.contains(symbol) || !module.getNamedGlobal(symbol)) continue;
        translation.variables[symbol] = declared;
        if (other.managed_symbols.contains(symbol)) translation.managed_symbols.insert(symbol);
    }
}

}  // namespace

void link_other_files(const Source& source, Translation& translation,
                      const std::function<Translation(const Source&)>& translate_alone) {
    std::map<std::string, std::optional<Translation>> others;
    for (const std::string& option : source.options)
        if (option.starts_with(linked_file_option)) others[option.substr(linked_file_option.size())];
    if (others.empty() || !translation.module) return;
    // Each symbol is sought once, and what it brings may miss more.
    std::set<std::string> sought;
    for (bool has_grown = true; std::exchange(has_grown, false);)
        for (const std::string& symbol : missing_symbols(translation)) {
            if (!sought.insert(symbol).second || defines(*translation.module, symbol)) continue;
            for (auto& [path, other] : others) {
                if (!other) {
                    Source file = source;
                    file.path = path;
                    file.text = file.headers[path];
                    other = translate_alone(file);
                }
                if (!other->module || !defines(*other->module, symbol) ||
                    other->module->getNamedValue(symbol)->hasLocalLinkage())
                    continue;
                link_file(translation, *other);
                has_grown = true;
                break;
            }
        }
}

}  // namespace passlens
