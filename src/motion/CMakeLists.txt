wend_module(motion CORE USES base SOURCES
    corners.cpp damping.cpp follower.cpp path_status.cpp route.cpp spring.cpp)
