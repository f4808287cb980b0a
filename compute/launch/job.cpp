#include "launch/job.hpp"

namespace passlens {

std::array<size_t, 3> Launch::replay_group() const {
    std::array<size_t, 3> group{1, 1, 1};
    std::ranges::copy(local, group.begin());
    for (size_t axis = 0; local.empty() && axis < std::min<size_t>(global.size(), 2); ++axis)
        for (group[axis] = global.size() == 1 ? 256 : 16; global[axis] % group[axis] != 0;) --group[axis];
    return group;
}

Bytes Buffer::initial_bytes() const {
    Bytes bytes(layout.bytes());
    for (size_t row = 0; upload && row < upload->region[1]; ++row)
        std::copy_n(&host[upload->host_offset(row)], upload->region[0], &bytes[upload->device_offset(row)]);
    return bytes;
}

Bytes Layout::without_padding(const Bytes& memory) const {
    Bytes pixels;
    for (size_t row = 0; row < height; ++row)
        pixels.insert(pixels.end(), &memory[row * pitch], &memory[row * pitch] + row_bytes());
    return pixels;
}

int Job::launch_count() const {
    int count = 0;
    for (const Launch& launch : launches) count += launch.repeat;
    return count;
}

Traffic Job::traffic() const {
    Traffic traffic;
    const auto add = [&](const Transfer& copy, int times) {
        traffic.copies += times;
        traffic.bytes += copy.region[0] * copy.region[1] * times;
    };
    for (const Buffer& buffer : buffers)
        if (buffer.upload) add(*buffer.upload, 1);
    for (const Launch& launch : launches)
        for (const int slot : launch.written_slots)
            if (launch.round_trip && launch.repeat > 1) add(buffers[slot].layout.whole(), 2 * (launch.repeat - 1));
    add(readback, 1);
    return traffic;
}

Bytes Job::blank_result() const {
    return readback_onto.empty() ? Bytes(result().layout.row_bytes() * result().layout.height) : readback_onto;
}

}  // namespace passlens
