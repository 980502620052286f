wend_test(motion
    SOURCES follower_test.cpp route_test.cpp smoothing_test.cpp
    LINK wend::motion)
