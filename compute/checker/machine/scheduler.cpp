#include "machine/scheduler.hpp"

#include <deque>
#include <random>

namespace passlens {
namespace scheduling {

struct Group;

struct Item {
    Group* group;
    uint32_t index;
};

/// Work-items that move together: those at the earliest stop always go first, so that branches join again.
class Team {
public:
    /// Level 0 is for work-items that have not started, and the last for those that wait on a flag.
    explicit Team(size_t stops) : levels_(stops + 2), earliest_(levels_.size()) {}

    size_t last_level() const { return levels_.size() - 1; }
    bool can_run() const { return earliest_ < levels_.size(); }

    [[gnu::always_inline]] void add(size_t level, Item item) {
        levels_[level].emplace_back(item.group, item.index);
        earliest_ = std::min(earliest_, level);
    }

    /// Returns the level, whose work-items are now in `items`.
    size_t take_earliest(std::vector<Item>& items) {
        const size_t level = earliest_;
        items.clear();
        items.swap(levels_[level]);
        while (can_run() && levels_[earliest_].empty()) ++earliest_;
        return level;
    }

private:
    std::vector<std::vector<Item>> levels_;
    size_t earliest_;
};

struct Arrival {
    uint32_t item, stop;
    uint64_t turn;
};

struct alignas(abi::max_value_bytes) FrameUnit {
    uint8_t bytes[abi::max_value_bytes];
};

struct Group : GroupMemory {
    std::vector<Team*> teams;  ///< One for each warp, or one for all.
    std::vector<FrameUnit> frames;
    std::vector<Arrival> waiting;
    std::array<uint64_t, std::extent_v<decltype(abi::Registers::stop_arguments)>>
        arguments{};  ///< Of the first to wait.
    uint32_t finished = 0;
    uint32_t last_finished = 0;
    std::multimap<uint64_t, BySpace<uint32_t>> copies;  ///< Stamps by event.
    uint64_t events = 0;
};

}  // namespace scheduling

class Scheduler {
    using Group = scheduling::Group;
    using Item = scheduling::Item;
    using Team = scheduling::Team;
    using Arrival = scheduling::Arrival;
    using FrameUnit = scheduling::FrameUnit;
    static constexpr double max_resident_bytes = 0x1p32;

public:
    Scheduler(Machine& machine, const Order& order)
        : machine_(&machine),
          registers_(&machine.registers()),
          program_(&machine.program()),
          order_(order),
          items_(machine.grid().group_items()),
          random_(order.seed + 7919U * machine.launch_index()) {
        registers_->scheduler = this;
        for (const Stop& stop : program_->stops) written_after_.push_back(machine.locals_in(stop.until_local_fence));
    }

    void run() {
        if (order_.schedule == Schedule::lockstep)
            run_in_lockstep();
        else if (order_.schedule == Schedule::gpu)
            run_resident_groups();
        else
            run_one_at_a_time();
    }

    void* frame_memory(uint64_t bytes) {
        if (entered_->frames.empty()) make_room_for_frames(bytes);
        return frame_of(*entered_, machine_->item_index());
    }

private:
    void make_room_for_frames(uint64_t bytes) {
        frame_bytes_ = bytes;
        const double each =
            static_cast<double>(bytes + 2 * program_->private_bytes + 2 * sizeof(Item) + sizeof(Arrival)) * items_;
        if (each * static_cast<double>(groups_.size()) > max_resident_bytes) refuse_size();
        entered_->frames.resize((bytes * items_ + sizeof(FrameUnit) - 1) / sizeof(FrameUnit));
    }

    [[noreturn]] void refuse_size() const {
        throw Incomplete("The schedule \"{}\" would need over 4 GB for this launch. Use a smaller image.",
                         name_of(order_.schedule));
    }

    void* frame_of(Group& group, uint32_t item) const {
        return reinterpret_cast<uint8_t*>(group.frames.data()) + frame_bytes_ * item;
    }
    Team& team_of(const Group& group, uint32_t item) const {
        return *group.teams[group.teams.size() == 1 ? 0 : item / warp_items];
    }
    Team& new_team() { return teams_.emplace_back(program_->stops.size()); }

    /// The standard's distributions and shuffle differ between libraries.
    uint32_t below(size_t count) { return random_() % count; }

    void start(Group& group, uint32_t index) {
        machine_->begin_group(group, index);
        entered_ = nullptr;
        group.finished = 0;
        group.copies.clear();
        for (uint32_t count = 0; count < items_; ++count) {
            const uint32_t item = order_.schedule == Schedule::reverse ? items_ - 1 - count : count;
            team_of(group, item).add(0, {&group, item});
        }
    }

    void run_one_at_a_time() {
        const uint32_t count = machine_->grid().group_count();
        std::vector<uint32_t> shuffled(order_.schedule == Schedule::shuffled ? count : 0);
        for (uint32_t index = 0; index < shuffled.size(); ++index) {
            shuffled[index] = index;
            std::swap(shuffled[index], shuffled[below(index + 1)]);
        }
        Group& group = groups_.emplace_back();
        group.teams = {&new_team()};
        for (uint32_t turn = 0; turn < count; ++turn) {
            start(group, !shuffled.empty()                      ? shuffled[turn]
                         : order_.schedule == Schedule::reverse ? count - 1 - turn
                                                                : turn);
            while (group.teams[0]->can_run()) step(*group.teams[0]);
        }
    }

