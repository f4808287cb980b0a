#pragma once

#include <variant>

#include "recording/launch.hpp"
#include "recording/rule.hpp"
#include "recording/source.hpp"

// The checker's only input: what a host did, as plain values. A device and the replay run the same one.
namespace passlens {

constexpr size_t max_allocations = 1'000'000;

/// A write, a read or a copy on the device, by where its ends lie. Every x is in bytes, and every y in rows.
struct Copy {
    struct End {
        int allocation = 0;
        std::array<size_t, 2> origin{};
        size_t pitch = 0;

        size_t offset_of(size_t row) const { return (origin[1] + row) * pitch + origin[0]; }
        void serialize(auto& archive) { archive(allocation, origin, pitch); }
    };

    End from, to;
    std::array<size_t, 2> region{};

    static Copy of_bytes(int from, int to, size_t bytes) { return {{from, {}, bytes}, {to, {}, bytes}, {bytes, 1}}; }
    void serialize(auto& archive) { archive(from, to, region); }
};

/// Repeats a pattern over some bytes of a buffer.
struct Pattern {
    int allocation = 0;
    size_t offset = 0, bytes = 0;
    Bytes value;

    void serialize(auto& archive) { archive(allocation, offset, bytes, value); }
};

/// Programs repeat their launches, so a command only names one.
struct Enqueue {
    int launch = 0;

    void serialize(auto& archive) { archive(launch); }
};

struct Free {
    int allocation = 0;

    void serialize(auto& archive) { archive(allocation); }
};

/// Bytes leave for a captured program's host, which keeps them itself.
struct ReadBack {
    Copy::End from;
    std::array<size_t, 2> region{};
    int seen = -1;          ///< The host's allocation with what a real device gave, row after row, if that is known.
    bool is_probe = false;  ///< The capture looked, or the program only mapped it. Unwritten bytes are then no fault.

    void serialize(auto& archive) { archive(from, region, seen, is_probe); }
};

/// Does nothing but stand after other commands: an event, or with `blocks`, the host's wait.
struct Marker {
    void serialize(auto& /*archive*/) {}
};

/// A fault that the capture saw the host make. Its rule's wording says what the other fields mean.
struct Mishap {
    HostRule rule{};
    std::string buffer, text;
    RuleNumbers numbers{};
    int other_command = -1;

    void serialize(auto& archive) { archive(rule, buffer, text, numbers, other_command); }
};

/// An OpenACC region. It is native code, so it cannot be replayed, and what it wrote stands in for it.
struct NativeLaunch {
    std::vector<Copy> results;  ///< From the host's allocations that hold those bytes.

    void serialize(auto& archive) { archive(results); }
};

struct HostCommand {
    std::variant<Copy, Pattern, Enqueue, Free, ReadBack, Marker, Mishap, NativeLaunch> action;
    Place place;               ///< In the host's source, if there is one.
    std::vector<Place> calls;  ///< That lead there, from the innermost out.
    std::string name;          ///< Of the host's call, such as "clEnqueueReadBuffer".
    int queue = 0;             ///< Only for showing it: `after` has all the order.
    std::vector<int> after;  ///< Earlier commands that end before it begins, among them the last of an in-order queue.
    bool blocks = true;      ///< The host waits for it, so it ends before any later command begins.

    void serialize(auto& archive) { archive(action, place, calls, name, queue, after, blocks); }
};

struct Recording {
    std::vector<Source> programs;
    std::vector<Allocation> allocations;
    std::vector<Launch> launches;
    std::vector<HostCommand> commands;  ///< In the order issued, which is also how they are replayed.
    std::vector<int> outputs;           ///< The host's allocations whose last bytes are what it all is for.
    std::vector<Place> waived_lines;    ///< Whose races are intended.
    Source host{.is_sealed =
                    true};  ///< Its headers hold the lines of the host's source that commands name, and no others.
    std::vector<std::string> unseen;   ///< Sentences on what could not be captured. Any makes a check incomplete.
    std::vector<std::string> remarks;  ///< Sentences that qualify the verdict.
    std::vector<int> chosen_launches;  ///< In order, counted from 0. If there are any, the others run unchecked.

    /// Returns its number.
    int add(Allocation allocation) {
        allocations.push_back(std::move(allocation));
        return static_cast<int>(allocations.size()) - 1;
    }
    /// Returns the command that starts it.
    Enqueue add(Launch launch) {
        launches.push_back(std::move(launch));
        return {static_cast<int>(launches.size()) - 1};
    }
    /// Of a program, or of the host for a number below 0.
    const Source& source_of(int program) const { return program < 0 ? host : programs.at(program); }
    int64_t launch_count() const;
    /// The kernels of one program that are launched.
    std::vector<std::string> kernels_of(int program) const;

    void serialize(auto& archive) {
        archive(programs, allocations, launches, commands, outputs, waived_lines, host, unseen, remarks,
                chosen_launches);
    }
};

/// A program's run: a recording for each of its processes that used a device.
struct ProgramRun {
    std::string name;  ///< Of the program's file, without its folder or arguments.
    std::vector<Recording> processes;
    std::optional<int> exit_status;
    std::string ending;  ///< If it did not exit: why, as in "Segmentation fault".
};

/// Throws InputError unless every number names something, and every copy stays inside its allocations.
void validate(const Recording& recording);

}  // namespace passlens
