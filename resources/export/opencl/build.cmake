find_package(OpenCL REQUIRED)
target_sources(filter PRIVATE filter.cpp)
target_link_libraries(filter PRIVATE OpenCL::OpenCL)

# The kernels' source goes into the program.
foreach(name pass.h direct.cl separable.cl tiled.cl)
    file(READ ${name} TEXT)
    string(APPEND SOURCE "${TEXT}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name})
endforeach()
file(WRITE ${CMAKE_BINARY_DIR}/kernel_source.hpp "const char* kernel_source = R\"source(${SOURCE})source\";\n")
target_include_directories(filter PRIVATE ${CMAKE_BINARY_DIR})
