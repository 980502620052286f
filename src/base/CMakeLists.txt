wend_module(base CORE SOURCES
    bytes.cpp debug_draw.cpp hash.cpp jobs.cpp maths.cpp memory.cpp random.cpp result.cpp vec.cpp)
target_link_libraries(wend_base PUBLIC Threads::Threads)
