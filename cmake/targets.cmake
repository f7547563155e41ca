# Each precompiled header is built once, by a target of its own, and reused.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
function(eagle_precompiled name)
    cmake_parse_arguments(ARG "" "" "HEADERS;LINK" ${ARGN})
    add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${name} PRIVATE ${ARG_LINK})
    target_precompile_headers(${name} PRIVATE ${ARG_HEADERS})
endfunction()

set(core_headers <algorithm> <chrono> <functional> <map> <memory> <mutex> <optional> <set> <span>
    <thread> <unordered_map> <vector> <QCoreApplication> <QDir> <QImage> <QRegularExpression>)
eagle_precompiled(pch_core HEADERS ${core_headers} LINK Qt6::Gui)
eagle_precompiled(pch_widgets LINK Qt6::Widgets
    HEADERS ${core_headers} <QApplication> <QBoxLayout> <QLabel> <QListView> <QMenu> <QPainter>
            <QStyledItemDelegate> <QtEvents>)

# A library or program made of every source file under FOLDER.
function(eagle_target name)
    cmake_parse_arguments(ARG "PROGRAM;MOC" "FOLDER;PCH" "LINK;EXCLUDE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARG_FOLDER}/*.cpp ${ARG_FOLDER}/*.h)
    foreach(pattern ${ARG_EXCLUDE})
        list(FILTER sources EXCLUDE REGEX ${pattern})
    endforeach()
    if(ARG_PROGRAM)
        add_executable(${name} ${sources})
    else()
        add_library(${name} STATIC ${sources})
    endif()
    set_target_properties(${name} PROPERTIES AUTOMOC ${ARG_MOC} OPTIMIZE_DEPENDENCIES ON)
    # CMake 3.25 does not run moc again for a file that has only been added.
    if(NOT "${sources}" STREQUAL "${${name}_SOURCES_SEEN}")
        file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${name}_autogen/timestamp)
        set(${name}_SOURCES_SEEN "${sources}" CACHE INTERNAL "")
    endif()
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC ${ARG_LINK})
    if(NOT ARG_PCH)
        set(ARG_PCH pch_core)
    endif()
    if(NOT ARG_PCH STREQUAL none)
        target_precompile_headers(${name} REUSE_FROM ${ARG_PCH})
    endif()
endfunction()
