wend_module(motion CORE USES base SOURCES
    corners.cpp damping.cpp follower.cpp path_status.cpp route.cpp spring.cpp)

wend_folder(motion cells SOURCES block.cpp block_search.cpp table_solver.cpp)
