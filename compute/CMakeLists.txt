passlens_library(base PUBLIC fmt::fmt opencv Threads::Threads PRECOMPILE <array>)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/kernels/* ${PROJECT_SOURCE_DIR}/resources/*)
passlens_embed(base embedded_file ${PROJECT_SOURCE_DIR} ${embedded})

# These five need no file format and no toolkit, so that passlens-bench stays small.
passlens_library(filter PUBLIC base PRIVATE PkgConfig::muparser)
passlens_library(reference PUBLIC filter)
passlens_library(device PUBLIC filter PkgConfig::opencl PRIVATE PkgConfig::epoxy PRECOMPILE <device/opencl.hpp>)
passlens_library(compare PUBLIC reference)
passlens_library(bench PUBLIC device compare PRIVATE PkgConfig::epoxy PRECOMPILE <device/opencl.hpp>)

passlens_library(launch PUBLIC filter PRIVATE PkgConfig::muparser)
passlens_library(analysis PUBLIC reference)
passlens_library(worker PUBLIC launch PRIVATE cereal::cereal)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET OpenEXR libtiff-4>=4.5 zlib)
passlens_library(files PUBLIC launch PRIVATE PkgConfig::vips PkgConfig::codecs tomlplusplus::tomlplusplus)
passlens_library(explain PUBLIC files compare)
passlens_library(exports PUBLIC files)
passlens_library(live PUBLIC analysis bench explain exports device worker PRECOMPILE <device/opencl.hpp>)

# These three are linked only into the workers.
passlens_library(execute PUBLIC device worker PRECOMPILE <device/opencl.hpp>)
passlens_library(replay PUBLIC launch)
passlens_library(instrument PUBLIC replay PRIVATE clang PRECOMPILE <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h>)
target_compile_definitions(instrument PRIVATE CLANG_HEADERS="${CLANG_HEADERS}" LIBCLC_BITCODE="${LIBCLC_BITCODE}")
# GCC mistakes LLVM's way of storing operands for stray accesses.
target_compile_options(instrument PRIVATE -Wno-nonnull -Wno-mismatched-new-delete)

set(builtins ${PROJECT_SOURCE_DIR}/resources/replay/builtins.cl)
add_custom_command(
    OUTPUT builtins.bc
    COMMAND ${CLANG_PROGRAM} -target nvptx64--nvidiacl -cl-std=CL1.2 -O1 -ffp-contract=off -D__IMAGE_SUPPORT__ -Werror
            -Xclang -cl-ext=+cl_khr_3d_image_writes -emit-llvm -c ${builtins} -o builtins.bc
    DEPENDS ${builtins} ${PROJECT_SOURCE_DIR}/resources/replay/hooks.h
    VERBATIM)
passlens_embed(instrument builtins_file ${CMAKE_CURRENT_BINARY_DIR} builtins.bc)

pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavformat>=59.27 libavcodec libavutil libswscale libswresample)
file(GLOB video_sources CONFIGURE_DEPENDS video/*.cpp)
add_library(passlens-video MODULE ${video_sources})
target_include_directories(passlens-video PRIVATE .)
target_link_libraries(passlens-video PRIVATE opencv ${OPENCV_VIDEOIO} PkgConfig::ffmpeg fmt::fmt)
target_precompile_headers(passlens-video PRIVATE ${COMMON_HEADERS})
set_target_properties(passlens-video PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
