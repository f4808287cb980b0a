find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)
find_library(QSCINTILLA qscintilla2_qt6 REQUIRED)  # It has no package file, and its headers lie among Qt's.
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
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED libxxhash)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)

pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui glfw3 fontconfig)
