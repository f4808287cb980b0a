#include "machine/meetings.hpp"

#include "recording/meeting_rules.hpp"

namespace passlens {
namespace {

/// The places of __replay_copy's arguments that matter here.
constexpr size_t copy_event = 6, copy_argument_count = 7;

}  // namespace

Meetings::Meetings(Machine& machine, const std::vector<uint64_t>& written_after)
    : machine_(&machine),
      registers_(&machine.registers()),
      stops_(machine.program().stops.data()),
      written_after_(&written_after),
      has_warp_stops_(std::ranges::any_of(machine.program().stops, [](const Stop& stop) {
          return stop.kind == StopKind::warp_barrier || stop.kind == StopKind::collect;
      })) {}

void Meetings::begin(uint32_t items) {
    items_ = items;
    finished_ = stopped_ = 0;
    events_ = 0;
    answers_.resize(items);
    if (std::ranges::any_of(machine_->program().stops,
                            [](const Stop& stop) { return stop.kind >= StopKind::converge; }))
        calls_.resize(items);
    warps_.clear();
    for (uint32_t first = 0; has_warp_stops_ && first < items; first += warp_items) {
        const uint32_t lanes = UINT32_MAX >> (warp_items - std::min(items - first, warp_items));
        warps_.push_back({lanes, lanes, 0});
    }
}

void Meetings::arrive_with_arguments(uint32_t item) {
    Call& call = calls_[item] = {registers_->stop, registers_->turn};
    std::ranges::copy(registers_->stop_arguments, call.arguments.begin());
    const StopKind kind = stops_[call.stop].kind;
    if (kind == StopKind::warp_barrier ||
        (kind == StopKind::collect && call.arguments[collect_scope] == static_cast<uint64_t>(Scope::warp)))
        return arrive_in_warp(item);
    waiting_.push_back({item, call.stop, call.turn});
    check_arguments(item);
}

void Meetings::check_arguments(uint32_t item) {
    const Call& call = calls_[item];
    const Call& first = calls_[waiting_[0].item];
    const Stop& stop = stops_[call.stop];
    if (call.stop != first.stop || call.turn != first.turn) return;
    const size_t count = stop.kind == StopKind::copy                                     ? copy_argument_count
                         : stop.kind == StopKind::barrier || stop.kind == StopKind::wait ? 1
                                                                                         : 0;
    const auto [mine, theirs] =
        std::mismatch(call.arguments.begin(), call.arguments.begin() + count, first.arguments.begin());
    const size_t index = mine - call.arguments.begin();
    if (index == count) return;
    constexpr std::string_view of_copy[] = {"destination", "source", "type", "count", "stride", "stride", "event"};
    machine_->tell_breach({.rule = stop.kind == StopKind::barrier ? MeetingRule::uneven_flags
                                   : stop.kind == StopKind::copy  ? MeetingRule::uneven_copy
                                                                  : MeetingRule::uneven_wait,
                           .site = stop.site,
                           .other_item = waiting_[0].item,
                           .text = of_copy[index]});
}

void Meetings::settle() {
    if (finished_ + waiting_.size() < items_) return release_stuck_warp();
    if (!waiting_.empty()) return release_group();
    for (const auto& [event, copy] : copies_) machine_->tell_breach({MeetingRule::copy_never_awaited, copy.site});
    copies_.clear();
}

bool Meetings::check_group_is_together() {
    const Arrival first = waiting_[0];
    const auto with_first = [&](const Arrival& other) { return other.stop == first.stop && other.turn == first.turn; };
    const auto other = std::ranges::find_if_not(waiting_, with_first);
    if (other == waiting_.end() && finished_ == 0) return true;
    machine_->enter_item(first.item);
    if (other == waiting_.end() && machine_->is_cuda() && stops_[first.stop].kind != StopKind::grid_barrier) {
        machine_->tell_breach(
            {.rule = MeetingRule::exit_before_barrier, .site = stops_[first.stop].site, .other_item = last_finished_});
        return true;
    }
    const Divergence divergence{.stop = first.stop,
                                .arrived = static_cast<size_t>(std::ranges::count_if(waiting_, with_first)),
                                .expected = items_,
                                .absent_item = other != waiting_.end() ? other->item : last_finished_,
                                .absent_stop = other != waiting_.end() ? std::optional(other->stop) : std::nullopt};
    machine_->tell([&](Listener& listener) { listener.on_divergence(divergence); });
    return false;
}

void Meetings::release_group() {
    const bool is_together = check_group_is_together();
    const Call& call = calls_[waiting_[0].item];
    const uint64_t written_locals = is_together ? (*written_after_)[call.stop] : UINT64_MAX;
    switch (stops_[call.stop].kind) {
    case StopKind::barrier:
        machine_->barrier(call.arguments[0], written_locals);
        break;
    case StopKind::copy:
        start_copy(call);
        break;
    case StopKind::wait:
        await_copies(call);
        break;
    case StopKind::collect:
        parts_.clear();
        for (const Arrival& arrival : waiting_)
            if (stops_[arrival.stop].kind == StopKind::collect)
                parts_.push_back({arrival.item, stops_[arrival.stop].site, calls_[arrival.item].arguments.data()});
        std::ranges::sort(parts_, {}, &Contribution::item);
        collect(*machine_, parts_, 0, answers_);
        break;
    default:
        machine_->barrier(local_fence, written_locals);
        waits_for_grid_ = true;
        return;
    }
    let_group_go();
}

void Meetings::let_group_go() {
    stopped_ -= waiting_.size();
    if (released_.empty())
        released_.swap(waiting_);
    else
        released_.insert(released_.end(), waiting_.begin(), waiting_.end());
    waiting_.clear();
}

void Meetings::pass_grid_barrier() {
    waits_for_grid_ = false;
    let_group_go();
}

bool Meetings::is_event(uint64_t event, const Call& call) {
    const bool is_given = event != 0 && event <= events_;
    if (!is_given) machine_->tell_breach({MeetingRule::unknown_event, stops_[call.stop].site});
    return is_given;
}

void Meetings::start_copy(const Call& call) {
    const uint64_t given = call.arguments[copy_event];
    const uint64_t event = given != 0 && is_event(given, call) ? given : ++events_;
    const uint32_t site = stops_[call.stop].site;
    copies_.emplace(event, PendingCopy{machine_->copy(call.arguments.data(), site), site});
    std::ranges::fill(answers_, event);
}

void Meetings::await_copies(const Call& call) {
    if (!is_event(call.arguments[0], call)) return;
    while (const auto copy = copies_.extract(call.arguments[0])) machine_->finish_copy(copy.mapped().stamps);
}

void Meetings::converge(std::span<const uint32_t> items) {
    std::map<std::pair<uint32_t, uint64_t>, uint32_t> lanes;
    for (const uint32_t item : items) lanes[{item / warp_items, calls_[item].turn}] |= 1U << item % warp_items;
    for (const uint32_t item : items) answers_[item] = lanes[{item / warp_items, calls_[item].turn}];
}

uint32_t Meetings::mask_of(const Call& call) const {
    return call.arguments[stops_[call.stop].kind == StopKind::collect ? collect_lanes : 0];
}

void Meetings::arrive_in_warp(uint32_t item) {
    const uint32_t lane = item % warp_items;
    warps_[item / warp_items].waiting |= 1U << lane;
    const uint32_t mask = mask_of(calls_[item]);
    if ((mask != 0 || machine_->is_cuda()) && (mask >> lane & 1) == 0)
        machine_->tell_breach({MeetingRule::outside_own_mask, stops_[calls_[item].stop].site, {mask, lane}});
    release_if_complete(item);
}

void Meetings::leave_warp(uint32_t item) {
    Warp& warp = warps_[item / warp_items];
    warp.running &= ~(1U << item % warp_items);
    for_lanes(warp.waiting, [&](uint32_t lane) {
        if (warp.waiting >> lane & 1) release_if_complete(item / warp_items * warp_items + lane);
    });
}

std::pair<uint32_t, uint32_t> Meetings::party_of(uint32_t item) const {
    const Warp& warp = warps_[item / warp_items];
    const Call& call = calls_[item];
    const uint32_t mask = mask_of(call);
    // Lanes that a mask names may come from another line, and are not awaited once they have left.
    const uint32_t needed = mask == 0 ? warp.present : (mask | 1U << item % warp_items) & warp.running;
    uint32_t come = 0;
    for_lanes(needed & warp.waiting, [&](uint32_t lane) {
        const Call& other = calls_[item / warp_items * warp_items + lane];
        const StopKind kind = stops_[other.stop].kind;
        const bool is_alike =
            mask == 0 ? other.stop == call.stop && other.turn == call.turn
                      : kind == stops_[call.stop].kind &&
                            (kind != StopKind::collect || other.arguments[collect_how] == call.arguments[collect_how]);
        if (is_alike && mask_of(other) == mask) come |= 1U << lane;
    });
    return {needed, come};
}

void Meetings::release_if_complete(uint32_t item) {
    const Warp& warp = warps_[item / warp_items];
    const uint32_t mask = mask_of(calls_[item]);
    if (((mask == 0 ? UINT32_MAX : mask) & warp.running & ~warp.waiting) != 0) return;
    if (const auto [needed, come] = party_of(item); come == needed) release_lanes(item, come);
}

void Meetings::release_stuck_warp() {
    const auto warp = std::ranges::find_if(warps_, [](const Warp& each) { return each.waiting != 0; });
    const uint32_t first_item = (warp - warps_.begin()) * warp_items;
    const uint32_t item = first_item + std::countr_zero(warp->waiting);
    const auto [needed, come] = party_of(item);
    const uint32_t absent_lane = std::countr_zero(needed & ~come);
    const uint32_t absent = first_item + absent_lane;
    const auto in_group = std::ranges::find(waiting_, absent, &Arrival::item);
    std::optional<uint32_t> absent_stop;
    if (warp->running >> absent_lane & 1)
        absent_stop = in_group != waiting_.end() ? in_group->stop : calls_[absent].stop;
    machine_->enter_item(item);
    if (const uint32_t mask = mask_of(calls_[item]); mask != 0) {
        machine_->tell_breach({.rule = MeetingRule::mask_not_met,
                               .site = stops_[calls_[item].stop].site,
                               .numbers = {mask, absent_lane},
                               .other_item = absent,
                               .other_site = stops_[*absent_stop].site});
    } else {
        const Divergence divergence{calls_[item].stop,
                                    static_cast<size_t>(std::popcount(come)),
                                    static_cast<size_t>(std::popcount(needed)),
                                    true,
                                    absent,
                                    absent_stop};
        machine_->tell([&](Listener& listener) { listener.on_divergence(divergence); });
    }
    release_lanes(item, come);
}

void Meetings::release_lanes(uint32_t item, uint32_t lanes) {
    const uint32_t first_item = item / warp_items * warp_items;
    parts_.clear();
    for_lanes(lanes, [&](uint32_t lane) {
        const Call& call = calls_[first_item + lane];
        parts_.push_back({first_item + lane, stops_[call.stop].site, call.arguments.data()});
        released_.push_back({first_item + lane, call.stop, call.turn});
    });
    if (stops_[calls_[item].stop].kind == StopKind::collect)
        collect(*machine_, parts_, first_item, answers_);
    else
        machine_->warp_barrier(first_item, lanes, calls_[item].arguments[1]);
    warps_[item / warp_items].waiting &= ~lanes;
    stopped_ -= std::popcount(lanes);
}

}  // namespace passlens
