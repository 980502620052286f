wend_test(motion
    SOURCES cells/block_search_test.cpp follower_test.cpp route_test.cpp smoothing_test.cpp
    LINK wend::motion)
