// Direct: a work-item computes one sample, and reads its whole window from global memory.
// Cost a sample: one global load, with its border test, for each tap.

kernel void direct(global const SAMPLE* in, global SAMPLE* out, WEIGHTS const float* weights, Pass p) {
    convolve_sample(in, out, weights, get_global_id(0), p.first_row + get_global_id(1), p);
}
