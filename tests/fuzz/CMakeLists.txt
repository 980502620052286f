find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

add_library(wend_fuzz_targets STATIC
    target.cpp mesh_use.cpp seed_meshes.cpp bake_target.cpp snapshot_target.cpp wend_target.cpp
    input_files.cpp graph_target.cpp grid_target.cpp import_target.cpp level_targets.cpp table_target.cpp)
target_include_directories(wend_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(wend_fuzz_targets
    PUBLIC wend::io PRIVATE wend_cli_tables wend_gltf_builder wend_scenes PNG::PNG ZLIB::ZLIB)
wend_compile_options(wend_fuzz_targets)

wend_test(fuzz SOURCES seeds_test.cpp LINK wend_fuzz_targets)

# Without WEND_FUZZ it is only compiled, since linking it needs Clang's libFuzzer.
add_library(wend_fuzz_main OBJECT main.cpp)
target_link_libraries(wend_fuzz_main PUBLIC wend_fuzz_targets)
wend_compile_options(wend_fuzz_main)

if(WEND_FUZZ)
    # Coverage of the targets' own code would only reward inputs for nothing.
    foreach(target wend_fuzz_targets wend_fuzz_main wend_gltf_builder wend_scenes)
        target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
    endforeach()
    add_executable(wend-fuzz)
    target_link_libraries(wend-fuzz PRIVATE wend_fuzz_main -fsanitize=fuzzer)
    set_target_properties(wend-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
