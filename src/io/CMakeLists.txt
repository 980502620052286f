# The system's, if it has one: a conda environment on the PATH would bring all its headers with its own.
find_package(absl QUIET NO_SYSTEM_ENVIRONMENT_PATH)
find_package(absl REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(PNG REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(ZLIB REQUIRED)

wend_module(io USES base motion graph grid iso mesh bake crowd SOURCES
    base64.cpp decimal_marks.cpp epsg.cpp files.cpp ground_file.cpp json_value.cpp mesh_file.cpp
    source_text.cpp typed_text.cpp
    levels/face_cutter.cpp levels/name_rules.cpp levels/obj_file.cpp levels/scene_file.cpp
    levels/axis_and_unit.cpp levels/shape.cpp levels/level_source.cpp
    levels/gltf_accessor.cpp levels/gltf_buffers.cpp levels/gltf_draco.cpp levels/gltf_file.cpp
    levels/gltf_nodes.cpp levels/gltf_pose.cpp levels/gltf_primitive.cpp
    levels/heightmap_file.cpp levels/png_heights.cpp levels/raw_heights.cpp)
target_link_libraries(wend_io PRIVATE
    absl::strings draco::draco meshoptimizer::meshoptimizer PNG::PNG ZLIB::ZLIB
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:utf8::cpp>)

add_subdirectory(levels/assimp)
add_subdirectory(levels/tiff)
add_subdirectory(export)
add_subdirectory(grids)
add_subdirectory(navmeshes)
add_subdirectory(picture)
add_subdirectory(roads)
