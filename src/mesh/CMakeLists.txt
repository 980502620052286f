wend_module(mesh CORE USES base motion SOURCES
    atlas.cpp atlas_writer.cpp chain.cpp corridor.cpp corridor_search.cpp cutter.cpp dissection.cpp draw.cpp
    filter.cpp fingerprint.cpp frontier.cpp heights.cpp line_walk.cpp link_record.cpp link_set.cpp
    linker.cpp locate.cpp mesh_data.cpp mesh_edits.cpp mesh_file.cpp mesh_query.cpp mesh_snapshot.cpp
    mesh_storage.cpp nav_mesh.cpp overlay.cpp path_finder.cpp path_search.cpp polygon_maker.cpp prism.cpp
    route_writer.cpp scatter.cpp settings.cpp shortcut_bounds.cpp snap.cpp snap_rounding.cpp stamp.cpp
    stream.cpp surroundings.cpp tile.cpp tile_codec.cpp tile_loader.cpp triangulator.cpp way_out.cpp
    world_graph.cpp)
