find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

wend_test(io
    SOURCES gltf_builder.cpp gltf_compression_test.cpp gltf_test.cpp heightmap_test.cpp level_files.cpp
        mesh_file_test.cpp obj_test.cpp public_levels_test.cpp scene_test.cpp
    LINK wend::io wend_scenes draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PNG::PNG)

add_subdirectory(grids)
add_subdirectory(roads)
