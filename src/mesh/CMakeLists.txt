wend_module(mesh CORE USES base motion SOURCES
    atlas.cpp atlas_writer.cpp beeline.cpp chain.cpp corridor.cpp corridor_search.cpp coverage.cpp cutter.cpp
    dissection.cpp distance_codec.cpp distance_flood.cpp draw.cpp exact_search.cpp filter.cpp fingerprint.cpp
    frontier.cpp heights.cpp landmark_builder.cpp landmark_file.cpp landmarks.cpp layout.cpp line_walk.cpp
    link_index.cpp link_record.cpp link_set.cpp linker.cpp locate.cpp mesh_data.cpp mesh_edits.cpp
    mesh_file.cpp mesh_query.cpp mesh_snapshot.cpp mesh_storage.cpp nav_mesh.cpp open_ground.cpp overlay.cpp
    path_finder.cpp path_query.cpp path_search.cpp polygon_maker.cpp prism.cpp relief.cpp route_writer.cpp
    scatter.cpp settings.cpp shortcut_bounds.cpp snap.cpp snap_rounding.cpp stamp.cpp stream.cpp
    string_puller.cpp surroundings.cpp targets.cpp tile.cpp tile_decoder.cpp tile_encoder.cpp tile_loader.cpp
    tile_shape.cpp triangulator.cpp vertex_numbers.cpp vertices.cpp way_out.cpp waypoint.cpp world_graph.cpp
    polygons/face_heights.cpp polygons/from_polygons.cpp polygons/joins.cpp polygons/landing.cpp
    polygons/rings.cpp polygons/shaper.cpp polygons/soup.cpp polygons/weld.cpp)

# GCC pairs the halves of a position through the stack, and a short query would stall on each such load.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_UNITY_BUILD)
    set_source_files_properties(heights.cpp line_walk.cpp mesh_query.cpp snap.cpp
        PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
