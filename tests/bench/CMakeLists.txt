file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(peer_bench ${sources})
target_link_libraries(peer_bench PRIVATE bench files)
set_target_properties(peer_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
