#pragma once

#include <set>
#include <unordered_map>

#include "archive/array_entries.hpp"
#include "archive/entries.hpp"
#include "system/append_file.hpp"

namespace passlens {

/// The folder in which each process of a captured program leaves its journal.
constexpr auto journal_folder_variable = "PASSLENS_JOURNALS";

/// What a captured process has done so far. Each entry reaches its file at once, so a crash or a kill loses none.
/// Numbers count as in the Recording that it becomes, whether or not anything is recorded. The caller keeps threads
/// apart, and makes a new one after a fork.
class Journal {
public:
    /// Records nothing unless passlens started the program. Its file is made with the first entry.
    Journal();

    bool is_recording() const { return !folder_.empty() && !has_failed_; }

    int add(const Source& program);
    int add(const Allocation& allocation);
    /// A launch that repeats an earlier one has its number.
    Enqueue add(const Launch& launch);
    /// An allocation of the host's with these bytes, which are stored only the first time.
    int host_bytes(std::span<const uint8_t> bytes);
    /// Stands for the calls that are under way on this thread, and so later for a line of the host's source.
    int stack();
    /// Returns the command's number. Call it before the command is passed on, since a kernel can kill the program.
    int issue(const HostCommand& command, int stack);
    /// What a device gave to an earlier ReadBack, row after row.
    void seen(int command, std::span<const uint8_t> bytes);
    void describe(const ArrayNews& news);
    /// Each sentence is kept once. See Recording.
    void unseen(const std::string& sentence);
    void remark(const std::string& sentence);

    int allocation_count() const { return allocations_; }

private:
    void write(const std::string& entry);

    fs::path folder_;
    std::optional<AppendFile> file_;
    uint64_t bytes_ = 0;
    bool has_failed_ = false;
    int programs_ = 0, allocations_ = 0, commands_ = 0;
    std::unordered_map<std::string, int> launches_;
    std::map<std::pair<uint64_t, uint64_t>, int> host_allocations_;  ///< By a digest of their bytes.
    std::map<std::vector<void*>, int> stacks_;
    std::set<std::string> sentences_;
};

}  // namespace passlens
