#pragma once

#include <deque>
#include <map>

#include "replay/abi.hpp"
#include "replay/finding_log.hpp"
#include "replay/listener.hpp"
#include "replay/program.hpp"

namespace passlens {

/// What the machine keeps for a group while it runs.
struct GroupMemory {
    uint32_t index = 0;
    uint32_t global_phase = 0, local_phase = 0;
    uint64_t written_locals = 0;  ///< A bit for each local array that this phase may write.
    std::vector<Memory> locals;
    Bytes privates;  ///< For each work-item: its data, and then a flag for each byte.
};

struct MachineOptions {
    bool find_faults = true;
    /// Unwritten memory holds 0, except in the regions of these names, where it holds `poison`.
    std::set<std::string> poisoned;
    uint8_t poison = 0;
};

/// A job's memory. Every access of a kernel that is not plainly safe comes here, and is checked.
class Machine {
public:
    Machine(const Job& job, MachineOptions options);
    ~Machine();

    /// The one that compiled kernels call.
    static Machine& running() { return *present; }

    void listen(Listener& listener) { listeners_.push_back(&listener); }
    void begin_launch(const Launch& launch, const Slots& slots, const Program& program);
    void end_launch();
    void begin_group(GroupMemory& group, uint32_t index);
    void end_group(const GroupMemory& group);
    void enter_group(GroupMemory& group);
    void enter_item(uint32_t item);
    /// The present group passes a barrier. `written_locals` is for its next phase.
    void fence(uint32_t fences, uint64_t written_locals);
    uint64_t locals_in(const Writes& writes) const;
    /// The present group's asynchronous copy. Returns its stamp, for finish_copy.
    uint32_t copy(const uint64_t* arguments, uint32_t site);
    void finish_copy(uint32_t stamp) { clock_.finish_copy(stamp); }

    /// Out of bounds, a load gives zeros and a store does nothing.
    const uint8_t* load(uint64_t address, size_t size, uint32_t site);
    void store(uint64_t address, size_t size, uint32_t site, const uint8_t* value);
    uint8_t* atomic(uint64_t address, size_t size, uint32_t site);
    /// A private variable comes into being again.
    void renew(uint32_t region);
    void report_unwritten(uint32_t region, size_t offset, size_t size, uint32_t site);
    void report_out_of_bounds(uint32_t region, int64_t offset, size_t size, uint32_t site, bool is_write);
    void report_outside_image(uint32_t region, const std::array<int64_t, 3>& at, bool is_write);
    void report_divergence(uint32_t stop, uint32_t item, uint32_t other_stop, uint32_t other_item, size_t arrived);

    const Job& job() const { return *job_; }
    const Program& program() const { return *program_; }
    const Grid& grid() const { return grid_; }
    const Region& region(uint32_t id) const { return regions_[id]; }
    const Memory& buffer_memory(int buffer) const { return buffers_[buffer]; }
    int launch_index() const { return launch_index_; }
    uint32_t group_index() const { return group_->index; }
    uint32_t item_index() const { return item_; }
    Actor actor() const { return clock_.actor_of(moments_[0].stamp); }
    FindingLog& log() { return log_; }
    const FindingLog& log() const { return log_; }
    std::string& printed() { return printed_; }

private:
    void bind_variables(const Slots& slots);
    void bind_arguments(const Launch& launch, const Slots& slots);
    void add_local(uint32_t id, std::string name, size_t bytes);
    void mark_writable(uint64_t address);
    uint8_t poison_of(const Region& region) const {
        return options_.poisoned.contains(region.name) ? options_.poison : 0;
    }
    void open_window(uint32_t id);

    bool locate(uint64_t address, Access& access);
    uint8_t* private_data(const Access& access) const {
        return item_privates_ + access.region->private_offset + access.offset;
    }
    uint8_t* read(const Access& access);
    uint8_t* write(const Access& access);
    const uint8_t* zeros(size_t size);
    const Clock::Moment& moment_in(const Region& region) const {
        return moments_[region.space == Space::local ? 1 : 0];
    }
    std::optional<Across> race_with(const Access& access, uint32_t stamp) const;
    void note_read(const Access& access);
    void note_write(const Access& access);
    void report_race(const Access& access, FindingKind kind, Excuse excuse, Across across, const Cell& cell,
                     Cell::Record record, size_t offset, bool read_first = false);
    Finding example(FindingKind kind, uint32_t region, int64_t offset, size_t size, uint32_t site) const;
    void tell(size_t entry, const Access* access);

    static inline Machine* present = nullptr;

    const Job* job_;
    MachineOptions options_;
    std::vector<Listener*> listeners_;
    std::vector<Memory> buffers_;
    std::map<uint32_t, Memory> variables_;  ///< File-scope ones, which last from launch to launch.
    std::deque<Memory> arguments_;
    std::vector<Region> regions_;
    std::vector<uint32_t> shared_ids_, local_ids_;

    const Program* program_ = nullptr;
    Grid grid_;
    std::vector<std::array<uint32_t, 3>> local_positions_;
    int launch_index_ = -1;
    GroupMemory* group_ = nullptr;
    std::array<uint64_t, 3> group_origin_{};
    uint32_t item_ = 0;
    uint8_t* item_privates_ = nullptr;
    Clock clock_;
    std::array<Clock::Moment, 2> moments_;  ///< In global memory, and in local.

    FindingLog log_;
    Bytes zeros_;
    std::array<uint8_t, abi::max_value_bytes> poison_line_{}, zero_line_{};
    std::string printed_;
};

}  // namespace passlens
