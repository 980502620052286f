find_package(PNG REQUIRED)

target_sources(wend_io PRIVATE
    export/export.cpp export/glb.cpp export/obj.cpp
    picture/camera.cpp picture/compose.cpp picture/font.cpp picture/margins.cpp picture/palette.cpp
    picture/picture.cpp picture/png_canvas.cpp picture/polyline.cpp picture/regions.cpp
    picture/surface.cpp picture/svg_canvas.cpp)
target_link_libraries(wend_io PRIVATE PNG::PNG)
