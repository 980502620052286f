target_sources(wend_io PRIVATE export.cpp glb.cpp obj.cpp)
