target_sources(wend_io PRIVATE
    arc_evidence.cpp crs.cpp dimacs.cpp geo_projection.cpp geojson.cpp graph_file.cpp junctions.cpp
    line_tags.cpp road_tags.cpp)
