# The manual against the product. Its code passes by compiling; stale.md shows that each check can fail.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
    ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/tests/fixtures/README.md)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(stale ${here}/stale.md)

# extract_blocks(OUTPUT LANGUAGE CONTEXT PAGE...)
function(extract_blocks output language context)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} "-DPAGES=${ARGN}" -DLANGUAGE=${language} -DCONTEXT=${context} -DOUTPUT=${output}
            -P ${here}/extract.cmake
        DEPENDS ${ARGN} extract.cmake markdown.cmake VERBATIM)
endfunction()

# docs_test(NAME [MUST_SAY PATTERN] COMMAND ...). With a pattern, it passes if the output matches.
function(docs_test name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" MUST_SAY COMMAND)
    add_test(NAME Manual.${name} COMMAND ${ARG_COMMAND})
    set_tests_properties(Manual.${name} PROPERTIES LABELS docs)
    if(ARG_MUST_SAY)
        set_tests_properties(Manual.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${ARG_MUST_SAY}")
    endif()
endfunction()

extract_blocks(blocks.cpp cpp context.hpp ${pages})
add_library(manual_code OBJECT blocks.cpp)
target_compile_features(manual_code PRIVATE cxx_std_20)
target_include_directories(manual_code PRIVATE ${here} ${PROJECT_SOURCE_DIR}/include)
set_target_properties(manual_code PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
if(WEND_C)
    enable_language(C)
    extract_blocks(blocks.c c context.h ${pages})
    target_sources(manual_code PRIVATE blocks.c)
    target_include_directories(manual_code PRIVATE ${PROJECT_SOURCE_DIR}/bindings/c/include)
    set_target_properties(manual_code PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
endif()

if(NOT MSVC)
    target_compile_options(manual_code PRIVATE -O0 -Wall -Wextra -pedantic-errors -Wno-missing-field-initializers
        -Wno-unused-variable -Wno-unused-but-set-variable $<$<BOOL:${WEND_WERROR}>:-Werror>)

    extract_blocks(stale.cpp cpp "" ${stale})
    extract_blocks(stale.c c "" ${stale})
    add_custom_target(stale_code ALL DEPENDS stale.cpp stale.c)
    docs_test(WrongCppFails MUST_SAY "stale.md:17:[0-9]+: error[^\n]*shuffle"
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include stale.cpp)
    docs_test(WrongCFails MUST_SAY "stale.md:21:[0-9]+: error[^\n]*no_such_name"
        COMMAND ${CMAKE_CXX_COMPILER} -x c -fsyntax-only stale.c)
endif()

docs_test(LinksResolve COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -P ${here}/links.cmake)
docs_test(BrokenLinksFail MUST_SAY "^[^\n]*md:11: no file for missing.md\n[^\n]*md:11: no heading[^\n]*\nCMake Error"
    COMMAND ${CMAKE_COMMAND} -DPAGES=${stale} -P ${here}/links.cmake)

if(WEND_IO AND NOT CMAKE_CROSSCOMPILING)
    set(program -DPROGRAM=$<TARGET_FILE:wend-cli>)
    docs_test(FlagsMatchTheHelp COMMAND ${CMAKE_COMMAND} ${program} "-DPAGES=${pages}"
        -DREFERENCE=${PROJECT_SOURCE_DIR}/docs/command-line.md -P ${here}/flags.cmake)
    docs_test(WrongFlagsFail
        MUST_SAY ":26: --walker is not.*:30: --sprint is not.*:30: --hz is not.*no section for bake.*--exact is not.*Error"
        COMMAND ${CMAKE_COMMAND} ${program} -DPAGES=${stale} -DREFERENCE=${stale} -P ${here}/flags.cmake)
endif()
