# wendnav._core, which the typed Python in wendnav/ wraps. pyproject.toml builds it.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(wend_python NB_SUPPRESS_WARNINGS
    src/call.cpp src/ground_bytes.cpp src/module.cpp src/values.cpp
    src/bake.cpp src/crowd.cpp src/files.cpp src/graph.cpp src/grid.cpp src/mesh.cpp src/motion.cpp)
target_include_directories(wend_python PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wend_python PRIVATE wend::wend wend::io)
wend_compile_options(wend_python)
set_target_properties(wend_python PROPERTIES OUTPUT_NAME _core UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")  # Another copy of Wend in the process must not stand in for this one.
    target_link_options(wend_python PRIVATE LINKER:--exclude-libs,ALL)
endif()

install(TARGETS wend_python LIBRARY DESTINATION wendnav)
