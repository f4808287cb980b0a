// What kernels may call in the replay. The numbers mirror compute/checker/machine/abi.hpp. `wide` is a 64-bit unsigned integer.

enum { __GROUP_ID, __LOCAL_ID, __GLOBAL_ID, __LOCAL_SIZE, __GROUP_COUNT, __WORK_DIM, __GLOBAL_OFFSET };
enum { __IMAGE_WIDTH, __IMAGE_HEIGHT, __IMAGE_LAYERS, __IMAGE_CHANNEL_TYPE, __IMAGE_CHANNEL_ORDER };
enum { __AS_INTEGER, __AS_FLOAT, __AS_NORMALIZED };
enum { __OWN_SAMPLER = -1, __LINEAR_FETCH = -2 };

HOOK wide __replay_query(int what, unsigned dimension);
HOOK void __replay_barrier(unsigned fences);
HOOK wide __replay_copy(wide to, wide from, wide element_bytes, wide count, wide to_stride, wide from_stride, wide event);
HOOK void __replay_wait(wide event);
HOOK int __replay_image_info(wide image, int what);
// Leaves its result for __replay_texel.
HOOK void __replay_read_image(wide image, int sampler, double x, double y, double z, int as);
HOOK unsigned __replay_texel(int channel);
HOOK void __replay_write_image(wide image, int x, int y, int z, double r, double g, double b, double a);
HOOK void __replay_print_value(wide bits);
HOOK int __replay_print(wide format);
