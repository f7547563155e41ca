find_package(rapidcheck REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

eagle_target(eagle_test_support FOLDER support PCH pch_widgets
    LINK eagle_domain Qt6::Test Qt6::Widgets rapidcheck)
target_compile_definitions(eagle_test_support PRIVATE EAGLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program a folder, and one CTest entry for each NAME_test.cpp in it. They lie beside our own
# programs, which they start as the window does.
function(eagle_tests folder)
    cmake_path(GET folder FILENAME name)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    
    eagle_target(test_${name} PROGRAM MOC FOLDER ${folder} PCH pch_widgets
        LINK eagle_test_support ${ARGN})
    
    foreach(file ${files})
        cmake_path(GET file STEM stem)
        add_test(NAME ${name}/${stem} COMMAND test_${name} ${stem})
        set_tests_properties(${name}/${stem} PROPERTIES TIMEOUT 240)
    endforeach()
endfunction()

foreach(folder domain tracks instruct formats media demo workflows)
    eagle_tests(core/${folder} eagle_${folder})
endforeach()

eagle_tests(core/services eagle_workflows PkgConfig::HTTPLIB)
eagle_tests(model eagle_workflows eagle_text eagle_kernels eagle_batching)
eagle_tests(app/workbench eagle_window PkgConfig::HTTPLIB)
eagle_tests(app/cli PkgConfig::HTTPLIB)
foreach(name cli model services workbench)
    add_dependencies(test_${name} eagle eagle-engine)
endforeach()
target_compile_definitions(test_cli PRIVATE EAGLE_PROGRAM="$<TARGET_FILE:eagle>")

add_subdirectory(benchmarks)
