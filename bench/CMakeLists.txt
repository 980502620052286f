find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
# Debian's librecast-dev has no CMake or pkg-config file.
find_path(WEND_RECAST_INCLUDE recastnavigation/Recast.h REQUIRED)
find_library(WEND_RECAST_LIBRARY Recast REQUIRED)
find_library(WEND_DETOUR_LIBRARY Detour REQUIRED)
find_library(WEND_DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

# Recast and Detour behind the interface that Wend is compared through. tests/peer uses it too.
add_library(wend_peer STATIC
    peer/detour_navigator.cpp peer/detour_walkers.cpp peer/ground_points.cpp peer/levels.cpp peer/recast_mesh.cpp
    peer/wend_navigator.cpp peer/wend_walkers.cpp)
target_include_directories(wend_peer PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(wend_peer SYSTEM PRIVATE ${WEND_RECAST_INCLUDE})
target_link_libraries(wend_peer
    PUBLIC wend_scenes
    PRIVATE wend::io fmt::fmt ${WEND_RECAST_LIBRARY} ${WEND_DETOUR_CROWD_LIBRARY} ${WEND_DETOUR_LIBRARY})
wend_compile_options(wend_peer)

# Timing, judging and printing, whatever the row. tests/peer uses it too.
add_library(wend_bench_harness STATIC over_maps.cpp query_race.cpp report.cpp timing.cpp)
target_include_directories(wend_bench_harness PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_features(wend_bench_harness PUBLIC cxx_std_20)
target_link_libraries(wend_bench_harness PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
wend_compile_options(wend_bench_harness)

add_executable(wend-bench
    main.cpp
    mesh/bake_rows.cpp mesh/contest.cpp mesh/cost_rows.cpp mesh/detour_tiles.cpp mesh/edit_history.cpp
    mesh/edited_rows.cpp mesh/exact_rows.cpp mesh/game_map_rows.cpp mesh/game_maps.cpp mesh/query_rows.cpp
    mesh/rows.cpp mesh/site.cpp mesh/size_rows.cpp mesh/stream_rows.cpp)
target_include_directories(wend-bench SYSTEM PRIVATE ${WEND_RECAST_INCLUDE})
target_link_libraries(wend-bench PRIVATE wend_bench_harness wend_peer CLI11::CLI11 fmt::fmt)
set_target_properties(wend-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
wend_compile_options(wend-bench)

add_subdirectory(formats)
add_subdirectory(graph)
add_subdirectory(grid)
add_subdirectory(iso)
add_subdirectory(crowd)
add_subdirectory(obstacles)
add_subdirectory(edits)
