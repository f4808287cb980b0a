#include "launch/job.hpp"

namespace passlens {

Bytes Buffer::initial_bytes() const {
    Bytes bytes(layout.bytes());
    for (size_t row = 0; upload && row < upload->region[1]; ++row)
        std::copy_n(&host[upload->host_offset(row)], upload->region[0], &bytes[upload->device_offset(row)]);
    return bytes;
}

int Job::launch_count() const {
    int count = 0;
    for (const RepeatedLaunch& launch : launches) count += launch.repeat;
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
    for (const RepeatedLaunch& launch : launches)
        for (const int slot : launch.writes)
            if (launch.round_trip && launch.repeat > 1)
                add(whole_transfer(buffers[slot].layout), 2 * (launch.repeat - 1));
    add(readback, 1);
    return traffic;
}

}  // namespace passlens
