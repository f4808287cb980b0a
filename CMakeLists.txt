cmake_minimum_required(VERSION 3.25)
project(passlens VERSION 0.1.0 DESCRIPTION "explorer for convolution on OpenCL devices" LANGUAGES C CXX)

option(PASSLENS_TESTS "Build the tests and benchmarks" ON)

include(cmake/Settings.cmake)
include(cmake/Libraries.cmake)
include(cmake/Clang.cmake)

add_subdirectory(compute)
add_subdirectory(views)
add_subdirectory(app)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(PASSLENS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
