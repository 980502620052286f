target_sources(cli_tests PRIVATE isometric_test.cpp)
target_compile_definitions(cli_tests PRIVATE ISOMETRIC_PROGRAM="$<TARGET_FILE:isometric>")
add_dependencies(cli_tests isometric)
