wend_module(io SOURCES files.cpp mesh_file.cpp USES base motion mesh bake)
include(pictures.cmake OPTIONAL)
