#include "programs/record.hpp"

#include <sstream>

#include "journal/journal.hpp"
#include "programs/build.hpp"
#include "programs/openacc_arrays.hpp"
#include "system/own_program.hpp"
#include "system/user_program.hpp"

namespace passlens {
namespace {

/// Keeps the lines that commands name, in their places among empty ones. The rest of the source stays private.
void keep_host_lines(Recording& recording, const HostPlaces& stacks) {
    std::map<std::string, std::set<int>> wanted;
    for (const std::vector<Place>& places : stacks)
        for (const Place& place : places) wanted[place.file].insert(place.line);
    for (const auto& [file, numbers] : wanted) {
        std::istringstream lines(read_file(file, "source", max_text_bytes));
        std::string& kept = recording.host.headers[file];
        std::string line;
        for (int number = 1; number <= *numbers.rbegin() && std::getline(lines, line); ++number)
            kept += (numbers.contains(number) ? line : "") + "\n";
    }
}

Recording recording_from(const fs::path& file, ReplayWorker& worker) {
    const std::string entries = read_file(file, "journal", max_recording_bytes);
    JournalContents journal = read_journal(entries);
    Recording& recording = journal.recording;
    if (file.extension() == AppendFile::cut_ending)
        recording.unseen.emplace_back("The recording stops early: the disk with the temporary folder is full.");
    const HostPlaces stacks = worker.places_of(std::move(journal.stacks), {});
    for (size_t index = 0; HostCommand & command : recording.commands) {
        const int stack = journal.stack_of_command[index++];
        if (stack < 0 || stack >= std::ssize(stacks) || stacks[stack].empty()) continue;
        command.place = stacks[stack][0];
        command.calls.assign(stacks[stack].begin() + 1, stacks[stack].end());
    }
    keep_host_lines(recording, stacks);
    if (recording.programs.empty()) describe_arrays(recording, array_news_in(entries), stacks);
    return std::move(recording);
}

std::map<std::string, std::string> capturing_variables(const fs::path& journals) {
    // The loader puts the last layer nearest to the program, so ours sees what the user's own do as the device's doing.
    const char* theirs = std::getenv("OPENCL_LAYERS");
    const std::string others = theirs && *theirs != '\0' ? fmt::format("{}:", theirs) : "";
    return {{journal_folder_variable, journals},
            {"OPENCL_LAYERS", others + beside_this_program("passlens-opencl-layer.so").string()},
            // With a cached binary, these would show no source. Turned off, they neither read nor write their caches.
            {"OPENCV_OPENCL_CACHE_ENABLE", "0"},
            {"PYOPENCL_NO_CACHE", "1"}};
}

}  // namespace

ProgramRun record_program(const ProgramRequest& request, ReplayWorker& worker, const Control& control) {
    if (request.sources.empty() && request.words.empty())
        throw InputError("Name a program after --, or its sources before it.");
    const TemporaryFolder folder;
    const fs::path journals = folder.path() / "journals";
    make_folder(journals);
    UserProgram program{request.words, capturing_variables(journals), request.prints_to_errors};
    if (!request.sources.empty())
        program.words.insert(program.words.begin(),
                             build_program(request.sources, request.options, folder.path(), control));
    worker.warm_up();
    const Ending ending = run_user_program(program, control);

    ProgramRun run{fs::path(request.sources.empty() ? fs::path(request.words[0]) : request.sources[0]).filename(),
                   {},
                   ending.exit_status,
                   ending.cause};
    const std::set<fs::path> files{fs::directory_iterator(journals), fs::directory_iterator()};
    for (const fs::path& file : files) {
        run.processes.push_back(recording_from(file, worker));
        run.processes.back().host.path = run.name;
    }
    return run;
}

}  // namespace passlens
