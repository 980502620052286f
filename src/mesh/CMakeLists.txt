wend_module(mesh CORE SOURCES filter.cpp settings.cpp USES base motion)
