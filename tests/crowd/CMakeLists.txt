wend_test(crowd
    SOURCES arrival_test.cpp calls_test.cpp changes_test.cpp displacement_test.cpp links_test.cpp
        maze_sizes_test.cpp mending_test.cpp planning_test.cpp scenes_test.cpp sizes_test.cpp
        snapshot_test.cpp walking_test.cpp
    LINK wend::wend wend_scenes)
