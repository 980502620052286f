wend_test(grid SOURCES against_dijkstra_test.cpp oracle.cpp LINK wend::grid)
