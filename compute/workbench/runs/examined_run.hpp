#pragma once

#include "background/outcome.hpp"
#include "programs/verdict.hpp"
#include "runs/timeline.hpp"

namespace passlens {

/// A file of a recording's source. A program below 0 is the host.
struct SourceFile {
    int program = -1;
    std::string path;

    auto operator<=>(const SourceFile&) const = default;
};

/// New texts for kernels' files, by process.
using KernelEdits = std::map<std::pair<size_t, SourceFile>, std::string>;

/// A program's run with its check, which is all that the window needs before anything is selected.
struct ExaminedRun {
    struct Process {
        Timeline timeline;
        std::vector<Layout> shapes;                          ///< As inferred, one for each allocation.
        std::map<int, std::vector<Diagnostic>> diagnostics;  ///< Of the programs that were edited.
    };

    std::shared_ptr<const ProgramRun> run;  ///< With the edits.
    Order order;
    ProgramCheck check;
    std::vector<Process> processes;
    bool is_edited = false;
    std::map<std::string, std::string> host_files;  ///< Whole, where the recording keeps only some lines.

    /// Only for a run that was made here: the paths in a recording that was sent are not to be trusted.
    void read_host_files();

    Headline headline() const;
    /// Goes before the verdict of a run that is edited.
    static constexpr const char* edit_notice = "With your edit, on the recorded data. ";
    /// The gaps, and then the remarks.
    std::string qualifications() const;
    /// The first with a fault, or else with a launch.
    size_t first_process() const;
    /// "Process 2: 3 launches, faulty"
    std::string process_name(size_t process) const;
    /// In full, with its lines.
    std::string finding_text(size_t process, size_t finding) const;

    /// The kernels' files, and then the host's.
    std::vector<SourceFile> files(size_t process) const;
    /// A CUDA host's lines lie in the kernels' file, which is whole.
    SourceFile file_at(size_t process, int program, const Place& place) const;
    const std::string& text_of(size_t process, const SourceFile& file) const;
    /// Without a selected finding, the line of the host that made the command is lit.
    std::map<int, LineNote> line_notes(size_t process, const SourceFile& file, int command,
                                       std::optional<size_t> finding) const;
    /// The line that a finding is at, or else the kernel's or the host's line of a command.
    std::pair<SourceFile, int> line_of(size_t process, int command, std::optional<size_t> finding) const;
};

/// Runs no native code.
ExaminedRun examine_run(const std::shared_ptr<const ProgramRun>& run, const Order& order, ReplayWorker& worker,
                        const Control& control);
/// Replays every launch with the edited kernels, on what the host uploaded in the run as it was recorded.
ExaminedRun examine_edited(const ExaminedRun& original, const KernelEdits& edits, ReplayWorker& worker,
                           const Control& control);

}  // namespace passlens
