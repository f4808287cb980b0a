#pragma once

#include "system/file_io.hpp"

namespace passlens {

/// A new file in a folder, named so that files sort by when they were made. Nothing is buffered, and nothing throws:
/// it is written from inside other people's programs.
class AppendFile {
public:
    /// The ending of one that could not take everything.
    static constexpr std::string_view cut_ending = ".cut";

    explicit AppendFile(const fs::path& folder);
    ~AppendFile();
    AppendFile(const AppendFile&) = delete;
    AppendFile& operator=(const AppendFile&) = delete;

    bool append(std::string_view bytes) const;
    /// Renames it, which even a full disk allows.
    void mark_as_cut() const;

private:
    std::string path_;
    int descriptor_ = -1;
};

}  // namespace passlens
