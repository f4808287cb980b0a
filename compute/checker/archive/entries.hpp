#pragma once

#include <functional>
#include <span>

#include "recording/recording.hpp"

// A recording as a stream of entries, as journals and .recording files hold it (docs/programs.md has the format).
// An entry is a line of JSON, and then the bytes that it refers to. Keys have names, so later ones can be added.
namespace passlens {

/// No recording is larger, before it is compressed.
constexpr uint64_t max_recording_bytes = uint64_t{4} << 30;

/// A return address in a program's or library's file.
struct Frame {
    std::string module;
    uint64_t address = 0;

    auto operator<=>(const Frame&) const = default;
    void serialize(auto& archive) { archive(module, address); }
};

/// The frames of a call, from the innermost out.
using Stack = std::vector<Frame>;

/// Each gives one entry.
std::string entry_of(const Source& program);
std::string entry_of(const Allocation& allocation);
std::string entry_of(const Launch& launch);
/// `stack` is the number of an earlier stack entry, from which its place is worked out.
std::string entry_of(const HostCommand& command, int stack = -1);
std::string entry_of(const Stack& stack);
/// What a device gave to an earlier ReadBack.
std::string seen_entry(int command, int allocation);
std::string unseen_entry(const std::string& sentence);
std::string remark_entry(const std::string& sentence);

/// One process's entries, whose commands have no places yet.
struct JournalContents {
    Recording recording;
    std::vector<Stack> stacks;
    std::vector<int> stack_of_command;  ///< Below 0 for none.
};

/// A last entry that is cut short, as a kill leaves it, is dropped. Throws InputError.
JournalContents read_journal(std::string_view entries);

void write_entries(const ProgramRun& run, const std::function<void(std::string_view)>& write);
/// Throws InputError unless they are whole and valid.
ProgramRun read_entries(std::string_view entries);

}  // namespace passlens
