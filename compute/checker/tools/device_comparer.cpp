#include "tools/device_comparer.hpp"

#include <cmath>
#include <cstring>

namespace passlens {
namespace {

/// Of the largest value. Devices may fuse, and their native_ functions keep about 11 bits.
constexpr double rounding_tolerance = 1e-3;
/// A rounding that tips a comparison changes a few values by any amount.
constexpr double tipped_share = 0.01;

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
    if (!is_float(type)) return furthest <= 1;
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

}  // namespace

void DeviceComparer::on_launch_end() {
    const Program& program = machine_->program();
    has_floats_ |= program.uses_floats;
    has_atomics_ |= std::ranges::any_of(program.sites, &Site::is_atomic);
    for (uint32_t index = 0; const Argument& argument : machine_->launch().arguments) {
        const Region* region = argument.allocation < 0 ? nullptr : &machine_->allocation(argument.allocation);
        if (region && region->memory && program.writes.include(abi::first_argument + index))
            writers_[region->memory->number] = {machine_->launch_index(), &machine_->launch(),
                                                &program.parameter_padding[index],
                                                region->base + argument.displacement};
        ++index;
    }
}

void DeviceComparer::on_command_end(const HostCommand& command) {
    if (const auto* copy = std::get_if<Copy>(&command.action)) {
        const Memory* from = machine_->allocation(copy->from.allocation).memory;
        const Memory* to = machine_->allocation(copy->to.allocation).memory;
        if (from && to) writers_[to->number] = {writers_[from->number].launch, writers_[from->number].of};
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
        judge(*read, seen, replayed, writer);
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

void DeviceComparer::judge(const ReadBack& read, const Bytes& seen, const Bytes& replayed, const Writer& writer) {
    const Allocation& allocation = machine_->recording().allocations[read.from.allocation];
    const std::optional<Scalar> type = has_floats_ ? rounded_type(allocation, seen, replayed) : std::nullopt;
    size_t count = 0;
    for (size_t at = 0; at < seen.size(); ++at) count += seen[at] != replayed[at] ? 1 : 0;
    const bool is_explainable =
        has_atomics_ || result_.agreement >= Likeness::rounding ||
        (has_floats_ && static_cast<double>(count) < tipped_share * static_cast<double>(seen.size()));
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
