constant sampler_t s = CLK_FILTER_NEAREST |
                       CLK_ADDRESS_CLAMP_TO_EDGE;

// One work-item for each pixel of the output.
kernel void enlarge(read_only image2d_t in,
                    write_only image2d_t out) {
  int2 at = (int2)(get_global_id(0),
                   get_global_id(1));
  write_imagef(out, at,
               read_imagef(in, s, at / SCALE));
}
