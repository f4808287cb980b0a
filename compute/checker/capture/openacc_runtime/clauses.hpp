#pragma once

#include "openacc_runtime/device.hpp"

namespace passlens::openacc {

/// A directive's data clauses, as GCC passes them.
struct ClauseList {
    size_t count = 0;
    void** addresses = nullptr;
    const size_t* sizes = nullptr;
    const uint16_t* kinds = nullptr;
};

/// What a data or compute construct holds on the device, from its start to its end.
class Construct {
public:
    Construct(Device& device, const Directive& directive, const ClauseList& list, bool is_compute);

    /// Where each clause's data is on the device.
    std::vector<uintptr_t>& arguments() { return arguments_; }
    std::vector<Block*> blocks() const;
    void end(Device& device);

private:
    struct Held {
        Mapping* mapping = nullptr;
        Range copied_out;
    };

    Directive directive_;
    std::vector<uintptr_t> arguments_;
    std::vector<Held> held_;
    std::vector<uintptr_t> attached_;
};

void enter_data(Device& device, const Directive& directive, const ClauseList& list);
void exit_data(Device& device, const Directive& directive, const ClauseList& list);
void update(Device& device, const Directive& directive, const ClauseList& list);
/// `declare` in a function, at the start of its scope or at the end.
void declare(Device& device, const Directive& directive, const ClauseList& list);

}  // namespace passlens::openacc
