#pragma once

#include "findings/replay_result.hpp"

namespace passlens {

/// A finding in words, with CUDA's terms for a CUDA kernel.
struct FindingText {
    std::string title;
    std::string example;
    std::string extent;  ///< How many there are.
    std::string mend;    ///< For a note: why it is no fault.

    std::string message() const { return fmt::format("{}. {} {} {}", title, example, extent, mend); }
};

FindingText describe(const Finding& finding);

/// Its title and lines, behind a full dot for a fault and an empty one for a note.
std::string list_entry(const Finding& finding);

/// Its lines of the source, and those of the calls that lead there. Each ends with a new line.
std::string quoted_lines(const Finding& finding, const Source& source);

/// As a compiler would print it, with its lines from the source of the finding's program.
std::string report_of(const Finding& finding, const Source& source);

/// "2 faults and 1 note"
std::string tally_of(const std::vector<Finding>& findings);

/// The verdict of a check, in one sentence.
std::string summary_of(const Replay& replay);

/// "work-item (3, 4) of group (0, 1)"
std::string name_of(const Actor& actor, bool cuda);

/// "pixel (3, 4) of a", "element 9 of mask" or "byte 12 of tile"
std::string location_text(const std::string& memory, const std::optional<Layout>& layout, int64_t offset, size_t size);

}  // namespace passlens
