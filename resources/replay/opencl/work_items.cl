// Where a work-item is, and where a pointer leads.

FUNCTION size_t get_group_id(uint d) { return __replay_query(__GROUP_ID, d); }
FUNCTION size_t get_local_id(uint d) { return __replay_query(__LOCAL_ID, d); }
FUNCTION size_t get_global_id(uint d) { return __replay_query(__GLOBAL_ID, d); }
FUNCTION size_t get_local_size(uint d) { return __replay_query(__LOCAL_SIZE, d); }
FUNCTION size_t get_num_groups(uint d) { return __replay_query(__GROUP_COUNT, d); }
FUNCTION size_t get_global_size(uint d) { return __replay_query(__GLOBAL_SIZE, d); }
FUNCTION size_t get_global_offset(uint d) { return __replay_query(__GLOBAL_OFFSET, d); }
FUNCTION uint get_work_dim(void) { return __replay_query(__WORK_DIM, 0); }
FUNCTION size_t get_enqueued_local_size(uint d) { return __replay_query(__ENQUEUED_SIZE, d); }
FUNCTION size_t get_local_linear_id(void) { return local_linear_id(); }
FUNCTION size_t get_global_linear_id(void) {
#define FROM_OFFSET(d) (ALONG(__GLOBAL_ID, d) - ALONG(__GLOBAL_OFFSET, d))
    return (FROM_OFFSET(2) * ALONG(__GLOBAL_SIZE, 1) + FROM_OFFSET(1)) * ALONG(__GLOBAL_SIZE, 0) + FROM_OFFSET(0);
}

// Clang turns to_global and its kin into these.
#define IF_IN(space, pointer) (__replay_generic_space((wide)pointer) == space ? pointer : (void*)0)
global void* __to_global(void* pointer) { return (global void*)IF_IN(__IN_GLOBAL, pointer); }
local void* __to_local(void* pointer) { return (local void*)IF_IN(__IN_LOCAL, pointer); }
private void* __to_private(void* pointer) { return (private void*)IF_IN(__IN_PRIVATE, pointer); }
FUNCTION cl_mem_fence_flags get_fence(const void* pointer) {
    return __replay_generic_space((wide)pointer) == __IN_LOCAL ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}
FUNCTION cl_mem_fence_flags get_fence(void* pointer) { return get_fence((const void*)pointer); }

// Called before each of the kernel's casts from a generic pointer.
void __expect_space(wide address, int wanted) {
    const int space = __replay_generic_space(address);
    REQUIRE(space == wanted || space == __IN_NOTHING, WRONG_SPACE, 0, 0);
}
