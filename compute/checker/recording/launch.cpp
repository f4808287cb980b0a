#include "recording/launch.hpp"

#include <algorithm>

namespace passlens {

std::array<size_t, 3> Launch::replay_group() const {
    std::array<size_t, 3> group{1, 1, 1};
    std::ranges::copy(local, group.begin());
    for (size_t axis = 0; local.empty() && axis < std::min<size_t>(global.size(), 2); ++axis)
        for (group[axis] = global.size() == 1 ? 256 : 16; global[axis] % group[axis] != 0;) --group[axis];
    return group;
}

}  // namespace passlens
