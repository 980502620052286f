target_sources(cli_tests PRIVATE graph_commands_test.cpp)
target_compile_definitions(cli_tests PRIVATE ROADS_PROGRAM="$<TARGET_FILE:roads>")
add_dependencies(cli_tests roads)
