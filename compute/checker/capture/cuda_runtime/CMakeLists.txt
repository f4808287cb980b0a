file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(passlens-cuda SHARED ${sources})
# Of the machine it knows only how addresses are made, and links nothing.
target_include_directories(passlens-cuda PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR}/../../roots/machine)
target_include_directories(passlens-cuda SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/resources/replay/cuda/runtime)
target_link_libraries(passlens-cuda PRIVATE journal live_messages)
target_link_options(passlens-cuda PRIVATE LINKER:--version-script=${exports})
set_target_properties(passlens-cuda PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} LINK_DEPENDS ${exports})
# It defines memcpy and its kin, which the compiler must not mix up with its own.
set_source_files_properties(host_accesses.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-builtin)
