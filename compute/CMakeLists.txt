passlens_library(base PUBLIC fmt::fmt opencv Threads::Threads PRECOMPILE <array>)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/kernels/* ${PROJECT_SOURCE_DIR}/resources/*)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(
    OUTPUT embedded.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}" -DOUTPUT=embedded.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${embedded_paths} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    VERBATIM)
target_sources(base PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# These five need no file format and no toolkit, so that passlens-bench stays small.
passlens_library(filter PUBLIC base)
passlens_library(reference PUBLIC filter)
passlens_library(device PUBLIC filter PkgConfig::opencl PRIVATE PkgConfig::epoxy PRECOMPILE <device/opencl.hpp>)
passlens_library(compare PUBLIC reference)
passlens_library(bench PUBLIC device compare PRIVATE PkgConfig::epoxy PRECOMPILE <device/opencl.hpp>)

passlens_library(files PUBLIC filter PRIVATE PkgConfig::vips tomlplusplus::tomlplusplus)
passlens_library(live PUBLIC files device compare PRECOMPILE <device/opencl.hpp>)
