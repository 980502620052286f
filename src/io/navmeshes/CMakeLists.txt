target_sources(wend_io PRIVATE detour_file.cpp detour_mesh.cpp polygon_mesh.cpp text_mesh.cpp)
