target_sources(wend-cli PRIVATE agents_file.cpp crowd.cpp recorder.cpp)
