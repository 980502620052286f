find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(isometric drawing.cpp isometric.cpp level.cpp)
target_link_libraries(isometric PRIVATE wend::io CLI11::CLI11 fmt::fmt)
wend_compile_options(isometric)
