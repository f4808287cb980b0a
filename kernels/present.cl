// Copies a frame into a texture shared with OpenGL. Channels fill red, green, blue and alpha in order, as they do
// when the host uploads a frame, so that one shader draws both.

kernel void present(global const SAMPLE* frame, write_only image2d_t texture, int channels) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= get_image_width(texture) || at.y >= get_image_height(texture)) return;
    global const SAMPLE* pixel = frame + (at.y * get_image_width(texture) + at.x) * channels;
    float4 value =
        (float4)(pixel[0], channels > 1 ? pixel[1] : 0, channels > 2 ? pixel[2] : 0, channels > 3 ? pixel[3] : 0);
#ifdef SAMPLE_MAX
    value /= SAMPLE_MAX;
#endif
    write_imagef(texture, at, value);
}
