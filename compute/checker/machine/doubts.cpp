#include "machine/doubts.hpp"

#include <numeric>

namespace passlens {
namespace {

constexpr std::array<uint8_t, 2 * abi::max_value_bytes> no_doubts{};

bool outlasts_group(Space space) {
    return space == Space::global || space == Space::constant;
}

}  // namespace

Doubts::Doubts(Machine& machine, std::map<Read, Suspect>& suspects) : machine_(&machine), suspects_(&suspects) {
    for (const auto& [read, suspect] : suspects) all_marks_ |= suspect.mark;
    machine.registers().doubts = this;
}

void Doubts::use(uint8_t marks) {
    used_ |= marks & all_marks_;
    if (used_ == all_marks_) throw AllUsed();
}

void Doubts::on_launch() {
    marks_.clear();
    kept_.clear();
    has_kept_.assign(abi::first_allocation, false);
}

Access Doubts::locate(uint64_t address, size_t size, uint32_t site) const {
    const Region& region = machine_->region(abi::region_of(address));
    const uint64_t offset = region.offset_of(address);
    return {abi::region_of(address), region.holds(offset, size) ? &region : nullptr, offset, size, site};
}

const uint8_t* Doubts::data_of(const Access& access) const {
    return (access.region->memory ? access.region->memory->data.data() : machine_->private_data()) + access.in_memory();
}

uint8_t Doubts::mark_of(uint32_t region, uint32_t site) {
    const auto [known, is_new] = marks_.try_emplace({region, site});
    if (!is_new) return known->second;
    const Site& where = machine_->program().sites[site];
    const auto suspect = suspects_->find({where.place, where.calls, machine_->region(region).name});
    if (suspect == suspects_->end()) return 0;
    suspect->second.has_happened = true;
    return known->second = suspect->second.mark;
}

const uint8_t* Doubts::read(const Access& access) {
    const size_t size = access.size;
    const uint8_t* data = access.region ? data_of(access) : nullptr;
    const uint8_t* written = !data                   ? nullptr
                             : access.region->memory ? access.region->written() + access.offset
                                                     : data + machine_->program().private_bytes;
    const bool has_kept = data && !outlasts_group(access.region->space) && has_kept_[access.region_id];
    const bool is_sure = !data || (!has_kept && std::find(written, written + size, 0) == written + size);
    if (is_sure && 2 * size <= no_doubts.size()) return no_doubts.data();
    answer_.assign(2 * size, 0);
    for (size_t index = 0; !is_sure && index < size; ++index) {
        OfByte doubt;
        if (written[index] == 0) {
            doubt.marks = mark_of(access.region_id, access.site);
            doubt.bits = doubt.marks == 0 ? 0 : 0xff;
        } else if (const auto found = kept_.find(data + index); found != kept_.end()) {
            doubt = found->second;
        }
        answer_[index] = doubt.bits;
        answer_[size + index] = doubt.marks;
    }
    return answer_.data();
}

void Doubts::write(const Access& access, const uint8_t* bits, const uint8_t* marks, const uint8_t* padding) {
    for (size_t index = 0; access.region && index < access.size; ++index) {
        const bool is_in_doubt = bits && bits[index] != 0 && (!padding || padding[index] == 0);
        if (outlasts_group(access.region->space)) {
            if (is_in_doubt) use(marks[index]);
        } else if (is_in_doubt) {
            kept_[data_of(access) + index] = {bits[index], marks[index]};
            has_kept_[access.region_id] = true;
        } else if (has_kept_[access.region_id]) {
            kept_.erase(data_of(access) + index);
        }
    }
}

const uint8_t* Doubts::at(uint64_t address, size_t size, uint32_t site) {
    return read(locate(address, size, site));
}

const uint8_t* Doubts::of_variable(const uint8_t* bits, const uint8_t* marks, size_t size, uint32_t region,
                                   uint32_t site) {
    answer_.resize(2 * size);
    for (size_t index = 0; index < size; ++index) {
        answer_[size + index] = marks[index] == abi::never_written ? mark_of(region, site) : marks[index];
        answer_[index] = answer_[size + index] == 0 ? 0 : bits[index];
    }
    return answer_.data();
}

void Doubts::put(uint64_t address, size_t size, const uint8_t* bits, const uint8_t* marks, const uint8_t* padding) {
    write(locate(address, size, 0), bits, marks, padding);
}

void Doubts::clear(uint64_t address, size_t size) {
    put(address, size, nullptr, nullptr, nullptr);
}

uint8_t Doubts::atomic(uint64_t address, size_t size, abi::Operation operation, uint8_t marks, uint32_t site) {
    const uint8_t* before = at(address, size, site) + size;
    const uint8_t old = std::reduce(before, before + size, uint8_t{0}, std::bit_or());
    if (operation == abi::Operation::load) return old;
    if (operation != abi::Operation::store && operation != abi::Operation::exchange) marks |= old;
    put(address, size, Bytes(size, marks == 0 ? 0 : 0xff).data(), Bytes(size, marks).data(), nullptr);
    return old;
}

bool Doubts::follows_accesses() const {
    return std::ranges::count(machine_->program().stops, StopKind::copy, &Stop::kind) > 0;
}

/// The machine makes an asynchronous copy itself, as a read and then a write of each element.
void Doubts::on_access(const Access& access) {
    if (machine_->program().sites[access.site].route.means != Route::asynchronous) return;
    if (access.is_write) {
        answer_.resize(2 * access.size);
        write(access, answer_.data(), answer_.data() + access.size, nullptr);
        answer_.clear();
    } else if (read(access) == no_doubts.data()) {
        answer_.clear();
    }
}

void Doubts::on_unwritten(const Access& access) {
    if (machine_->program().sites[access.site].route.means == Route::image)
        sampled_ |= mark_of(access.region_id, access.site);
}

}  // namespace passlens
