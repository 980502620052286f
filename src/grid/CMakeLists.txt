wend_module(grid CORE USES base motion SOURCES
    batch_queue.cpp cells.cpp clearance.cpp components.cpp estimate.cpp fan_boards.cpp flow_field.cpp
    flow_sweep.cpp grid_data.cpp grid_query.cpp hub_labels.cpp hub_query.cpp jump_boards.cpp jump_search.cpp
    neighborhood.cpp paged_search.cpp prepared_search.cpp shortcuts.cpp step_search.cpp subgoals.cpp
    terrain.cpp tile_finder.cpp tile_grid.cpp tile_pages.cpp tile_route.cpp tile_store.cpp tiles.cpp)
