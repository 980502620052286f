wend_test(mesh
    SOURCES corridor_test.cpp file_test.cpp link_test.cpp obstacle_test.cpp path_test.cpp query_test.cpp
        stream_test.cpp stream_threads_test.cpp triangulator_test.cpp way_out_test.cpp
    LINK wend::wend wend_scenes)

# The least that ThreadSanitizer must build to see the threaded tests of streaming and grids.
add_executable(threaded_tests EXCLUDE_FROM_ALL stream_threads_test.cpp ../grid/oracle.cpp ../grid/search_test.cpp)
target_include_directories(threaded_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR})
target_sources(threaded_tests PRIVATE ${PROJECT_SOURCE_DIR}/scenes/level.cpp)
target_link_libraries(threaded_tests PRIVATE wend::bake wend::grid GTest::gtest_main rapidcheck)
wend_compile_options(threaded_tests)
