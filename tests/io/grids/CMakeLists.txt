find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

target_sources(io_tests PRIVATE
    ldtk_test.cpp plain_grids_test.cpp public_grids_test.cpp tiled_drawing_test.cpp tiled_ground_test.cpp
    tiled_marks_test.cpp tiled_objects_test.cpp tiled_placing_test.cpp tiled_test.cpp)
target_link_libraries(io_tests PRIVATE
    ZLIB::ZLIB $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
