target_sources(wend-cli PRIVATE graph_map.cpp)