    void run_in_lockstep() {
        Team& everyone = new_team();
        const uint32_t count = machine_->grid().group_count();
        double resident_bytes = 0;
        for (uint32_t index = 0; index < count; ++index) {
            Group& group = groups_.emplace_back();
            group.teams = {&everyone};
            start(group, index);
            if (index > 0) continue;
            resident_bytes = static_cast<double>(sizeof(Group) + group.privates.size() + items_ * 2 * sizeof(Item));
            for (const Memory& local : group.locals) resident_bytes += 8.0 * static_cast<double>(local.data.size());
            if (resident_bytes * count > max_resident_bytes) refuse_size();
        }
        while (everyone.can_run()) step(everyone);
    }

    /// As on a GPU: groups start in order as places come free, and their warps advance by chance.
    void run_resident_groups() {
        const uint32_t count = machine_->grid().group_count();
        uint32_t next = 0;
        std::vector<Group*> resident;
        while (next < std::min(count, std::max(order_.resident_groups, 1U))) {
            Group& group = *resident.emplace_back(&groups_.emplace_back());
            for (uint32_t item = 0; item < items_; item += warp_items) group.teams.push_back(&new_team());
            start(group, next++);
        }
        while (!resident.empty()) {
            const size_t place = below(resident.size());
            Group& group = *resident[place];
            for (uint32_t burst = 1 + below(2 * group.teams.size()); burst > 0 && group.finished < items_; --burst) {
                size_t warp = below(group.teams.size());
                while (!group.teams[warp]->can_run()) warp = (warp + 1) % group.teams.size();
                step(*group.teams[warp]);
            }
            if (group.finished < items_) continue;
            if (next < count)
                start(group, next++);
            else
                resident.erase(resident.begin() + static_cast<ptrdiff_t>(place));
        }
    }

    void step(Team& team) {
        if (registers_->expired) throw Cancelled();
        const bool fresh = team.take_earliest(batch_) == 0;
        for (const Item item : batch_) {
            Group& group = *item.group;
            if (entered_ != &group) machine_->enter_group(*(entered_ = &group));
            machine_->enter_item(item.index);
            registers_->event = group.events;
            if (fresh)
                program_->start(registers_);
            else
                program_->resume(frame_of(group, item.index));
            park(team, item);
            if (group.waiting.size() + group.finished < items_) continue;
            if (group.waiting.empty())
                machine_->tell([&](Listener& listener) { listener.on_group(group.index, false); });
            else
                release(group);
        }
    }

    void park(Team& team, Item item) {
        Group& group = *item.group;
        if (registers_->stop == abi::finished) {
            ++group.finished;
            group.last_finished = item.index;
            return;
        }
        const StopKind kind = program_->stops[registers_->stop].kind;
        if (kind == StopKind::pause) return team.add(registers_->stop + 1, item);
        if (kind == StopKind::yield) return team.add(team.last_level(), item);
        if (group.waiting.empty()) std::ranges::copy(registers_->stop_arguments, group.arguments.begin());
        group.waiting.push_back({item.index, registers_->stop, registers_->turn});
    }

    void release(Group& group) {
        const Arrival first = group.waiting[0];
        const auto with_first = [&](const Arrival& other) {
            return other.stop == first.stop && other.turn == first.turn;
        };
        uint64_t written_locals = written_after_[first.stop];
        if (const auto other = std::ranges::find_if_not(group.waiting, with_first);
            other != group.waiting.end() || group.finished > 0) {
            const Arrival absent = other != group.waiting.end() ? *other : Arrival{group.last_finished, abi::finished};
            const Divergence divergence{
                first.stop, static_cast<size_t>(std::ranges::count_if(group.waiting, with_first)), absent.item,
                absent.stop == abi::finished ? std::nullopt : std::optional(absent.stop)};
            machine_->enter_item(first.item);
            machine_->tell([&](Listener& listener) { listener.on_divergence(divergence); });
            written_locals = UINT64_MAX;
        }
        const Stop& stop = program_->stops[first.stop];
        if (stop.kind == StopKind::barrier) {
            machine_->fence(group.arguments[0], written_locals);
        } else if (stop.kind == StopKind::copy) {
            ++group.events;
            group.copies.emplace(group.arguments[6] != 0 ? group.arguments[6] : group.events,
                                 machine_->copy(group.arguments.data(), stop.site));
        } else {
            while (const auto copy = group.copies.extract(group.arguments[0])) machine_->finish_copy(copy.mapped());
        }
        for (const Arrival& arrival : group.waiting)
            team_of(group, arrival.item).add(arrival.stop + 1, {&group, arrival.item});
        group.waiting.clear();
    }

    Machine* machine_;
    abi::Registers* registers_;
    const Program* program_;
    Order order_;
    uint32_t items_;
    std::mt19937 random_;
    std::vector<uint64_t> written_after_;
    std::deque<Group> groups_;
    std::deque<Team> teams_;
    std::vector<Item> batch_;
    Group* entered_ = nullptr;
    size_t frame_bytes_ = 0;
};

void run_launch(Machine& machine, const Order& order) {
    Scheduler(machine, order).run();
}

void* frame_memory(Scheduler& scheduler, uint64_t bytes) {
    return scheduler.frame_memory(bytes);
}

}  // namespace passlens
