target_sources(wend-cli PRIVATE flow.cpp grid_info.cpp grid_level.cpp grid_map.cpp grid_options.cpp)
