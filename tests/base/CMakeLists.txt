wend_test(base SOURCES base_test.cpp maths_test.cpp LINK wend::base)

# Passes by compiling.
add_library(engine_headers OBJECT engine_headers.cpp)
target_link_libraries(engine_headers PRIVATE wend::base)
if(NOT MSVC)
    target_compile_options(engine_headers PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Werror -ffast-math -fno-exceptions -fno-rtti)
endif()

# The C library's transcendental functions differ between platforms, and a plain sin() would call one.
if(CMAKE_NM AND NOT MSVC)
    get_property(core_files GLOBAL PROPERTY WEND_CORE_TARGETS)
    list(TRANSFORM core_files REPLACE ".+" "$<TARGET_FILE:\\0>")
    add_test(NAME Core.CallsNoInexactMaths COMMAND ${CMAKE_NM} -u ${core_files})
    set_tests_properties(Core.CallsNoInexactMaths PROPERTIES LABELS base
        FAIL_REGULAR_EXPRESSION " U _?(a?sinh?|a?cosh?|a?tanh?|sincos|atan2|exp2?|log|log2|log10|pow|hypot|cbrt)f?\n")
endif()

# The modules share one private namespace, where two types of one name would link and then corrupt each other.
# This passes by compiling all their headers together.
file(GLOB_RECURSE private_headers RELATIVE ${PROJECT_SOURCE_DIR}/src CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.hpp)
list(FILTER private_headers EXCLUDE REGEX "^io/")
list(TRANSFORM private_headers REPLACE ".+" "#include \"\\0\"\n")
list(JOIN private_headers "" every_header)
file(CONFIGURE OUTPUT every_header.cpp CONTENT "${every_header}")
add_library(every_header OBJECT ${CMAKE_CURRENT_BINARY_DIR}/every_header.cpp)
target_include_directories(every_header PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(every_header PRIVATE wend::base)
set_target_properties(every_header PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
