add_executable(window_benchmark window_benchmark.cpp)
target_link_libraries(window_benchmark PRIVATE eagle_window Qt6::Test)
target_precompile_headers(window_benchmark REUSE_FROM pch_widgets)
set_target_properties(window_benchmark PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
