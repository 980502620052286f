# Flags for everything that Wend compiles. Contraction is off so that results match across machines.
function(wend_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise $<$<BOOL:${WEND_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            -Wno-missing-field-initializers -fno-fast-math -ffp-contract=off -fno-math-errno
            $<$<BOOL:${WEND_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
        target_compile_options(${target} PRIVATE -Wno-restrict)  # GCC 12 misfires on "text" + std::string.
    endif()
    target_compile_definitions(${target} PRIVATE $<$<BOOL:${WEND_PORTABLE}>:WEND_PORTABLE>)
endfunction()

# wend_module(NAME [CORE] SOURCES ... [USES module...]) defines wend::NAME.
# CORE turns exceptions off. RTTI stays on so that games built with it can derive from Wend's interfaces.
function(wend_module name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "CORE" "" "SOURCES;USES")
    set(target wend_${name})
    add_library(${target} STATIC ${ARG_SOURCES})
    add_library(wend::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    list(TRANSFORM ARG_USES PREPEND wend::)
    target_link_libraries(${target} PUBLIC ${ARG_USES})
    wend_compile_options(${target})
    if(ARG_CORE)
        set_property(GLOBAL APPEND PROPERTY WEND_CORE_TARGETS ${target})
    endif()
    if(ARG_CORE AND NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-exceptions -fno-semantic-interposition)
    endif()
endfunction()
