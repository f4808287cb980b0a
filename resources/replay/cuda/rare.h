// The rest of CUDA's API for device code. It follows device.h.
#pragma once

#include "special_math.h"
#include "roundings.h"
#include "packed_integers.h"
#include "surfaces.h"
#include "rare_intrinsics.h"
