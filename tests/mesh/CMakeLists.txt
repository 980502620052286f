wend_test(mesh LINK wend::wend wend_scenes SOURCES
    carve/obstacle_test.cpp carve/parcels_test.cpp corridor/corridor_test.cpp file/file_test.cpp geometry/triangulator_test.cpp
    clearance/generated_test.cpp clearance/sizes_test.cpp drawing/draw_test.cpp
    index/path_index_test.cpp index/path_quality_test.cpp landmarks/landmarks_test.cpp polygons/overlaps_test.cpp polygons/polygons_test.cpp
    query/query_test.cpp query/sliding_test.cpp
    search/exact_test.cpp search/following_test.cpp search/path_test.cpp search/search_test.cpp
    search/sliced_edits_test.cpp snapshot_test.cpp store/islands_test.cpp
    store/link_flags_test.cpp store/link_test.cpp stream/exit_search_test.cpp
    stream/as_whole_test.cpp stream/stream_crowd_test.cpp stream/stream_test.cpp stream/stream_threads_test.cpp
    tile/polygon_maker_test.cpp world/meant_spot_test.cpp world/mesh_edit_test.cpp world/walled_off_test.cpp
    carve/hanging_test.cpp file/sizes_test.cpp codec/tile_codec_test.cpp tile/stitcher_test.cpp
    tile/tile_search_test.cpp)
