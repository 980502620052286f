wend_test(grid
    SOURCES against_dijkstra_test.cpp following_test.cpp history_test.cpp oracle.cpp search_test.cpp
        sight_test.cpp tile_grid_test.cpp
    LINK wend::grid)
