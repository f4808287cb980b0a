# What runs inside a captured program.
passlens_library(journal PUBLIC archive REUSE plain_headers)
add_subdirectory(opencl_layer)

file(GLOB openacc_sources CONFIGURE_DEPENDS openacc_runtime/*.cpp)
set(openacc_exports ${CMAKE_CURRENT_SOURCE_DIR}/openacc_runtime/exports.map)
add_library(passlens-openacc MODULE ${openacc_sources})
target_include_directories(passlens-openacc PRIVATE .)
target_link_libraries(passlens-openacc PRIVATE journal)
target_link_options(passlens-openacc PRIVATE LINKER:--version-script=${openacc_exports})
set_target_properties(passlens-openacc PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} LINK_DEPENDS ${openacc_exports})
# It defines memcpy and its kin, which the compiler must not mix up with its own.
set_source_files_properties(openacc_runtime/access_hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-builtin)

passlens_library(live_messages PUBLIC archive PRIVATE cereal::cereal REUSE plain_headers)
add_subdirectory(cuda_runtime)
