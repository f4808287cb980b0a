// Reading, writing and asking about images.

CAST(ulong, sampler_t)

#define INFO(what) __replay_image_info(__replay_cast(image), what)
#define TEXEL (uint4)(__replay_texel(0), __replay_texel(1), __replay_texel(2), __replay_texel(3))
#define AT_ at, 0, 0
#define AT_2 at.x, at.y, 0
#define AT_4 at.x, at.y, at.z

// Each calls DEFINE(suffix, type, type of the hook's texel, how it is asked for, ...).
#define TEXEL_TYPES(DEFINE, ...)                                                                           \
    DEFINE(f, float4, float4, __AS_FLOAT, __VA_ARGS__) DEFINE(h, half4, float4, __AS_FLOAT, __VA_ARGS__)   \
    DEFINE(i, int4, int4, __AS_INTEGER | __SIGNED, __VA_ARGS__) DEFINE(ui, uint4, uint4, __AS_INTEGER, __VA_ARGS__)
// TOUCH is one of these two.
#define UNWATCHED(N, is_write)
#define WATCHED(N, is_write) __replay_touch_texel(__replay_cast(image), AT_##N, is_write);
#define READ(suffix, T, Given, as, I, N, TOUCH, sampler, manner, ...)                 \
    FUNCTION T read_image##suffix(I image, __VA_ARGS__) {                             \
        TOUCH(N, 0)                                                                   \
        __replay_read_image(__replay_cast(image), sampler, AT_##N, as | manner);      \
        return __builtin_convertvector(as_##Given(TEXEL), T);                         \
    }
#define WRITE(suffix, T, Given, as, I, N, TOUCH)                                                    \
    FUNCTION void write_image##suffix(I image, int##N at, T value) {                                \
        TOUCH(N, 1)                                                                                 \
        __replay_expect_texel(__replay_cast(image), as);                                            \
        __replay_write_image(__replay_cast(image), AT_##N, value.x, value.y, value.z, value.w);     \
    }
#define PLAIN_READS(I, N, TOUCH) TEXEL_TYPES(READ, I, N, TOUCH, CLK_ADDRESS_NONE, __AT_INTEGERS | __NO_SAMPLER, int##N at)
#define QUERIES(I)                                                                           \
    CAST(ulong, I)                                                                           \
    FUNCTION int get_image_width(I image) { return INFO(__IMAGE_WIDTH); }                    \
    FUNCTION int get_image_height(I image) { return INFO(__IMAGE_HEIGHT); }                  \
    FUNCTION int get_image_depth(I image) { return INFO(__IMAGE_LAYERS); }                   \
    FUNCTION size_t get_image_array_size(I image) { return INFO(__IMAGE_LAYERS); }           \
    FUNCTION int get_image_channel_data_type(I image) { return INFO(__IMAGE_CHANNEL_TYPE); } \
    FUNCTION int get_image_channel_order(I image) { return INFO(__IMAGE_CHANNEL_ORDER); }
#define IMAGE(I, N)                                                                                                \
    QUERIES(read_only I) QUERIES(write_only I) QUERIES(read_write I)                                               \
    PLAIN_READS(read_only I, N, UNWATCHED) PLAIN_READS(read_write I, N, WATCHED)                                   \
    TEXEL_TYPES(READ, read_only I, N, UNWATCHED, __replay_cast(sampler), __AT_INTEGERS, sampler_t sampler, int##N at) \
    TEXEL_TYPES(READ, read_only I, N, UNWATCHED, __replay_cast(sampler), 0, sampler_t sampler, float##N at)        \
    TEXEL_TYPES(WRITE, write_only I, N, UNWATCHED) TEXEL_TYPES(WRITE, read_write I, N, WATCHED)
IMAGE(image1d_t, )
IMAGE(image1d_buffer_t, )
IMAGE(image1d_array_t, 2)
IMAGE(image2d_t, 2)
IMAGE(image2d_array_t, 4)
IMAGE(image3d_t, 4)

#define DIMENSIONS(access)                                                                                          \
    FUNCTION int2 get_image_dim(access image2d_t image) { return (int2)(INFO(__IMAGE_WIDTH), INFO(__IMAGE_HEIGHT)); } \
    FUNCTION int2 get_image_dim(access image2d_array_t image) { return (int2)(INFO(__IMAGE_WIDTH), INFO(__IMAGE_HEIGHT)); } \
    FUNCTION int4 get_image_dim(access image3d_t image) {                                                           \
        return (int4)(INFO(__IMAGE_WIDTH), INFO(__IMAGE_HEIGHT), INFO(__IMAGE_LAYERS), 0);                          \
    }
DIMENSIONS(read_only)
DIMENSIONS(write_only)
DIMENSIONS(read_write)
