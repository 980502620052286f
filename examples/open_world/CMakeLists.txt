add_executable(open_world open_world.cpp)
target_link_libraries(open_world PRIVATE wend::io)
wend_compile_options(open_world)
