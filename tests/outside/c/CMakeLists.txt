# A project with no C++, which .ci/full builds against the install.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C)
enable_testing()

find_package(wend 0.1 REQUIRED)
add_executable(game ../../../examples/c/meadow.c)
target_link_libraries(game PRIVATE wend::c)
add_test(NAME walks_round_a_boulder COMMAND game)
