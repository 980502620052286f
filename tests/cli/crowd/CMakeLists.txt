target_sources(cli_tests PRIVATE crowd_command_test.cpp)
target_sources(cli_tests PRIVATE open_world_test.cpp)
target_compile_definitions(cli_tests PRIVATE OPEN_WORLD_PROGRAM="$<TARGET_FILE:open_world>")
add_dependencies(cli_tests open_world)
