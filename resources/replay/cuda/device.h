// The common part of CUDA's API for device code. It needs size_t and keywords.h, and is valid in a host pass too.
#pragma once

#include "machine.h"
#include "vectors.h"
#include "threads.h"
#include "warps.h"
#include "atomics.h"
#include "math.h"
#include "intrinsics.h"
#include "textures.h"
#include "library.h"
