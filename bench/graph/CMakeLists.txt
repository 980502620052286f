target_sources(wend-bench PRIVATE rows.cpp)
