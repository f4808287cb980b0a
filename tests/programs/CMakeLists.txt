add_executable(openacc_tests openacc_test.cpp)
target_link_libraries(openacc_tests PRIVATE programs runs GTest::gmock_main)
target_include_directories(openacc_tests PRIVATE .. ${PROJECT_SOURCE_DIR}/compute/checker/capture)
add_dependencies(openacc_tests passlens-openacc passlens-replay-worker)
gtest_discover_tests(openacc_tests DISCOVERY_MODE PRE_TEST
                     PROPERTIES TIMEOUT 600 ENVIRONMENT XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/tests/home/cache)

set(capture ${PROJECT_SOURCE_DIR}/compute/checker/capture)
add_executable(cuda_program_tests cuda_test.cpp written_bytes_test.cpp ${capture}/cuda_runtime/written_bytes.cpp)
target_link_libraries(cuda_program_tests PRIVATE programs GTest::gmock_main)
target_include_directories(cuda_program_tests PRIVATE .. ${capture})
add_dependencies(cuda_program_tests passlens)
gtest_discover_tests(cuda_program_tests DISCOVERY_MODE PRE_TEST
                     PROPERTIES TIMEOUT 600 ENVIRONMENT XDG_CACHE_HOME=${CMAKE_BINARY_DIR}/tests/home/cache)
