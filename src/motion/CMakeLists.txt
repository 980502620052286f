wend_module(motion CORE USES base SOURCES
    damping.cpp follower.cpp path_status.cpp route.cpp spring.cpp
    hierarchy.cpp hierarchy_contraction.cpp hierarchy_query.cpp hierarchy_trails.cpp)
