// WRONG ON PURPOSE: all passes in one launch, between two buffers that both start as the input.
//
// The barrier holds only this work-group. A sample near the group's edge reads samples of the neighbouring groups,
// which may be passes behind or ahead. OpenCL has no barrier across groups but the end of a launch.

kernel void one_launch(global SAMPLE* a, global SAMPLE* b, WEIGHTS const float* weights, Pass p) {
    for (int pass = 0; pass < p.passes; ++pass) {
        for (int channel = 0; channel < CHANNELS; ++channel)
            convolve_sample(a, b, weights, get_global_id(0) * CHANNELS + channel, get_global_id(1), p);
        barrier(CLK_GLOBAL_MEM_FENCE);
        global SAMPLE* written = b;
        b = a;
        a = written;
    }
}
