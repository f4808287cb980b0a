// A group's barriers, and fences.

FUNCTION void barrier(cl_mem_fence_flags flags) { __replay_barrier(fences_of(flags)); }
FUNCTION void work_group_barrier(cl_mem_fence_flags flags) { __replay_barrier(fences_of(flags)); }
FUNCTION void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
    const int reach = scope_of(scope);
    if (reach == __DEVICE_SCOPE) __replay_fence(fences_of(flags), __ATOMIC_ACQ_REL, reach);
    // Local memory is fenced for the whole group, whatever the scope.
    if (reach == __WARP_SCOPE) __replay_warp_barrier(0, fences_of(flags));
    __replay_barrier(reach < __GROUP_SCOPE ? flags & CLK_LOCAL_MEM_FENCE : fences_of(flags));
    if (reach == __DEVICE_SCOPE) __replay_fence(fences_of(flags), __ATOMIC_ACQ_REL, reach);
}

HELPER void fence(cl_mem_fence_flags flags, int order, int scope) {
    REQUIRE(flags >= 1 && flags <= (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE), WRONG_FENCE_FLAGS, flags, 0);
    __replay_fence(fences_of(flags), order, scope);
}
FUNCTION void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
    REQUIRE(scope != memory_scope_work_item || flags == CLK_IMAGE_MEM_FENCE, ITEM_SCOPE, 0, 0);
    fence(flags, order, scope_of(scope));
}
FUNCTION void mem_fence(cl_mem_fence_flags flags) { fence(flags, __ATOMIC_ACQ_REL, __GROUP_SCOPE); }
FUNCTION void read_mem_fence(cl_mem_fence_flags flags) { fence(flags, __ATOMIC_ACQUIRE, __GROUP_SCOPE); }
FUNCTION void write_mem_fence(cl_mem_fence_flags flags) { fence(flags, __ATOMIC_RELEASE, __GROUP_SCOPE); }
