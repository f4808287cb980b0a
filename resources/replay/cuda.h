// Goes in front of every CUDA file. The toolkit's headers and the standard ones are empty, unless cuda/include or
// cuda/standard has them. Most kernels need no rare part, so those are read only for a file that fails without them.
#pragma clang system_header

#include "cuda/keywords.h"
#include "cuda/standard/c_library.h"
#include "cuda/device.h"
#include "cuda/standard/names.h"

#ifdef __REPLAY_RARE_PARTS
#include "cuda/rare.h"
#include "cuda/host_types.h"
#include "cuda/standard/cpp_library.h"
#endif
