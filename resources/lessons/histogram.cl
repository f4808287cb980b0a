// One work-item a pixel, and 256 shared totals.
kernel void count(global const uchar* pixels,
                  global uint* bins) {
  uchar level = pixels[get_global_id(0)];
  bins[level] += 1;
}
