#pragma once

#include <llvm/Support/VirtualFileSystem.h>

namespace passlens {

/// The disk as a sealed source sees it: with Clang's own headers, and nothing else.
inline llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> only_clangs_headers() {
    class Sealed : public llvm::vfs::ProxyFileSystem {
    public:
        Sealed() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

        llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
            if (!is_clangs(path)) return std::make_error_code(std::errc::no_such_file_or_directory);
            return ProxyFileSystem::status(path);
        }

        llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
            if (!is_clangs(path)) return std::make_error_code(std::errc::no_such_file_or_directory);
            return ProxyFileSystem::openFileForRead(path);
        }

    private:
        static bool is_clangs(const llvm::Twine& path) {
            const std::string name = path.str();
            return name.starts_with(CLANG_HEADERS) && name.find("..", sizeof CLANG_HEADERS - 1) == std::string::npos;
        }
    };
    return llvm::makeIntrusiveRefCnt<Sealed>();
}

}  // namespace passlens
