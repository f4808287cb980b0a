// Plain C++ may call the runtime too.
#include <cuda_runtime.h>

void host_only(int* on_device) { cudaMemset(on_device, 0, sizeof(int)); }
