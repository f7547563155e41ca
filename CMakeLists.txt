cmake_minimum_required(VERSION 3.25)
project(EagleWorkbench VERSION 0.3.0 LANGUAGES C CXX)

option(EAGLE_TESTS "Build the tests and benchmarks" ON)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/libtorch.cmake)
include(cmake/targets.cmake)

add_subdirectory(model)
add_subdirectory(core)
add_subdirectory(app)
if(EAGLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
