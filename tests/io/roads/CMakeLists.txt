target_sources(io_tests PRIVATE graph_files_test.cpp geojson_roads_test.cpp)
