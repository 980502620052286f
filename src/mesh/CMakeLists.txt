wend_module(mesh CORE USES base motion SOURCES
    corridor.cpp draw.cpp filter.cpp mesh_query.cpp nav_mesh.cpp nav_mesh_edits.cpp nav_mesh_storage.cpp
    tile_loader.cpp)

wend_folder(mesh geometry SOURCES prism.cpp snap_rounding.cpp triangulator.cpp vertices.cpp)
wend_folder(mesh tile USES geometry SOURCES
    barriers.cpp heights.cpp layout.cpp polygon_maker.cpp relief.cpp settings.cpp stitcher.cpp tile.cpp
    tile_shape.cpp vertex_numbers.cpp)
wend_folder(mesh codec USES tile SOURCES
    barrier_record.cpp coverage.cpp link_record.cpp lowness_record.cpp tile_decoder.cpp tile_encoder.cpp)
wend_folder(mesh carve USES tile SOURCES
    carving.cpp contact.cpp cutter.cpp dissection.cpp overlay.cpp parcel_joiner.cpp parcel_tree.cpp stamp.cpp)
wend_folder(mesh store USES carve SOURCES
    connectivity.cpp filter_table.cpp gap_cache.cpp group_table.cpp islands.cpp link_arcs.cpp link_index.cpp
    link_set.cpp tile_store.cpp)
wend_folder(mesh index USES store SOURCES gates.cpp path_index.cpp tile_cell.cpp tile_flood.cpp)
wend_folder(mesh landmarks USES codec store SOURCES
    distance_codec.cpp distance_flood.cpp flood_graph.cpp landmark_builder.cpp landmark_file.cpp landmarks.cpp
    open_ground.cpp)
wend_folder(mesh world USES index landmarks SOURCES
    bare_ground.cpp barrier_flood.cpp barriers_near.cpp checks.cpp flag_heritage.cpp former_ground.cpp locate.cpp
    meant_spot.cpp mesh_edit.cpp)
wend_folder(mesh file USES world SOURCES atlas.cpp atlas_writer.cpp fingerprint.cpp mesh_file.cpp)
wend_folder(mesh stream USES file SOURCES
    amendments.cpp baked_link_flags.cpp coarse_path.cpp exit_search.cpp frontier.cpp point_tree.cpp preview.cpp
    stream.cpp surveyor.cpp tile_summary.cpp world_graph.cpp)
wend_folder(mesh snapshot USES stream SOURCES baked_copy.cpp mesh_restore.cpp snapshot_reader.cpp snapshot_writer.cpp)
wend_folder(mesh query USES stream SOURCES
    random_points.cpp raycast.cpp snap.cpp surroundings.cpp wall_finder.cpp wall_shape.cpp)
wend_folder(mesh clearance USES query SOURCES fitted_links.cpp fitter.cpp gap_survey.cpp verges.cpp widener.cpp)
wend_folder(mesh search USES clearance SOURCES
    beeline.cpp destination.cpp exact_search.cpp goal_set.cpp index_search.cpp leg_search.cpp link_heuristic.cpp
    path_finder.cpp path_query.cpp portal_search.cpp premises.cpp route_writer.cpp shortfall.cpp string_puller.cpp
    waypoint.cpp wide_path.cpp)
wend_folder(mesh corridor USES search SOURCES corridor_search.cpp path_corridor.cpp steady_search.cpp wide_corridor.cpp)
wend_folder(mesh drawing USES query SOURCES partitioner.cpp)
wend_folder(mesh polygons USES file SOURCES
    face_heights.cpp facet_tree.cpp from_polygons.cpp joins.cpp landing.cpp overlaps.cpp rings.cpp shaper.cpp
    soup.cpp trimming.cpp weld.cpp)

# GCC pairs the halves of a position through the stack, and a short query would stall on each such load.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_UNITY_BUILD)
    set_source_files_properties(mesh_query.cpp query/raycast.cpp query/snap.cpp tile/heights.cpp
        world/locate.cpp
        PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
