#include "tools/device_comparer.hpp"

#include <cmath>
#include <cstring>

#include "recording/command_numbers.hpp"

namespace passlens {
namespace {

/// Of the largest value. Devices may fuse, and their native_ functions keep about 11 bits.
constexpr double rounding_tolerance = 1e-3;

/// A captured buffer has no type, and kernels cast their pointers, so each type is tried.
bool differ_by_rounding(Scalar type, const Bytes& seen, const Bytes& replayed) {
    const size_t size = size_of(type);
    if (seen.size() % size != 0) return false;
    double largest = 0;
    double furthest = 0;
    for (size_t at = 0; at < seen.size(); at += size) {
        const double one = load_scalar(type, &seen[at]);
        const double other = load_scalar(type, &replayed[at]);
        if (std::isfinite(one)) largest = std::max(largest, std::abs(one));
        if (one == other || (std::isnan(one) && std::isnan(other))) continue;
        if (!std::isfinite(one - other)) return false;
        furthest = std::max(furthest, std::abs(one - other));
    }
    // Among noughts and ones, any difference is one of 1.
    if (!is_float(type)) return furthest <= 1 && largest > 1;
    // Other data, read as floats, has values of every size, and the largest would excuse anything.
    constexpr double largest_likely = 1e12;
    return furthest == 0 || (largest < largest_likely && furthest <= rounding_tolerance * largest);
}

std::optional<Scalar> rounded_type(const Allocation& allocation, const Bytes& seen, const Bytes& replayed) {
    const std::vector types = allocation.is_untyped ? std::vector{Scalar::f32, Scalar::f64, Scalar::u8, Scalar::i8,
                                                                  Scalar::u16, Scalar::i16, Scalar::i32}
                                                    : std::vector{allocation.layout.type};
    for (const Scalar type : types)
        if (differ_by_rounding(type, seen, replayed)) return type;
    return std::nullopt;
}

/// As when work-items take their places in a list from an atomic counter.
bool differ_by_order(const Bytes& seen, const Bytes& replayed) {
    const size_t size = seen.size() % sizeof(uint32_t) == 0 ? sizeof(uint32_t) : 1;
    const auto sorted_words = [&](const Bytes& bytes) {
        std::vector<uint32_t> words(bytes.size() / size);
        for (size_t at = 0; at < words.size(); ++at) std::memcpy(&words[at], &bytes[at * size], size);
        std::ranges::sort(words);
        return words;
    };
    return sorted_words(seen) == sorted_words(replayed);
}

}  // namespace

void DeviceComparer::on_launch_end() {
    const Program& program = machine_->program();
    int leeway = (program.uses_floats ? by_floats : 0) | (program.sees_order() ? by_order : 0);
    Launch::for_allocations(machine_->launch(), [&](int allocation) {
        if (const Memory* memory = machine_->allocation(allocation).memory) leeway |= leeways_[memory->number];
    });
    for (uint32_t index = 0; const Argument& argument : machine_->launch().arguments) {
        const Region* region = argument.allocation < 0 ? nullptr : &machine_->allocation(argument.allocation);
        if (region && region->memory && program.writes.include(abi::first_argument + index)) {
            leeways_[region->memory->number] = leeway;
            writers_[region->memory->number] = {machine_->launch_index(), &machine_->launch(),
                                                &program.parameter_padding[index],
                                                region->base + argument.displacement};
        }
        ++index;
    }
}

void DeviceComparer::on_command_end(const HostCommand& command) {
    if (const auto* copy = std::get_if<Copy>(&command.action)) {
        const Memory* from = machine_->allocation(copy->from.allocation).memory;
        const Memory* to = machine_->allocation(copy->to.allocation).memory;
        if (from && to) {
            writers_[to->number] = {writers_[from->number].launch, writers_[from->number].of};
            leeways_[to->number] |= leeways_[from->number];
        }
    }
    const auto* read = std::get_if<ReadBack>(&command.action);
    if (!read || read->seen < 0 || result_.agreement == Likeness::different) return;
    const Region& region = machine_->allocation(read->from.allocation);
    if (region.is_freed) return;
    const Bytes& seen = machine_->recording().allocations[read->seen].contents;
    const Writer writer = writers_[region.memory->number];
    const Bytes replayed = bytes_of(*read, seen, writer);
    result_.compared_bytes += seen.size();
    result_.agreement = std::max(result_.agreement, Likeness::same);
    if (replayed != seen)
        judge(command, seen, replayed, writer);
    else
        agreeing_launches_ = std::max(agreeing_launches_, writer.launch + 1);
}

Bytes DeviceComparer::bytes_of(const ReadBack& read, const Bytes& seen, const Writer& writer) const {
    const Region& region = machine_->allocation(read.from.allocation);
    const size_t period = writer.padding ? writer.padding->size() : 0;
    Bytes bytes(seen.size());
    for (size_t row = 0; row < read.region[1]; ++row) {
        const size_t from = read.from.offset_of(row);
        const size_t to = row * read.region[0];
        std::memcpy(&bytes[to], region.data() + from, read.region[0]);
        for (size_t x = 0; x < read.region[0] && (period > 0 || region.memory->unwritten > 0); ++x)
            if (region.written()[from + x] == 0 ||
                (period > 0 && (*writer.padding)[(region.base + from + x - writer.base) % period] != 0))
                bytes[to + x] = seen[to + x];
    }
    return bytes;
}

void DeviceComparer::judge(const HostCommand& command, const Bytes& seen, const Bytes& replayed, const Writer& writer) {
    const auto& read = std::get<ReadBack>(command.action);
    const int leeway = leeways_[machine_->allocation(read.from.allocation).memory->number];
    const Allocation& allocation = machine_->recording().allocations[read.from.allocation];
    const std::optional<Scalar> type =
        (leeway & by_floats) != 0 ? rounded_type(allocation, seen, replayed) : std::nullopt;
    size_t count = 0;
    for (size_t at = 0; at < seen.size(); ++at) count += seen[at] != replayed[at] ? 1 : 0;
    // A rounding that tips a comparison can change a value by any amount, but so can a kernel that the replay got
    // wrong. So a mere possibility excuses only what the program has not been given.
    const bool is_explainable =
        (is_hidden(command) && leeway != 0) || ((leeway & by_order) != 0 && differ_by_order(seen, replayed));
    const Likeness agreement = type ? Likeness::rounding : is_explainable ? Likeness::explainable : Likeness::different;
    if (agreement <= result_.agreement) return;
    const Scalar shown =
        type.value_or(seen.size() % allocation.layout.pixel_bytes() == 0 ? allocation.layout.type : Scalar::u8);
    const size_t first = (std::ranges::mismatch(seen, replayed).in1 - seen.begin()) / size_of(shown) * size_of(shown);
    const auto value_in = [&](const Bytes& bytes) {
        const double value = load_scalar(shown, &bytes[first]);
        return shown == Scalar::f32 ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
    };
    result_ = {.agreement = agreement,
               .compared_bytes = result_.compared_bytes,
               .launch = writer.launch,
               .launches_in_doubt = std::max(writer.launch - agreeing_launches_, 0),
               .kernel = writer.of ? writer.of->kernel : "",
               .buffer = allocation.name,
               .differing_bytes = count,
               .first_byte = read.from.offset_of(first / read.region[0]) + first % read.region[0],
               .device_value = value_in(seen),
               .replay_value = value_in(replayed)};
}

}  // namespace passlens
