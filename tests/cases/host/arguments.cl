// Kernels whose results depend on every argument, for the tests of generated host code.
typedef struct { char tag; double wide; short pair[2]; float4 gains; } Mixed;
typedef struct __attribute__((packed)) { char tag; int count; } Packed2;

kernel void values(global double* out, Mixed mixed, Packed2 packed, int3 three, long least, ulong most, float tiny,
                   global int* absent, local int* scratch, constant float* mask) {
    scratch[1] = 5;
    const double all[] = {mixed.tag, mixed.wide, mixed.pair[0], mixed.pair[1], mixed.gains.x, mixed.gains.w, packed.tag,
                          packed.count, three.x, three.z, least, most, tiny, absent == 0, scratch[1], mask[1]};
    for (int at = 0; at < 16; ++at) out[at] = all[at];
}

kernel void shift(global const uchar* in, global uchar* out, int pitch) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * pitch + x] = in[y * pitch + (x + 1) % get_global_size(0)] + 1;
}

#define X (int)get_global_id(0)
#define Y (int)get_global_id(1)
#define AT (Y * (int)get_global_size(0) + X)

kernel void plane(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {
    write_imagef(out, (int2)(X, Y), read_imagef(in, sampler, (int2)(X - 2, Y + 1)));
}
kernel void line(read_only image1d_t in, global uchar* out) { out[AT] = read_imageui(in, AT).x; }
kernel void line_buffer(read_only image1d_buffer_t in, global uchar* out) { out[AT] = read_imageui(in, AT).x; }
kernel void lines(read_only image1d_array_t in, global uchar* out) { out[AT] = read_imageui(in, (int2)(X, Y)).x; }
kernel void planes(read_only image2d_array_t in, write_only image2d_array_t out) {
    write_imageui(out, (int4)(X, Y / 3, Y % 3, 0), read_imageui(in, (int4)(X, Y % 4, Y / 4, 0)));
}
kernel void volume(read_only image3d_t in, global uchar* out) {
    out[AT] = read_imageui(in, (int4)(X, Y / 3, Y % 3, 0)).x;
}
