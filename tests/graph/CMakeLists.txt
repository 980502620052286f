wend_test(graph
    SOURCES build_test.cpp edge_search_test.cpp hierarchy_test.cpp nearest_test.cpp search_test.cpp
    LINK wend::graph wend_scenes)
