// A group's copy, which is done by the time of the group's next wait.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

// Any thread may copy any part. Here each takes its neighbour's, so that using one's own part too early is a race.
template <typename _Group, typename _T> __DEVICE void memcpy_async(const _Group& group, _T* to, const _T* from, size_t bytes) {
    constexpr size_t part = sizeof(_T);
    for (size_t at = (group.thread_rank() + 1) % group.size() * part; at < bytes; at += group.size() * part)
        __builtin_memcpy((char*)to + at, (const char*)from + at, min(part, bytes - at));
}
template <typename _Group> __DEVICE void memcpy_async(const _Group& group, void* to, const void* from, size_t bytes) {
    memcpy_async(group, (char*)to, (const char*)from, bytes);
}
template <typename _Group, typename _T>
__DEVICE void memcpy_async(const _Group& group, _T* to, size_t room, const _T* from, size_t count) {
    memcpy_async(group, to, from, min(room, count) * sizeof(_T));
}

template <typename _Group> __DEVICE void wait(const _Group& group) { group.sync(); }

__device__ void __wait_for_some_copies() __LACKS("wait_prior with copies left under way");
template <unsigned _Left, typename _Group> __DEVICE void wait_prior(const _Group& group) {
    if constexpr (_Left > 0) __wait_for_some_copies();
    group.sync();
}

}  // namespace cooperative_groups
