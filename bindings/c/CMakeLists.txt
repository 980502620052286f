# wend::c is the whole core in one shared library, behind <wend/wend.h>.
add_library(wend_c SHARED
    src/arguments.cpp src/context.cpp src/jobs.cpp src/status.cpp
    src/bake.cpp src/crowd.cpp src/graph.cpp src/grid.cpp src/grid_query.cpp src/iso.cpp src/mesh.cpp
    src/mesh_edits.cpp src/mesh_query.cpp src/motion.cpp src/route.cpp src/streaming.cpp)
add_library(wend::c ALIAS wend_c)
target_include_directories(wend_c
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wend_c PRIVATE wend::wend)
wend_compile_options(wend_c)
set_target_properties(wend_c PROPERTIES
    EXPORT_NAME c OUTPUT_NAME wend DEFINE_SYMBOL WEND_C_EXPORTS
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    CXX_VISIBILITY_PRESET hidden
    INTERFACE_COMPILE_FEATURES "")  # Its users need no C++.
if(NOT MSVC)
    target_compile_options(wend_c PRIVATE -fno-exceptions)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(wend_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

if(WEND_INSTALL)
    install(TARGETS wend_c EXPORT wend-core)
    install(DIRECTORY include/wend TYPE INCLUDE)
endif()
