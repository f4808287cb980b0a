// Kernels rely on it for the headers that it includes.
#include "cuComplex.h"
#include "cuda_bf16.h"
