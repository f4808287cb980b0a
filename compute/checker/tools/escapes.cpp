#include "tools/escapes.hpp"

#include "recording/memory_rules.hpp"

namespace passlens {

void EscapeDetector::on_launch() {
    Detector::on_launch();
    owners_.clear();
    stores_pointers_ = machine().program().shares_pointers;
}

void EscapeDetector::on_access(const Access& access) {
    if (!machine().program().sites[access.site].route.moves_pointer) return;
    const uint8_t* place = access.region->data() + access.offset;
    uint64_t address = 0;
    std::memcpy(&address, access.is_write ? access.value : place, sizeof address);
    const Region& target = machine().region(abi::region_of(address));
    const bool is_private = target.space == Space::private_memory;
    if (!is_private && target.space != Space::local) return;
    if (access.is_write) {
        owners_[place] = {address, machine().group_index(), machine().item_index()};
        return;
    }
    const auto found = owners_.find(place);
    if (found == owners_.end() || found->second.address != address) return;
    const Owner& owner = found->second;
    if (owner.group == machine().group_index() && (!is_private || owner.item == machine().item_index())) return;
    Breach breach = breach_by(access, is_private ? MemoryRule::foreign_private : MemoryRule::foreign_local);
    breach.text = target.name;
    machine().tell_breach(breach);
}

}  // namespace passlens
