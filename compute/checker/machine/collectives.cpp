#include "machine/collectives.hpp"

#include "machine/arithmetic.hpp"
#include "machine/atomics.hpp"
#include "recording/meeting_rules.hpp"

namespace passlens {
namespace {

using abi::Collective;

struct Gathering {
    Machine& machine;
    std::span<const Contribution> parts;
    uint32_t first_item;
    std::span<uint64_t> answers;
    Scalar type;

    uint64_t value_of(const Contribution& part) const { return bits_of(type, part.arguments[collect_value]); }

    void shuffle(bool from_one) const {
        const auto first_source = static_cast<int64_t>(parts[0].arguments[collect_source]);
        for (const Contribution& part : parts) {
            const auto source = static_cast<int64_t>(part.arguments[collect_source]);
            const auto giver = std::ranges::lower_bound(parts, first_item + source, {}, &Contribution::item);
            const bool is_there = giver != parts.end() && giver->item == first_item + source;
            answers[part.item] = is_there ? value_of(*giver) : 0;
            // A program that follows doubts shuffles their marks too, and says so by the operation.
            if (!is_there && part.arguments[collect_operation] == static_cast<uint64_t>(abi::Operation::bit_or))
                machine.tell(
                    [&](Listener& listener) { answers[part.item] |= listener.marks_of_absent_value(part.site); });
            if (is_there && (!from_one || source == first_source)) continue;
            machine.enter_item(part.item);
            machine.tell_breach({.rule = is_there ? MeetingRule::uneven_source : MeetingRule::absent_source,
                                 .site = part.site,
                                 .numbers = {source, first_source},
                                 .other_item = parts[0].item});
        }
    }

    uint64_t lanes_where(const auto& holds) const {
        uint64_t lanes = 0;
        for (const Contribution& part : parts)
            lanes |= holds(value_of(part)) ? uint64_t{1} << part.item % warp_items : 0;
        return lanes;
    }

    void accumulate(Collective how) const {
        const auto operation = checked_enum(parts[0].arguments[collect_operation], abi::Operation::max);
        uint64_t total = identity_of(operation, type);
        for (const Contribution& part : parts) {
            const uint64_t before = total;
            total = &part == parts.data() ? value_of(part) : combine(operation, type, total, value_of(part));
            answers[part.item] = how == Collective::scan_exclusive ? before : total;
        }
        if (how == Collective::reduce) give_all(total);
    }

    void give_all(uint64_t answer) const {
        for (const Contribution& part : parts) answers[part.item] = answer;
    }
};

}  // namespace

void collect(Machine& machine, std::span<const Contribution> parts, uint32_t first_item, std::span<uint64_t> answers) {
    const Gathering all{machine, parts, first_item, answers,
                        checked_enum(parts[0].arguments[collect_type], Scalar::f64)};
    const Collective how = checked_enum(parts[0].arguments[collect_how], Collective::scan_exclusive);
    if (how == Collective::shuffle || how == Collective::broadcast) return all.shuffle(how == Collective::broadcast);
    if (how == Collective::ballot) return all.give_all(all.lanes_where([](uint64_t value) { return value != 0; }));
    if (how != Collective::match) return all.accumulate(how);
    for (const Contribution& part : parts)
        answers[part.item] = all.lanes_where([&](uint64_t value) { return value == all.value_of(part); });
}

}  // namespace passlens
