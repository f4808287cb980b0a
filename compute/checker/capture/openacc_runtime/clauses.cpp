#include "openacc_runtime/clauses.hpp"

#include <bit>

namespace passlens::openacc {
namespace {

/// The numbers are GCC's.
enum class Kind : uint8_t {
    create = 0,
    copyin = 1,
    copyout = 2,
    copy = 3,
    pointer = 4,
    present = 6,
    delete_finalize = 7,
    deviceptr = 8,
    device_resident = 9,
    use_device = 14,
    pointee = 15,  ///< A section of no length, which only asks where a pointer leads.
    use_device_if_present = 16,
    release = 23,
    members = 28,  ///< Its size counts the clauses after it that are members of one struct.
    release_pointee = 31,
    attach = 80,
    detach = 81,
    force_create = 128,
    force_copyin = 129,
    force_copyout = 130,
    force_copy = 131,
    detach_finalize = 209,
};

struct Clause {
    Kind kind = Kind::create;
    uintptr_t address = 0;
    size_t size = 0;  ///< For attaching: the bias.
    size_t alignment = 1;

    bool is(auto... kinds) const { return ((kind == kinds) || ...); }
    bool copies_in() const {
        return is(Kind::copyin, Kind::copy, Kind::force_copyin, Kind::force_copy, Kind::deviceptr);
    }
    bool copies_out() const { return is(Kind::copyout, Kind::copy, Kind::force_copyout, Kind::force_copy); }
    bool makes_room() const {
        return copies_in() || copies_out() ||
               is(Kind::create, Kind::force_create, Kind::device_resident, Kind::pointer);
    }
    Range host() const { return {address, address + (is(Kind::pointer) ? sizeof address : size)}; }
};

std::vector<Clause> clauses_of(const ClauseList& list) {
    std::vector<Clause> clauses;
    for (size_t index = 0; index < list.count; ++index)
        clauses.push_back({static_cast<Kind>(list.kinds[index] & 0xFF),
                           reinterpret_cast<uintptr_t>(list.addresses[index]), list.sizes[index],
                           size_t{1} << (list.kinds[index] >> 8)});
    return clauses;
}

void note_unknown(Device& device, const Directive& directive, const Clause& clause) {
    device.log.journal().unseen(fmt::format("OpenACC's `{}` has a clause that is not supported: GCC's map kind {}.",
                                            directive.name, static_cast<int>(clause.kind)));
}

/// With s.p[0:n], GCC names s.p too.
bool is_implied(const Clause& clause, const std::vector<Clause>& all) {
    return clause.size == sizeof(void*) && std::ranges::any_of(all, [&](const Clause& other) {
               return other.is(Kind::attach, Kind::detach, Kind::detach_finalize) && other.address == clause.address;
           });
}

/// The standard counts that as no use of s.
bool is_pointer_in_present_struct(Device& device, const Clause& clause, const std::vector<Clause>& all) {
    const Mapping* holder = device.table.holder_of(clause.host());
    return holder && holder->host.size() > clause.size && is_implied(clause, all);
}

/// Members of one struct keep their distances. Returns the mappings that are new.
std::vector<Mapping*> add_members(Device& device, const Directive& directive, std::span<const Clause> members) {
    Range all;
    for (const Clause& member : members) {
        if (member.is(Kind::present) || device.table.find(member.host())) return {};
        all = all.joined_with(member.host());
    }
    if (all.is_empty()) return {};
    const std::shared_ptr<Block> block = device.transfers.allocate_or_refuse(directive, all.size());
    std::vector<Mapping*> added;
    for (const Clause& member : members)
        if (!member.host().is_empty() && !device.table.find(member.host()))
            added.push_back(&device.table.add(member.host(), block, member.address - all.begin));
    return added;
}

/// As the source has it. GCC forces the clauses that it adds itself.
std::string_view word_of(const Clause& clause) {
    constexpr std::string_view words[] = {"create", "copyin", "copyout", "copy"};
    return clause.kind <= Kind::copy ? words[static_cast<size_t>(clause.kind)] : "";
}

/// Says which of the directive's clauses made an array, so that the source can give its name.
void describe(Device& device, const Directive& directive, const std::vector<Clause>& all, size_t own, int allocation) {
    const auto is_member = [&](size_t index) { return index + 1 < all.size() && all[index + 1].is(Kind::attach); };
    ArrayOrigin origin{directive.stack, std::string(word_of(all[own])), is_member(own)};
    for (size_t index = 0; index < all.size(); ++index) {
        if (all[index].kind != all[own].kind || is_member(index) != origin.is_member || is_implied(all[index], all))
            continue;
        if (index == own) origin.position = origin.count;
        ++origin.count;
    }
    if (is_implied(all[own], all)) origin.count = 0;
    device.log.journal().describe({.allocation = allocation, .origin = origin});
}

/// Makes present all that the clauses name, and calls `hold` for each that counts as a use.
void map_all(Device& device, const Directive& directive, const std::vector<Clause>& clauses, bool is_compute,
             const auto& hold) {
    constexpr size_t max_scalar_bytes = 8;
    std::vector<Mapping*> added;
    for (size_t index = 0; const Clause& clause : clauses) {
        ++index;
        if (clause.is(Kind::members))
            for (Mapping* member : add_members(device, directive, std::span(clauses).subspan(index, clause.size)))
                added.push_back(member);
        if ((!clause.makes_room() && !clause.is(Kind::present)) || clause.host().size() == 0 || clause.address == 0 ||
            is_pointer_in_present_struct(device, clause, clauses))
            continue;
        Mapping* mapping =
            clause.makes_room() ? device.table.find(clause.host()) : &device.table.require(clause.host());
        if (!mapping) {
            mapping = added.emplace_back(
                &device.table.add(directive, clause.host(), is_compute && clause.host().size() <= max_scalar_bytes));
            mapping->block->alignment = std::min(clause.alignment, max_scalar_bytes);
            if (mapping->block->allocation >= 0)
                describe(device, directive, clauses, index - 1, mapping->block->allocation);
        }
        if (clause.copies_in() && std::ranges::count(added, mapping) > 0)
            device.transfers.upload(directive, *mapping, clause.host());
        if (std::ranges::count(added, mapping) > 0) mapping->is_implied = is_implied(clause, clauses);
        hold(clause, *mapping);
    }
}

/// GCC passes a pointer that no clause names as a number. Other compilers look it up, and programs count on that.
bool is_bare_pointer_to_present(Device& device, const Clause& clause) {
    if (!clause.is(Kind::copyin, Kind::force_copy) || clause.size != sizeof(void*) || clause.address == 0) return false;
    const uintptr_t value = pointer_at(clause.address);
    if (!device.table.holder_of({value, value})) return false;
    device.log.journal().remark(
        "A region uses a pointer to present data, but names it in no clause. GCC leaves such a pointer as the host's: "
        "add present(p[0:n]) for it.");
    return true;
}

/// GCC leaves a file's declared variables out of an `update`, so any may be meant. Each goes the way that it changed.
void update_declared(Device& device, const Directive& directive) {
    for (const auto& [end, entry] : device.declared.within({0, UINTPTR_MAX})) {
        Mapping& mapping = *entry.value;
        Range on_host;
        Range on_device;
        for (size_t at = 0; at < mapping.host.size(); ++at) {
            const uint8_t state = mapping.block->states[at];
            const Range byte{mapping.host.begin + at, mapping.host.begin + at + 1};
            if (mapping.host_data[at] != mapping.host_then[at] || (state & Block::overridden) != 0)
                on_host = on_host.joined_with(byte);
            else if ((state & Block::newer) != 0)
                on_device = on_device.joined_with(byte);
        }
        if (!on_host.is_empty())
            device.transfers.upload(directive, mapping, mapping.host);
        else if (!on_device.is_empty())
            device.transfers.download(directive, mapping, on_device);
    }
}

}  // namespace

Construct::Construct(Device& device, const Directive& directive, const ClauseList& list, bool is_compute)
    : directive_(directive) {
    const std::vector<Clause> clauses = clauses_of(list);
    PresentTable& table = device.table;
    map_all(device, directive, clauses, is_compute, [&](const Clause& clause, Mapping& mapping) {
        auto held = std::ranges::find(held_, &mapping, &Held::mapping);
        if (held == held_.end()) {
            ++mapping.structured;
            held = held_.insert(held, {&mapping});
        }
        if (clause.copies_out()) held->copied_out = held->copied_out.joined_with(clause.host());
    });
    for (size_t index = 0; index < clauses.size(); ++index) {
        const Clause& clause = clauses[index];
        if (const bool has_bias = clause.is(Kind::attach, Kind::pointer);
            has_bias || (is_compute && is_bare_pointer_to_present(device, clause))) {
            table.attach(clause.address, has_bias ? clause.size : 0);
            attached_.push_back(clause.address);
        } else if (clause.is(Kind::use_device)) {
            if (clause.address != 0) table.require({clause.address, clause.address});
        } else if (!clause.makes_room() &&
                   !clause.is(Kind::present, Kind::members, Kind::pointee, Kind::use_device_if_present)) {
            note_unknown(device, directive, clause);
        }
        const uintptr_t anchor = clause.is(Kind::members) ? clauses.at(index + 1).address : clause.address;
        arguments_.push_back(table.device_address(anchor) - (anchor - clause.address));
        if (clause.is(Kind::use_device, Kind::use_device_if_present))
            list.addresses[index] = std::bit_cast<void*>(arguments_.back());
    }
}

std::vector<Block*> Construct::blocks() const {
    std::vector<Block*> blocks;
    std::ranges::transform(held_, std::back_inserter(blocks),
                           [](const Held& held) { return held.mapping->block.get(); });
    return blocks;
}

void Construct::end(Device& device) {
    for (const uintptr_t pointer : attached_) device.table.detach(pointer, false);
    for (const auto& [mapping, copied_out] : held_) {
        --mapping->structured;
        device.table.remove_if_unused(directive_, *mapping, copied_out);
    }
}

void enter_data(Device& device, const Directive& directive, const ClauseList& list) {
    const std::vector<Clause> clauses = clauses_of(list);
    map_all(device, directive, clauses, false, [](const Clause& /*clause*/, Mapping& mapping) { ++mapping.dynamic; });
    for (const Clause& clause : clauses)
        if (clause.is(Kind::attach, Kind::pointer))
            device.table.attach(clause.address, clause.size);
        else if (!clause.makes_room() && !clause.is(Kind::members, Kind::pointee))
            note_unknown(device, directive, clause);
}

void exit_data(Device& device, const Directive& directive, const ClauseList& list) {
    const std::vector<Clause> clauses = clauses_of(list);
    for (const Clause& clause : clauses)
        if (clause.is(Kind::detach, Kind::detach_finalize))
            device.table.detach(clause.address, clause.is(Kind::detach_finalize));
    for (const Clause& clause : clauses)
        if (clause.copies_out() || clause.is(Kind::release, Kind::delete_finalize, Kind::pointer)) {
            if (clause.host().size() > 0 && !is_pointer_in_present_struct(device, clause, clauses))
                device.table.exit(directive, clause.host(), clause.copies_out(),
                                  clause.is(Kind::force_copyout, Kind::delete_finalize));
        } else if (!clause.is(Kind::detach, Kind::detach_finalize, Kind::members, Kind::pointee,
                              Kind::release_pointee)) {
            note_unknown(device, directive, clause);
        }
}

void update(Device& device, const Directive& directive, const ClauseList& list) {
    // A guess must not cause a race.
    if (list.count == 0 || (device.queues.is_idle() && directive.queue == no_queue)) update_declared(device, directive);
    for (const Clause& clause : clauses_of(list)) {
        if (!clause.copies_in() && !clause.copies_out()) {
            if (!clause.is(Kind::pointer, Kind::members, Kind::pointee)) note_unknown(device, directive, clause);
            continue;
        }
        if (clause.size == 0) continue;
        // Without `if_present`, GCC forces them.
        Mapping* mapping = clause.is(Kind::force_copyin, Kind::force_copyout) ? &device.table.require(clause.host())
                                                                              : device.table.find(clause.host());
        if (mapping && clause.copies_in()) device.transfers.upload(directive, *mapping, clause.host());
        if (mapping && clause.copies_out()) device.transfers.download(directive, *mapping, clause.host());
    }
}

void declare(Device& device, const Directive& directive, const ClauseList& list) {
    for (const Clause& clause : clauses_of(list)) {
        if (clause.size == 0 || clause.is(Kind::deviceptr, Kind::pointer)) continue;
        if (clause.copies_out() || clause.is(Kind::release, Kind::delete_finalize)) {
            device.table.exit(directive, clause.host(), clause.copies_out(), false);
        } else if (clause.is(Kind::present)) {
            device.table.require(clause.host());
        } else if (clause.makes_room()) {
            // GCC says nothing at the end of a `copyin`'s scope, so the last call's copy may still be there.
            if (const Mapping* old = device.table.holder_of(clause.host());
                old && old->block->made.stack == directive.stack)
                device.table.exit(directive, clause.host(), false, true);
            device.table.enter(directive, clause.host(), clause.copies_in());
        } else {
            note_unknown(device, directive, clause);
        }
    }
}

}  // namespace passlens::openacc
