// The device's own compiler defines a macro that the replay's does not.
// case rounding: clean | differ only by rounding, first at launch 2 (k)
// case parting: incomplete | part at launch 2 (k)
#include "host.h"

static const char source[] =
    "kernel void k(global int* a, global TYPE* b) {\n"
    "    b[get_global_id(0)] = a[get_global_id(0)]\n"
    "#ifdef POCL_DEVICE_ADDRESS_BITS\n"
    "        * ERROR\n"
    "#endif\n"
    "    ;\n"
    "}";

int main(int count, char** words) {
    start(words);
    cl_mem b = buffer_of(NULL), c = buffer_of(NULL);
    launch(kernel_of(ADD_ONE, ""), buffer_of(in), b);
    launch(kernel_of(source, IS("rounding") ? "-DTYPE=float -DERROR=1.000001f" : "-DTYPE=int -DERROR=2"), b, c);
    reads_wrong(c, 0);
    return reads_wrong(b, 1);
}
