// Scans and reductions over a tile or a coalesced group.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define __OPERATION(name, value) \
    template <typename _T> struct name { __device__ _T operator()(_T a, _T b) const { return value; } };
__OPERATION(plus, a + b) __OPERATION(less, b < a ? b : a) __OPERATION(greater, a < b ? b : a)
__OPERATION(bit_and, a & b) __OPERATION(bit_or, a | b) __OPERATION(bit_xor, a ^ b)

template <typename _T, typename _Operation = plus<_T>>
__DEVICE _T inclusive_scan(const __lane_group& group, _T value, _Operation operation = {}) {
    for (unsigned step = 1; step < group.size(); step *= 2) {
        const _T before = group.shfl_up(value, step);
        if (group.thread_rank() >= step) value = operation(before, value);
    }
    return value;
}

template <typename _T, typename _Operation = plus<_T>>
__DEVICE _T exclusive_scan(const __lane_group& group, _T value, _Operation operation = {}) {
    const _T before = group.shfl_up(inclusive_scan(group, value, operation), 1);
    return group.thread_rank() == 0 ? _T() : before;
}

template <typename _T, typename _Operation> __DEVICE _T reduce(const __lane_group& group, _T value, _Operation operation) {
    return group.shfl(inclusive_scan(group, value, operation), group.size() - 1);
}

}  // namespace cooperative_groups
