target_sources(wend_io PRIVATE dimacs.cpp geo_projection.cpp geojson.cpp graph_file.cpp)
