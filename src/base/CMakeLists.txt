wend_module(base CORE SOURCES
    bytes.cpp checks.cpp debug_draw.cpp hash.cpp jobs.cpp maths.cpp memory.cpp random.cpp result.cpp vec.cpp
    version.cpp)
target_link_libraries(wend_base PUBLIC Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS WEND_VERSION="${PROJECT_VERSION}")
