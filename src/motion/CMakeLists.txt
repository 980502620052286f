wend_module(motion CORE USES base SOURCES
    hierarchy.cpp hierarchy_contraction.cpp hierarchy_query.cpp hierarchy_trails.cpp path_status.cpp route.cpp)
