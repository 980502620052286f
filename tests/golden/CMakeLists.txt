add_executable(wend-golden golden.cpp crowd.cpp graph.cpp grid.cpp iso.cpp mesh.cpp motion.cpp)
target_include_directories(wend-golden PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wend-golden PRIVATE wend::wend wend_scenes)
set_target_properties(wend-golden PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
wend_compile_options(wend-golden)

add_test(NAME Golden.HashesMatch COMMAND wend-golden)
set_tests_properties(Golden.HashesMatch PROPERTIES LABELS golden)
