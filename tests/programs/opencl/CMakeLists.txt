add_executable(opencl_program_tests opencl_test.cpp)
target_link_libraries(opencl_program_tests PRIVATE programs GTest::gmock_main)
target_compile_definitions(opencl_program_tests PRIVATE PASSLENS_WHEELS="${CMAKE_CURRENT_BINARY_DIR}/wheels")
add_dependencies(opencl_program_tests passlens-opencl-layer passlens-replay-worker)
# A sanitised layer cannot be loaded into programs that are not.
if(NOT PASSLENS_SANITIZE)
    gtest_discover_tests(opencl_program_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                         PROPERTIES TIMEOUT 600 ENVIRONMENT XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/tests/home/cache)
endif()
