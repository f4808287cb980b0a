find_package(OpenCL REQUIRED)
target_sources(filter PRIVATE filter.cpp)
target_link_libraries(filter PRIVATE OpenCL::OpenCL)

# The kernel's source goes into the program.
file(READ pass.h PASS)
file(READ kernel.cl KERNEL)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pass.h kernel.cl)
file(WRITE ${CMAKE_BINARY_DIR}/kernel_source.hpp "const char* kernel_source = R\"source(${PASS}${KERNEL})source\";\n")
target_include_directories(filter PRIVATE ${CMAKE_BINARY_DIR})
