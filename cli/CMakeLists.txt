find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8cpp REQUIRED)

# A library, so that it can be fuzzed.
add_library(wend_cli_tables STATIC headings.cpp queries.cpp records.cpp table.cpp text.cpp totals.cpp)
target_include_directories(wend_cli_tables PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wend_cli_tables PUBLIC wend::io fmt::fmt)
wend_compile_options(wend_cli_tables)

add_executable(wend-cli
    main.cpp arguments.cpp level_options.cpp bake.cpp baking.cpp export.cpp info.cpp merge.cpp path.cpp rebake.cpp
    map.cpp mesh_map.cpp mesh_info.cpp mesh_point.cpp example_path.cpp
    json.cpp option_values.cpp options.cpp output.cpp printable.cpp)
target_link_libraries(wend-cli PRIVATE wend_cli_tables CLI11::CLI11 nlohmann_json::nlohmann_json utf8::cpp)
set_target_properties(wend-cli PROPERTIES OUTPUT_NAME wend RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
wend_compile_options(wend-cli)
install(TARGETS wend-cli)

add_subdirectory(crowd)
add_subdirectory(graph)
add_subdirectory(grid)
