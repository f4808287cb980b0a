find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips-cpp)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

# OpenCV's own package file comes only with all of its fifty modules.
find_path(OPENCV_HEADERS opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
find_library(OPENCV_VIDEOIO opencv_videoio REQUIRED)
add_library(opencv INTERFACE)
target_include_directories(opencv SYSTEM INTERFACE ${OPENCV_HEADERS})
target_link_libraries(opencv INTERFACE ${OPENCV_IMGPROC} ${OPENCV_CORE})

# Through pkg-config, since FindOpenCL would prefer the loader of a CUDA toolkit.
pkg_check_modules(opencl REQUIRED IMPORTED_TARGET OpenCL)

find_package(cereal REQUIRED)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)

# LLVM's own package files want every one of its tools installed.
find_program(LLVM_CONFIG llvm-config-15 REQUIRED)
foreach(part includedir libdir bindir)
    execute_process(COMMAND ${LLVM_CONFIG} --${part} OUTPUT_VARIABLE llvm_${part} OUTPUT_STRIP_TRAILING_WHITESPACE)
endforeach()
find_program(CLANG clang PATHS ${llvm_bindir} NO_DEFAULT_PATH REQUIRED)
execute_process(COMMAND ${CLANG} -print-file-name=include OUTPUT_VARIABLE CLANG_HEADERS OUTPUT_STRIP_TRAILING_WHITESPACE)
find_library(LLVM_LIBRARY LLVM PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_library(CLANG_LIBRARY clang-cpp PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_file(LIBCLC_BITCODE nvptx64--nvidiacl.bc PATHS /usr/lib/clc /usr/share/clc REQUIRED)
add_library(clang INTERFACE)
target_include_directories(clang SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(clang INTERFACE ${CLANG_LIBRARY} ${LLVM_LIBRARY})

pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui glfw3 fontconfig)
