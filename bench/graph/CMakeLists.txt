find_package(Boost REQUIRED)

target_sources(wend-bench PRIVATE boost_graph.cpp rows.cpp)
target_link_libraries(wend-bench PRIVATE wend::io Boost::headers)
