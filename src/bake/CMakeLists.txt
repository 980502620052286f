wend_module(bake CORE SOURCES ground.cpp shells.cpp USES base mesh)
