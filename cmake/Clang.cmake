# Clang, LLVM and libclc, for the replay. LLVM's own package files want every one of its tools installed.
set(PASSLENS_LLVM "" CACHE STRING "The major version of LLVM, 15 to 19; if empty, the newest that is installed")
if(PASSLENS_LLVM)
    set(llvm_configs llvm-config-${PASSLENS_LLVM})
else()
    set(llvm_configs llvm-config-19 llvm-config-18 llvm-config-17 llvm-config-16 llvm-config-15 llvm-config)
endif()

# Nothing found here is cached, so that it follows a change of version.
find_program(llvm_config NAMES ${llvm_configs} NO_CACHE REQUIRED)
foreach(part includedir libdir bindir version)
    execute_process(COMMAND ${llvm_config} --${part} OUTPUT_VARIABLE llvm_${part} OUTPUT_STRIP_TRAILING_WHITESPACE)
endforeach()
string(REGEX MATCH "^[0-9]+" LLVM_MAJOR ${llvm_version})
if(LLVM_MAJOR LESS 15 OR LLVM_MAJOR GREATER 19)
    message(FATAL_ERROR "passlens needs LLVM 15 to 19, and ${llvm_config} is of ${llvm_version}.")
endif()
message(STATUS "The replay uses LLVM ${llvm_version}")

find_program(CLANG_PROGRAM clang PATHS ${llvm_bindir} NO_DEFAULT_PATH NO_CACHE REQUIRED)
execute_process(COMMAND ${CLANG_PROGRAM} -print-file-name=include OUTPUT_VARIABLE CLANG_HEADERS OUTPUT_STRIP_TRAILING_WHITESPACE)
find_library(llvm_library LLVM PATHS ${llvm_libdir} NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_library(clang_library clang-cpp PATHS ${llvm_libdir} NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_file(LIBCLC_BITCODE nvptx64--nvidiacl.bc PATHS /usr/lib/clc /usr/share/clc REQUIRED)

add_library(clang INTERFACE)
target_include_directories(clang SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(clang INTERFACE ${clang_library} ${llvm_library})
