#pragma once

#include "recording/device_variable.hpp"
#include "recording/recording.hpp"
#include "recording/signature.hpp"

// What a running CUDA program asks of the worker that stands in for its GPU. Numbers are its journal's.
namespace passlens::live {

constexpr auto worker_program = "passlens-cuda-worker";

/// The next program. The reply has its variables.
struct Load {
    Source source;

    void serialize(auto& archive) { archive(source); }
};

/// The reply has the kernel's signature and shared bytes.
struct Prepare {
    int program = 0;
    std::string symbol;

    void serialize(auto& archive) { archive(program, symbol); }
};

struct Allocate {
    int number = 0;
    Allocation allocation;

    void serialize(auto& archive) { archive(number, allocation); }
};

struct Write {
    Copy::End to;
    std::array<size_t, 2> region{};
    Bytes rows;

    void serialize(auto& archive) { archive(to, region, rows); }
};

/// The reply has these bytes, and which of them are written.
struct Fetch {
    int allocation = 0;
    size_t first = 0, bytes = 0;

    void serialize(auto& archive) { archive(allocation, first, bytes); }
};

struct Start {
    Launch launch;
    std::vector<int> watched;  ///< The allocations whose touches the reply lists.

    void serialize(auto& archive) { archive(launch, watched); }
};

using Request = std::variant<Load, Prepare, Allocate, Write, ReadBack, Fetch, Copy, Pattern, Free, Start>;

/// From the first to the last of the bytes that a launch read, or wrote.
struct Touch {
    int allocation = 0;
    bool is_write = false;
    size_t first = SIZE_MAX, end = 0;

    void serialize(auto& archive) { archive(allocation, is_write, first, end); }
};

/// What makes a GPU give up on a program.
enum class Crash : uint8_t { none, illegal_address, failed_assert, trap };

struct Reply {
    std::string failure;  ///< A sentence, if it could not be done.
    std::vector<DeviceVariable> variables;
    Signature kernel;
    size_t shared_bytes = 0;
    Bytes rows, written;
    std::string printed, complaints;  ///< For standard output and standard error.
    Crash crash = Crash::none;
    std::vector<Touch> touches;

    void serialize(auto& archive) {
        archive(failure, variables, kernel, shared_bytes, rows, written, printed, complaints, crash, touches);
    }
};

std::string encode(const Request& request);
std::string encode(const Reply& reply);
Request decode_request(const std::string& bytes);
Reply decode_reply(const std::string& bytes);

}  // namespace passlens::live
