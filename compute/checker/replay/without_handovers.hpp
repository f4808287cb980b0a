#pragma once

#include "tools/finding_log.hpp"

namespace passlens {

/// Following releases and acquires is slow, and can only take races away. Most kernels that have them, as any with
/// C11's default order does, hand nothing over. So a replay tries without, and starts again at the first race.
class WithoutHandovers : public FindingLog::Observer {
public:
    struct Raced {};

    /// `programs` must outlive it.
    explicit WithoutHandovers(const ProgramSupplier& programs) : programs_(&programs) {}

    /// The same programs, with no handovers.
    ProgramSupplier programs() {
        return [this](const Launch& launch, Build build) -> const Program& {
            const Program& whole = (*programs_)(launch, build);
            if (!whole.hands_over) return whole;
            if (log_) log_->observe(*this);
            Program& simpler = simpler_.try_emplace(&whole, whole).first->second;
            simpler.hands_over = false;
            return simpler;
        };
    }

    /// Once a program with handovers is asked for, a race in this log throws Raced.
    void watch(FindingLog& log) { log_ = &log; }

    void on_finding(size_t entry, const Access* /*access*/) override {
        if (log_->entries()[entry].finding.across) throw Raced();
    }

private:
    const ProgramSupplier* programs_;
    std::map<const Program*, Program> simpler_;
    FindingLog* log_ = nullptr;
};

}  // namespace passlens
