add_library(wend_scenes STATIC level.cpp hills.cpp forest.cpp)
target_include_directories(wend_scenes PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(wend_scenes PUBLIC wend::wend)
wend_compile_options(wend_scenes)
