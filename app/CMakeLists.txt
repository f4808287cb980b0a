passlens_library(commands PUBLIC tasks analysis nlohmann_json::nlohmann_json PRECOMPILE <opencv2/core.hpp> <opencl/opencl.hpp> <nlohmann/json.hpp>)

add_executable(passlens passlens.cpp)
target_link_libraries(passlens PRIVATE commands shell CLI11::CLI11)

add_executable(passlens-bench passlens_bench.cpp)
target_link_libraries(passlens-bench PRIVATE bench)

target_compile_definitions(passlens PRIVATE PASSLENS_VERSION="${PROJECT_VERSION}")

add_executable(passlens-device-worker device_worker.cpp)
target_link_libraries(passlens-device-worker PRIVATE execute)
add_executable(passlens-replay-worker replay_worker.cpp)
target_link_libraries(passlens-replay-worker PRIVATE compile replay workers)
add_executable(passlens-cuda-worker cuda_worker.cpp)
target_link_libraries(passlens-cuda-worker PRIVATE live)

add_executable(passlens-present passlens_present.cpp)
target_link_libraries(passlens-present PRIVATE presenter CLI11::CLI11)
add_dependencies(passlens-present passlens-openacc passlens-video passlens-device-worker passlens-replay-worker)
add_dependencies(passlens passlens-present passlens-opencl-layer passlens-cuda passlens-cuda-worker)
