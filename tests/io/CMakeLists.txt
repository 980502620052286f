find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

# The fuzz targets make their seeds with these too.
add_library(wend_gltf_builder STATIC gltf_builder.cpp gltf_packing.cpp)
target_include_directories(wend_gltf_builder PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(wend_gltf_builder
    PUBLIC wend::io GTest::gtest draco::draco meshoptimizer::meshoptimizer PRIVATE nlohmann_json::nlohmann_json)
wend_compile_options(wend_gltf_builder)

wend_test(io
    SOURCES gltf_compression_test.cpp gltf_test.cpp heightmap_test.cpp level_files.cpp
        mesh_file_test.cpp obj_test.cpp public_levels_test.cpp public_scenarios_test.cpp scene_test.cpp navmesh_test.cpp
    LINK wend::io wend_scenes wend_gltf_builder nlohmann_json::nlohmann_json PNG::PNG)

target_sources(io_tests PRIVATE references_test.cpp saved_text_test.cpp)
if(UNIX)
    target_sources(io_tests PRIVATE limits_test.cpp)
endif()

add_subdirectory(grids)
add_subdirectory(roads)
