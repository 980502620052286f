wend_test(mesh
    SOURCES corridor_test.cpp exact_test.cpp search_test.cpp file_test.cpp link_test.cpp obstacle_test.cpp
        path_test.cpp polygons_test.cpp query_test.cpp snapshot_test.cpp stream_crowd_test.cpp stream_test.cpp
        stream_threads_test.cpp triangulator_test.cpp way_out_test.cpp following_test.cpp sliding_test.cpp
        link_flags_test.cpp
    LINK wend::wend wend_scenes)
