// The machine's loads and stores: bounds, and memory that nothing wrote.
#include <cstring>

#include "replay/machine.hpp"

namespace passlens {
namespace {

constexpr size_t max_access_bytes = size_t{1} << 31;

bool all_set(const uint8_t* flags, size_t size) {
    return std::all_of(flags, flags + size, [](uint8_t flag) { return flag != 0; });
}

/// Most stores are of one scalar, for which a call of memmove costs more than all the checks.
void move_bytes(uint8_t* to, const uint8_t* from, size_t size) {
    if (size == 1)
        *to = *from;
    else if (size == 4)
        std::memmove(to, from, 4);
    else
        std::memmove(to, from, size);
}

}  // namespace

Finding Machine::example(FindingKind kind, uint32_t region_id, int64_t offset, size_t size, uint32_t site) const {
    const Region& region = regions_[region_id];
    return {.kind = kind,
            .space = region.space,
            .buffer = region.name,
            .place = program_->sites[site].place,
            .actor = actor(),
            .launch = launch_index_,
            .layout = region.buffer ? std::optional(region.buffer->layout) : std::nullopt,
            .offset = offset,
            .size = size,
            .memory_bytes = region.bytes};
}

void Machine::tell(size_t entry, const Access* access) {
    for (Listener* listener : listeners_) listener->on_finding(entry, access);
}

void Machine::report_out_of_bounds(uint32_t region, int64_t offset, size_t size, uint32_t site, bool is_write) {
    log_.next_access();
    const FindingLog::Key key{.kind = FindingKind::out_of_bounds, .region = region, .site = site};
    tell(log_.count(key,
                    [&] {
                        Finding finding = example(key.kind, region, offset, size, site);
                        finding.is_write = is_write;
                        return FindingLog::Entry{finding};
                    }),
         nullptr);
}

void Machine::report_outside_image(uint32_t region, const std::array<int64_t, 3>& at, bool is_write) {
    const size_t known = log_.entries().size();
    report_out_of_bounds(region, 0, 0, abi::registers.site, is_write);
    if (log_.entries().size() > known) log_.entries().back().finding.coordinates = at;
}

void Machine::report_unwritten(uint32_t region, size_t offset, size_t size, uint32_t site) {
    if (!options_.find_faults) return;
    log_.next_access();
    const FindingLog::Key key{.kind = FindingKind::unwritten_read, .region = region, .site = site};
    const Access access{region, &regions_[region], offset, size, site};
    tell(log_.count(key,
                    [&] {
                        return FindingLog::Entry{example(key.kind, region, static_cast<int64_t>(offset), size, site),
                                                 program_->sites[site].is_copy};
                    }),
         &access);
}

void Machine::report_divergence(uint32_t stop, uint32_t item, uint32_t other_stop, uint32_t other_item,
                                size_t arrived) {
    log_.next_access();
    const bool left = other_stop == abi::finished;
    const uint32_t site = program_->stops[stop].site;
    const FindingLog::Key key{.kind = FindingKind::divergent_barrier,
                              .site = site,
                              .other_site = left ? 0 : 1 + program_->stops[other_stop].site};
    enter_item(item);
    tell(log_.count(key,
                    [&] {
                        Finding finding = example(key.kind, 0, 0, arrived, site);
                        finding.space = Space::local;
                        finding.memory_bytes = grid_.group_items();
                        finding.other_actor = grid_.actor(group_->index, other_item);
                        if (!left) finding.other_place = program_->stops[other_stop].place;
                        return FindingLog::Entry{finding};
                    }),
         nullptr);
}

inline bool Machine::locate(uint64_t address, Access& access) {
    access.region_id = abi::region_of(address);
    access.region = &regions_[access.region_id];
    access.offset = address - abi::address_of(access.region_id);
    const Region& region = *access.region;
    if (access.offset < region.bytes && access.size <= region.bytes - access.offset &&
        (region.memory || (region.space == Space::private_memory &&
                           region.private_offset + region.bytes <= program_->private_bytes))) [[likely]]
        return true;
    if (access.size > 0)
        report_out_of_bounds(access.region_id, static_cast<int64_t>(access.offset), access.size, access.site,
                             access.is_write);
    return false;
}

const uint8_t* Machine::zeros(size_t size) {
    if (size > max_access_bytes)
        throw Incomplete("The kernel copies {} bytes at once, more than any buffer has.", size);
    zeros_.assign(std::max(size, abi::max_value_bytes), 0);
    return zeros_.data();
}

inline uint8_t* Machine::read(const Access& access) {
    Memory* memory = access.region->memory;
    uint8_t* data = memory ? &memory->data[access.offset] : private_data(access);
    const bool written = memory ? memory->unwritten == 0 || all_set(&memory->written[access.offset], access.size)
                                : all_set(data + program_->private_bytes, access.size);
    if (!written) report_unwritten(access.region_id, access.offset, access.size, access.site);
    if (!memory) return data;
    if (access.region->may_race && options_.find_faults) note_read(access);
    for (Listener* listener : listeners_) listener->on_access(access);
    return data;
}

inline uint8_t* Machine::write(const Access& access) {
    Memory* memory = access.region->memory;
    if (!memory) {
        std::memset(private_data(access) + program_->private_bytes, 1, access.size);
        return private_data(access);
    }
    if (options_.find_faults) note_write(access);
    for (Listener* listener : listeners_) listener->on_access(access);
    memory->mark_written(access.offset, access.size);
    return &memory->data[access.offset];
}

const uint8_t* Machine::load(uint64_t address, size_t size, uint32_t site) {
    Access access{.size = size, .site = site};
    return locate(address, access) ? read(access) : zeros(size);
}

void Machine::store(uint64_t address, size_t size, uint32_t site, const uint8_t* value) {
    Access access{.size = size, .site = site, .is_write = true, .value = value};
    if (locate(address, access)) move_bytes(write(access), value, size);
}

uint8_t* Machine::atomic(uint64_t address, size_t size, uint32_t site) {
    Access access{.size = size, .site = site, .is_write = true};
    if (!locate(address, access)) return const_cast<uint8_t*>(zeros(size));
    access.is_write = false;
    read(access);
    access.is_write = true;
    return write(access);
}

void Machine::renew(uint32_t region_id) {
    const Region& region = regions_[region_id];
    uint8_t* data = item_privates_ + region.private_offset;
    std::memset(data, abi::registers.windows[region_id].poison[0], region.bytes);
    std::memset(data + program_->private_bytes, 0, region.bytes);
}

uint32_t Machine::copy(const uint64_t* arguments, uint32_t site) {
    const uint64_t element = arguments[2];
    const uint32_t stamp = clock_.begin_phase(group_->index, true);
    for (Clock::Moment& moment : moments_) moment.stamp = stamp;
    for (uint64_t index = 0; index < arguments[3] && !abi::registers.expired; ++index)
        store(arguments[0] + index * arguments[4] * element, element, site,
              load(arguments[1] + index * arguments[5] * element, element, site));
    return stamp;
}

}  // namespace passlens
