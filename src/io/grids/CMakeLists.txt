find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

target_sources(wend_io PRIVATE
    grid_file.cpp grid_source.cpp mask_file.cpp moving_ai.cpp shape_stamp.cpp tile_geometry.cpp
    tiled_ids.cpp tiled_json.cpp tiled_layers.cpp tiled_map.cpp tiled_node.cpp tiled_objects.cpp
    tiled_tilesets.cpp tiled_xml.cpp)
target_link_libraries(wend_io PRIVATE pugixml::pugixml ZLIB::ZLIB)
if(TARGET zstd::libzstd_shared)
    target_link_libraries(wend_io PRIVATE zstd::libzstd_shared)
else()
    target_link_libraries(wend_io PRIVATE zstd::libzstd_static)
endif()
