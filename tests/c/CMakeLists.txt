wend_test(c SOURCES conventions_test.cpp mesh_test.cpp tiles_and_roads_test.cpp LINK wend::c wend::wend)

enable_language(C)
add_executable(meadow ${PROJECT_SOURCE_DIR}/examples/c/meadow.c)
target_link_libraries(meadow PRIVATE wend::c)
set_target_properties(meadow PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
if(NOT MSVC)
    target_compile_options(meadow PRIVATE -Wall -Wextra -pedantic-errors)
    separate_arguments(same_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")  # A sanitizer's, if the library has one.
    target_link_options(meadow PRIVATE ${same_flags})
endif()
add_test(NAME CExample.WalksRoundABoulder COMMAND meadow)
set_tests_properties(CExample.WalksRoundABoulder PROPERTIES LABELS c)
