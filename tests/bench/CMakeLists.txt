file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(peer_bench ${sources})
target_link_libraries(peer_bench PRIVATE bench files)
