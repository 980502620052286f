target_sources(io_tests PRIVATE
    axis_and_unit_test.cpp exported_test.cpp gltf_compression_test.cpp gltf_test.cpp heightmap_test.cpp
    obj_test.cpp optional_formats_test.cpp public_heights_test.cpp public_levels_test.cpp public_sizes_test.cpp
    raw_heights_test.cpp scene_test.cpp)
if(WEND_ASSIMP)
    target_sources(io_tests PRIVATE assimp/fbx_test.cpp assimp/ply_stl_test.cpp)
endif()
if(WEND_TIFF)
    target_sources(io_tests PRIVATE tiff/tiff_test.cpp)
endif()
