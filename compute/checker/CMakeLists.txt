# Nothing here knows an image, a mask or OpenCV.
passlens_library(recording PUBLIC system REUSE plain_headers)
passlens_library(findings PUBLIC recording REUSE plain_headers)
passlens_library(workers PUBLIC findings PRIVATE cereal::cereal REUSE plain_headers)

# The rest is linked only into the workers.
passlens_library(execute PUBLIC workers opencl REUSE opencl)
passlens_library(ordering PUBLIC recording REUSE plain_headers)
passlens_library(machine PUBLIC ordering REUSE plain_headers)
passlens_library(tools PUBLIC machine findings REUSE plain_headers)
passlens_library(replay PUBLIC tools REUSE plain_headers)
passlens_library(compile PUBLIC machine PRIVATE clang PRECOMPILE <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h>)
target_compile_definitions(compile PRIVATE CLANG_HEADERS="${CLANG_HEADERS}" LIBCLC_BITCODE="${LIBCLC_BITCODE}")
# GCC mistakes LLVM's way of storing operands for stray accesses.
target_compile_options(compile PRIVATE -Wno-nonnull -Wno-mismatched-new-delete)

set(builtins ${PROJECT_SOURCE_DIR}/resources/replay/builtins.cl)
add_custom_command(
    OUTPUT builtins.bc
    COMMAND ${CLANG_PROGRAM} -target nvptx64--nvidiacl -cl-std=CL1.2 -O1 -ffp-contract=off -D__IMAGE_SUPPORT__ -Werror
            -Xclang -cl-ext=+cl_khr_3d_image_writes -emit-llvm -c ${builtins} -o builtins.bc
    DEPENDS ${builtins} ${PROJECT_SOURCE_DIR}/resources/replay/hooks.h
    VERBATIM)
passlens_embed(compile builtins_file ${CMAKE_CURRENT_BINARY_DIR} builtins.bc)
