#include "machine/memory_hooks.hpp"

#include "machine/atomics.hpp"
#include "machine/doubts.hpp"
#include "recording/memory_rules.hpp"

namespace passlens {
namespace {

void tell_misuse(abi::Registers* context, uint32_t number, uint32_t site, uint64_t address, uint64_t size,
                 int64_t first, int64_t second, int64_t third) {
    const auto rule = static_cast<MemoryRule>(number);
    const uint32_t id = address == 0 ? abi::values : abi::region_of(address);
    const Region& region = context->machine->region(id);
    const uint64_t offset = address == 0 ? 0 : region.offset_of(address);
    // An access that leaves its whole region is told as that.
    if (address == 0 ? rule != MemoryRule::past_lanes : !region.holds(offset, size)) return;
    context->machine->tell_breach({rule, site, {first, second, third}, id, static_cast<int64_t>(offset), size});
}

void use_doubt(abi::Registers* context, uint32_t marks) {
    context->doubts->use(marks);
}

const uint8_t* doubts_at(abi::Registers* context, uint64_t address, uint64_t size, uint32_t site) {
    return context->doubts->at(address, size, site);
}

const uint8_t* doubts_of_variable(abi::Registers* context, const uint8_t* bits, const uint8_t* marks, uint64_t size,
                                  uint32_t region, uint32_t site) {
    return context->doubts->of_variable(bits, marks, size, region, site);
}

void put_doubts(abi::Registers* context, uint64_t address, uint64_t size, const uint8_t* bits, const uint8_t* marks,
                const uint8_t* padding) {
    context->doubts->put(address, size, bits, marks, padding);
}

void clear_doubts(abi::Registers* context, uint64_t address, uint64_t size) {
    context->doubts->clear(address, size);
}

uint32_t doubt_atomic(abi::Registers* context, uint64_t address, int type, int operation, uint32_t marks,
                      uint32_t site) {
    return context->doubts->atomic(address, size_of(checked_enum(type, Scalar::f64)),
                                   checked_enum(operation, abi::Operation::decrement), marks, site);
}

uint32_t doubt_sampled(abi::Registers* context) {
    return context->doubts->take_sampled();
}

void doubt_channel(abi::Registers* context, uint64_t image, uint32_t channel, uint32_t marks) {
    const Allocation* buffer = context->machine->region(abi::region_of(image)).allocation;
    if (buffer && channel < buffer->layout.channels) context->doubts->use(marks);
}

}  // namespace

std::map<std::string, void*> memory_hooks() {
    const auto address = [](auto* function) { return reinterpret_cast<void*>(function); };
    return {{"replay.misuse", address(tell_misuse)},         {"replay.doubt_used", address(use_doubt)},
            {"replay.doubts_at", address(doubts_at)},        {"replay.doubts_of_variable", address(doubts_of_variable)},
            {"replay.put_doubts", address(put_doubts)},      {"replay.clear_doubts", address(clear_doubts)},
            {"replay.doubt_atomic", address(doubt_atomic)},  {"replay.doubt_sampled", address(doubt_sampled)},
            {"replay.doubt_channel", address(doubt_channel)}};
}

}  // namespace passlens
