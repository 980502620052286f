target_sources(wend-bench PRIVATE
    density.cpp detour_player.cpp detour_units.cpp frames.cpp replay.cpp rows.cpp scaling.cpp wend_player.cpp)
target_link_libraries(wend-bench PRIVATE ${WEND_DETOUR_CROWD_LIBRARY})
