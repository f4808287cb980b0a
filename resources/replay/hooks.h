// What kernels may call in the replay. The numbers mirror compute/checker/machine/abi.hpp. `wide` is a 64-bit unsigned integer.

enum { __GROUP_ID, __LOCAL_ID, __GLOBAL_ID, __LOCAL_SIZE, __GROUP_COUNT, __WORK_DIM, __GLOBAL_OFFSET, __GLOBAL_SIZE, __ENQUEUED_SIZE, __IN_PASSING };
enum { __U8, __I8, __U16, __I16, __U32, __I32, __U64, __I64, __F16, __F32, __F64 };
enum { __LOAD, __STORE, __EXCHANGE, __SWAP_IF_EQUAL, __ADD, __SUBTRACT, __MULTIPLY, __AND, __OR, __XOR, __MIN, __MAX, __INCREMENT, __DECREMENT };
enum { __ITEM_SCOPE, __WARP_SCOPE, __GROUP_SCOPE, __DEVICE_SCOPE };
// A broadcast is a shuffle whose source must be the same for all. A match gives the lanes whose value is the caller's.
enum { __SHUFFLE, __BROADCAST, __BALLOT, __MATCH, __REDUCE, __SCAN_INCLUSIVE, __SCAN_EXCLUSIVE };
enum { __IMAGE_WIDTH, __IMAGE_HEIGHT, __IMAGE_LAYERS, __IMAGE_CHANNEL_TYPE, __IMAGE_CHANNEL_ORDER };
enum { __AS_INTEGER, __AS_FLOAT, __AS_NORMALIZED, __SIGNED = 4, __AT_INTEGERS = 8, __NO_SAMPLER = 16 };
enum { __IN_NOTHING, __IN_GLOBAL, __IN_LOCAL, __IN_PRIVATE };
enum { __OWN_SAMPLER = -1, __LINEAR_FETCH = -2, __OWN_VOLUME_SAMPLER = -3 };

HOOK wide __replay_query(int what, unsigned dimension);
HOOK void __replay_barrier(unsigned fences);
// `lanes` has a bit for each lane that takes part. 0 stands for all of them, which must then reach the same call.
HOOK void __replay_warp_barrier(unsigned lanes, unsigned fences);
HOOK void __replay_grid_barrier(void);
// Works `value` out among some lanes of a warp, or among a whole group, and orders no memory. Values are the bits of
// `type`. `source` is a lane, or a linear local id in a group.
HOOK wide __replay_collect(int scope, unsigned lanes, int how, int operation, int type, wide value, unsigned source);
// The lanes that are here together.
HOOK unsigned __replay_active_lanes(void);
// Returns the old bits. Orders are __ATOMIC_RELAXED and its kin.
HOOK wide __replay_atomic(wide address, int type, int operation, wide operand, wide expected, int order, int failure_order, int scope);
HOOK void __replay_fence(unsigned fences, int order, int scope);
// The kernel breaks a rule of its language: an OpenClRule or a CudaRule. `text` is a string's address, or 0.
HOOK void __replay_breach(int rule, wide text, wide first, wide second, wide third);
// Ends the work-item.
HOOK void __replay_exit(void);
HOOK wide __replay_copy(wide to, wide from, wide element_bytes, wide count, wide to_stride, wide from_stride, wide event);
HOOK void __replay_wait(wide event);
HOOK int __replay_generic_space(wide address);
HOOK int __replay_image_info(wide image, int what);
// Leaves its result for __replay_texel.
HOOK void __replay_read_image(wide image, int sampler, double x, double y, double z, int as);
HOOK unsigned __replay_texel(int channel);
// For a read-write image, whose writes show only after the writer fences images.
HOOK void __replay_touch_texel(wide image, int x, int y, int z, int is_write);
HOOK void __replay_fence_images(void);
HOOK void __replay_expect_texel(wide image, int as);
HOOK void __replay_write_image(wide image, int x, int y, int z, double r, double g, double b, double a);
HOOK void __replay_print_value(wide bits);
HOOK int __replay_print(wide format);
