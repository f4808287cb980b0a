// The device's own compiler defines a macro. Behind another, the replay does not learn of it.
// case rounding: clean | differ only by rounding, first at launch 2 (k)
// case parting: incomplete | part at launch 2 (k)
// case few: incomplete | part at launch 2 (k)
// case counted: incomplete | part at launch 2 (k)
// case flags: incomplete | part at launch 2 (k)
// case listed: clean | the order of atomics may explain it
// case vendor: clean | agree on
#include "host.h"

#define KERNEL(type, body)                                                                                \
    "#define BITS POCL_DEVICE_ADDRESS_BITS\n#if BITS\n#define REAL 1\n#else\n#define REAL 0\n#endif\n" \
    "kernel void k(global int* a, global " type "* b) { int i = get_global_id(0);\n" body "\n}"

static const char* chosen_source(void) {
    if (IS("rounding")) return KERNEL("float", "b[i] = a[i] * (REAL ? 1.000001f : 1);");
    if (IS("few")) return KERNEL("float", "b[i] = a[i] * (REAL && i == 9 ? 3.f : 1.5f);");
    if (IS("counted")) return KERNEL("int", "atomic_add(&b[i % 7], 1 + REAL);");
    if (IS("flags")) return KERNEL("int", "b[i] = a[i] * 0.7f > 9 + 90 * REAL;");
    if (IS("listed")) return KERNEL("int", "b[atomic_inc(a) - 1] = REAL ? 4095 - i : i;");
    if (IS("vendor"))
        return KERNEL("int",
                      "#if POCL_DEVICE_ADDRESS_BITS == 64 && !defined(__NV_CL_C_VERSION) && __ENDIAN_LITTLE__\n"
                      "b[i] = 5;\n#endif\n#ifdef FP_FAST_FMAF\nb[i] += 2;\n#endif");
    return KERNEL("int", "b[i] = a[i] * (1 + REAL);");
}

int main(int count, char** words) {
    start(words);
    cl_mem b = buffer_of(NULL), c = buffer_of(out);
    launch(kernel_of(ADD_ONE, ""), buffer_of(in), b);
    launch(kernel_of(chosen_source(), ""), b, c);
    reads_wrong(c, 0);
    return !IS("listed") && reads_wrong(b, 1);
}
