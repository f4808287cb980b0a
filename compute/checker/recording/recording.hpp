#pragma once

#include <variant>

#include "recording/launch.hpp"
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

struct HostCommand {
    std::variant<Copy, Pattern, Enqueue, Free> action;
    Place place;  ///< In the host's source, if there is one.

    void serialize(auto& archive) { archive(action, place); }
};

struct Recording {
    std::vector<Source> programs;
    std::vector<Allocation> allocations;
    std::vector<Launch> launches;
    std::vector<HostCommand> commands;  ///< Each ends before the next begins.
    std::vector<int> outputs;           ///< The host's allocations whose last bytes are what it all is for.
    std::vector<Place> waived_lines;    ///< Whose races are intended.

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
    int64_t launch_count() const;
    /// The kernels of one program that are launched.
    std::vector<std::string> kernels_of(int program) const;

    void serialize(auto& archive) { archive(programs, allocations, launches, commands, outputs, waived_lines); }
};

/// Throws InputError unless every number names something, and every copy stays inside its allocations.
void validate(const Recording& recording);

}  // namespace passlens
