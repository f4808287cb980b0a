// Shrinks a frame for the filmstrip. Cost a pixel: 16 loads a channel, whatever the frame's size.

kernel void thumbnail(global const SAMPLE* frame, global SAMPLE* small, int width, int height, int channels) {
    const int x = get_global_id(0), y = get_global_id(1);
    const int small_width = get_global_size(0), small_height = get_global_size(1);
    for (int channel = 0; channel < channels; ++channel) {
        float sum = 0.0f;
        for (int j = 0; j < 4; ++j)
            for (int i = 0; i < 4; ++i) {
                const int column = (8 * x + 2 * i + 1) * width / (8 * small_width);
                const int row = (8 * y + 2 * j + 1) * height / (8 * small_height);
                sum += frame[(row * width + column) * channels + channel];
            }
        small[(y * small_width + x) * channels + channel] = sum / 16;
    }
}
