add_executable(roads roads.cpp)
target_link_libraries(roads PRIVATE wend::io wend_scenes)
wend_compile_options(roads)
