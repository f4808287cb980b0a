// The built-in functions that most kernels need. They come before libclc's, and replace those of the same name.

#include "common.h"
#include "half_rounding.h"

#include "atomics.cl"
#include "copies.cl"
#include "fences.cl"
#include "gaps.cl"
#include "images.cl"
#include "ranges.cl"
#include "work_items.cl"
