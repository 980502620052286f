target_sources(cli_tests PRIVATE crowd_command_test.cpp)
