find_library(WEND_TILE_CACHE_LIBRARY DetourTileCache REQUIRED)

target_sources(wend-bench PRIVATE rows.cpp tile_cache.cpp)
target_include_directories(wend-bench SYSTEM PRIVATE ${WEND_RECAST_INCLUDE})
target_link_libraries(wend-bench PRIVATE ${WEND_TILE_CACHE_LIBRARY} ${WEND_RECAST_LIBRARY} ${WEND_DETOUR_LIBRARY})
