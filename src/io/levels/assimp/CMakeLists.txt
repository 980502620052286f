find_package(assimp QUIET)
option(WEND_ASSIMP "Read FBX, PLY and STL (needs assimp)" ${assimp_FOUND})

if(WEND_ASSIMP)
    find_package(assimp REQUIRED)
    target_sources(wend_io PRIVATE
        assimp_shapes.cpp fbx_binary.cpp fbx_file.cpp fbx_outline.cpp fbx_properties.cpp fbx_records.cpp
        fbx_text.cpp ply_file.cpp stl_file.cpp)
    target_link_libraries(wend_io PRIVATE assimp::assimp)
else()
    target_sources(wend_io PRIVATE without_assimp.cpp)
endif()
