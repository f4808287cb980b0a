#pragma once

#include <filesystem>
#include <string_view>

namespace passlens {

/// A file that is written under a hidden name and then takes its place in one step, so that a failure leaves the old
/// one whole. It gets the old one's mode and owner, and a link keeps pointing at it. Unless it is committed, it is
/// removed: by the destructor, or by Ctrl+C, SIGTERM or SIGHUP. Failures throw InputError.
class PendingFile {
public:
    explicit PendingFile(std::filesystem::path path);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    void write(std::string_view bytes);
    void seek(int64_t offset);
    /// `waits_for_disk` makes a file that replaces another outlast a power cut.
    void commit(bool waits_for_disk);

private:
    [[noreturn]] void fail(int cause) const;

    std::filesystem::path path_, target_, hidden_;
    int descriptor_ = -1;
    bool replaces_ = false;
};

}  // namespace passlens
