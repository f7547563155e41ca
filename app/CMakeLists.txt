eagle_target(eagle PROGRAM FOLDER cli LINK eagle_workflows CLI11::CLI11)
target_compile_definitions(eagle PRIVATE EAGLE_VERSION="${PROJECT_VERSION}")

eagle_target(eagle_window MOC FOLDER workbench PCH pch_widgets EXCLUDE "/main\\.cpp$"
    LINK eagle_workflows Qt6::Widgets Qt6::Multimedia Qt6::Svg)

set(icon_list ${PROJECT_SOURCE_DIR}/resources/icons.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${icon_list})
file(STRINGS ${icon_list} icons)
list(TRANSFORM icons REPLACE ".+" "${BOOTSTRAP_ICONS_DIR}/\\0.svg")
qt_add_resources(eagle_window icons PREFIX /icons BASE ${BOOTSTRAP_ICONS_DIR} FILES ${icons})

add_executable(eagle-workbench workbench/main.cpp)
target_link_libraries(eagle-workbench PRIVATE eagle_window)
target_precompile_headers(eagle-workbench REUSE_FROM pch_widgets)
target_compile_definitions(eagle-workbench PRIVATE EAGLE_VERSION="${PROJECT_VERSION}")
