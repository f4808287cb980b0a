# The loader loads it into any OpenCL program, so it links no OpenCL and shows nothing but its four functions.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.hpp)
add_library(passlens-opencl-layer MODULE ${sources})
set_target_properties(passlens-opencl-layer PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_include_directories(passlens-opencl-layer PRIVATE .. ${opencl_INCLUDE_DIRS})
target_link_libraries(passlens-opencl-layer PRIVATE journal)
target_link_options(passlens-opencl-layer PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:--gc-sections LINKER:-z,nodelete LINKER:--no-undefined)
target_precompile_headers(passlens-opencl-layer REUSE_FROM plain_headers)
