set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

# -fPIC and -pthread everywhere, as Qt and libvips need them, let all targets share one precompiled header.
add_compile_options(-fPIC -pthread -Wall -Wextra -Wpedantic -Wshadow -Werror -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference)  # It suspects every lookup by a temporary key.
endif()
add_link_options(LINKER:--as-needed)

set(PASSLENS_SANITIZE "" CACHE STRING "What to give to -fsanitize=")
if(PASSLENS_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -DNDEBUG")
    # GCC's warnings that follow the flow of data are often wrong about instrumented code.
    add_compile_options(-fsanitize=${PASSLENS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -Wno-error)
    add_link_options(-fsanitize=${PASSLENS_SANITIZE})
    add_library(sanitizer_setup OBJECT tests/sanitizers/address_options.cpp tests/sanitizers/keep_libraries.cpp)
    link_libraries(sanitizer_setup)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

# passlens_headers(NAME [LINK targets] HEADERS headers) precompiles headers, for any number of targets to REUSE.
function(passlens_headers name)
    cmake_parse_arguments(ARG "" "" "LINK;HEADERS" ${ARGN})
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(${name} PRIVATE fmt::fmt ${ARG_LINK})
    target_precompile_headers(${name} PRIVATE ${COMMON_HEADERS} ${ARG_HEADERS})
endfunction()

set(COMMON_HEADERS <algorithm> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional> <set> <span>
    <stop_token> <string> <thread> <variant> <vector> <fmt/format.h>)

# passlens_library(FOLDER [PUBLIC targets] [PRIVATE targets] REUSE target | PRECOMPILE headers) builds a folder as a
# target of its name. Its include root holds only a link to that folder, so "name/file.hpp" is found by those that
# link it and by no one else.
function(passlens_library folder)
    cmake_parse_arguments(ARG "" "REUSE" "PUBLIC;PRIVATE;PRECOMPILE" ${ARGN})
    cmake_path(GET folder FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
    add_library(${name} STATIC ${sources})
    set(root ${CMAKE_CURRENT_BINARY_DIR}/roots/${name})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${root}/${name} SYMBOLIC)
    target_include_directories(${name} PUBLIC ${root})
    target_link_libraries(${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    if(ARG_REUSE)
        target_precompile_headers(${name} REUSE_FROM ${ARG_REUSE})
    else()
        target_precompile_headers(${name} PRIVATE ${COMMON_HEADERS} ${ARG_PRECOMPILE})
    endif()
endfunction()

# passlens_embed(TARGET FUNCTION ROOT FILES...) adds `std::string_view FUNCTION(std::string_view path)` to a target.
function(passlens_embed target function root)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE paths)
    add_custom_command(
        OUTPUT ${source}
        COMMAND ${CMAKE_COMMAND} -DROOT=${root} "-DFILES=${ARGN}" -DFUNCTION=${function} -DOUTPUT=${source}
                -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
        DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
        VERBATIM)
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
