target_sources(wend-cli PRIVATE graph_info.cpp graph_map.cpp graph_options.cpp graph_points.cpp)
