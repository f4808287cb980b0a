// The many built-in functions that few kernels need. They are loaded only for a kernel that still lacks one after libclc.

#include "common.h"
#include "half_rounding.h"
#include "collectives.h"

#include "bits.cl"
#include "c11_atomics.cl"
#include "half_conversions.cl"
#include "half_functions.cl"
#include "sub_groups.cl"
#include "intel_sub_groups.cl"
#include "work_groups.cl"
