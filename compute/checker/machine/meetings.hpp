#pragma once

#include "machine/collectives.hpp"

namespace passlens {

/// Where the work-items of one group wait for each other: at barriers, collectives and asynchronous copies, as a whole
/// or by warps. The group must be the machine's present one.
class Meetings {
public:
    struct Arrival {
        uint32_t item, stop;
        uint64_t turn;
    };

    /// For each stop: the local arrays that may be written between it and the next barrier. Both must outlive it.
    Meetings(Machine& machine, const std::vector<uint64_t>& written_after);

    void begin(uint32_t items);
    /// The running work-item has stopped at a meeting.
    void arrive(uint32_t item) {
        const abi::Registers& registers = *registers_;
        const bool is_usual = stops_[registers.stop].kind == StopKind::barrier && !waiting_.empty() &&
                              registers.stop_arguments[0] == calls_[waiting_[0].item].arguments[0];
        ++stopped_;
        if (is_usual)
            waiting_.push_back({item, registers.stop, registers.turn});
        else
            arrive_with_arguments(item);
        if (stopped_ == items_) settle();
    }
    void leave(uint32_t item) {
        ++finished_;
        last_finished_ = item;
        ++stopped_;
        if (has_warp_stops_) leave_warp(item);
        if (stopped_ == items_) settle();
    }
    /// These are at one __replay_active_lanes, and each learns who of its warp is with it.
    void converge(std::span<const uint32_t> items);
    void note_turn(uint32_t item) { calls_[item].turn = registers_->turn; }

    /// Those that may go on. The caller takes them out.
    std::vector<Arrival>& released() { return released_; }
    uint64_t answer(uint32_t item) const { return answers_[item]; }
    bool is_finished() const { return finished_ == items_; }
    bool waits_for_grid() const { return waits_for_grid_; }
    const Arrival& first_to_wait() const { return waiting_[0]; }
    void pass_grid_barrier();

private:
    struct Call {
        uint32_t stop = 0;
        uint64_t turn = 0;
        std::array<uint64_t, std::extent_v<decltype(abi::Registers::stop_arguments)>> arguments{};
    };

    /// A bit for each lane.
    struct Warp {
        uint32_t present = 0, running = 0, waiting = 0;
    };

    struct PendingCopy {
        BySpace<uint32_t> stamps;
        uint32_t site;
    };

    void arrive_with_arguments(uint32_t item);
    void check_arguments(uint32_t item);
    /// Nobody can run.
    void settle();
    void release_group();
    /// Returns whether all wait at the same one.
    bool check_group_is_together();
    void start_copy(const Call& call);
    void await_copies(const Call& call);
    bool is_event(uint64_t event, const Call& call);
    void let_group_go();

    void arrive_in_warp(uint32_t item);
    void leave_warp(uint32_t item);
    uint32_t mask_of(const Call& call) const;
    /// The lanes that must come, and those of them that have.
    std::pair<uint32_t, uint32_t> party_of(uint32_t item) const;
    void release_if_complete(uint32_t item);
    void release_stuck_warp();
    void release_lanes(uint32_t item, uint32_t lanes);

    Machine* machine_;
    abi::Registers* registers_;
    const Stop* stops_;
    const std::vector<uint64_t>* written_after_;
    bool has_warp_stops_;

    uint32_t items_ = 0, finished_ = 0, last_finished_ = 0;
    uint32_t stopped_ = 0;  ///< Finished or waiting.
    bool waits_for_grid_ = false;
    std::vector<Arrival> waiting_;  ///< For the whole group.
    std::vector<Arrival> released_;
    std::vector<Call> calls_;  ///< By work-item. At a barrier, only those that are first or differ are kept.
    std::vector<uint64_t> answers_;
    std::vector<Warp> warps_;
    std::vector<Contribution> parts_;
    std::multimap<uint64_t, PendingCopy> copies_;  ///< By event.
    uint64_t events_ = 0;
};

}  // namespace passlens
