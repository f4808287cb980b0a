set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "The oldest GPU to run on, as compute capability times 10")
enable_language(CUDA)
target_sources(filter PRIVATE filter.cu)
set_target_properties(filter PROPERTIES CUDA_STANDARD 20 CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")
