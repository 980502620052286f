wend_module(iso CORE USES base motion grid SOURCES
    camera.cpp depth_order.cpp depth_sorter.cpp footprint.cpp height_field.cpp order_repair.cpp picking.cpp
    plan_order.cpp projection.cpp radix_sort.cpp rect.cpp screen_tree.cpp sweep_order.cpp)
