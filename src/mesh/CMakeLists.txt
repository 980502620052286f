wend_module(mesh CORE USES base motion SOURCES
    chain.cpp corridor.cpp corridor_search.cpp fingerprint.cpp snap.cpp
    draw.cpp filter.cpp heights.cpp line_walk.cpp linker.cpp locate.cpp mesh_data.cpp mesh_file.cpp
    mesh_query.cpp nav_mesh.cpp path_finder.cpp path_search.cpp route_writer.cpp scatter.cpp settings.cpp
    polygon_maker.cpp surroundings.cpp tile.cpp tile_codec.cpp triangulator.cpp)
