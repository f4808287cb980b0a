// The region's pixels, as they arrived.
kernel void copy(global const uchar* in,
                 global uchar* out) {
  int i = get_global_id(0);
  out[i] = in[i];
}
