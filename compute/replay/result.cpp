#include "replay/result.hpp"

#include <cstring>

namespace passlens {

HostResult::HostResult(const Machine& machine, int buffer)
    : pixels(machine.job().blank_result()), written(pixels.size(), machine.job().readback_onto.empty() ? 0 : 1) {
    const Transfer& copy = machine.job().readback;
    const Memory& memory = machine.buffer_memory(buffer);
    for (size_t row = 0; row < copy.region[1]; ++row) {
        std::memcpy(&pixels[copy.host_offset(row)], &memory.data[copy.device_offset(row)], copy.region[0]);
        std::memcpy(&written[copy.host_offset(row)], &memory.written[copy.device_offset(row)], copy.region[0]);
    }
}

bool HostResult::agrees_with(const HostResult& other) const {
    for (size_t index = 0; index < pixels.size(); ++index)
        if (written[index] != 0 && pixels[index] != other.pixels[index]) return false;
    return written == other.written;
}

std::optional<Finding> HostResult::unwritten_output(const Job& job, std::vector<uint32_t>& unwritten) const {
    if (std::ranges::find(written, 0) == written.end()) return std::nullopt;
    Layout layout = job.result().layout;
    layout.pitch = layout.row_bytes();
    Finding finding{.kind = FindingKind::unwritten_output, .buffer = job.result().name, .layout = layout};
    std::array<size_t, 2> least{SIZE_MAX, SIZE_MAX};
    std::array<size_t, 2> most{};
    for (size_t pixel = 0; pixel < layout.width * layout.height; ++pixel) {
        const uint8_t* flags = &written[pixel * layout.pixel_bytes()];
        if (std::find(flags, flags + layout.pixel_bytes(), 0) != flags + layout.pixel_bytes()) {
            if (finding.count++ == 0) finding.offset = flags - written.data();
            unwritten.push_back(pixel);
            continue;
        }
        least = {std::min(least[0], pixel % layout.width), std::min(least[1], pixel / layout.width)};
        most = {std::max(most[0], pixel % layout.width), pixel / layout.width};
    }
    finding.is_outer_ring =
        least[0] <= most[0] && least[0] > 0 && least[1] > 0 && most[0] + 1 < layout.width &&
        most[1] + 1 < layout.height &&
        (most[0] - least[0] + 1) * (most[1] - least[1] + 1) + finding.count == layout.width * layout.height;
    return finding;
}

}  // namespace passlens
