wend_module(crowd CORE USES base motion mesh SOURCES
    agent_grid.cpp arrival.cpp bypass.cpp crossing.cpp crowd.cpp crowd_data.cpp displacement.cpp edit_notes.cpp
    findings.cpp footing.cpp guidance.cpp mending.cpp mesh_changes.cpp orders.cpp planner.cpp snapshot.cpp
    speed_limits.cpp steering.cpp step.cpp)
