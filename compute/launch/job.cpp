#include "launch/job.hpp"

namespace passlens {

std::array<size_t, 3> Launch::replay_group() const {
    std::array<size_t, 3> group{1, 1, 1};
    std::ranges::copy(local, group.begin());
    for (size_t axis = 0; local.empty() && axis < std::min<size_t>(global.size(), 2); ++axis)
        for (group[axis] = global.size() == 1 ? 256 : 16; global[axis] % group[axis] != 0;) --group[axis];
    return group;
}

int Job::launch_count() const {
    int count = 0;
    for (const Launch& launch : launches) count += launch.repeat;
    return count;
}

Bytes Job::blank_result() const {
    return readback_onto.empty() ? Bytes(result().layout.row_bytes() * result().layout.height) : readback_onto;
}

}  // namespace passlens
