find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

target_sources(wend_io PRIVATE
    export/export.cpp export/glb.cpp export/obj.cpp
    picture/camera.cpp picture/compose.cpp picture/font.cpp picture/margins.cpp picture/palette.cpp
    picture/picture.cpp picture/png_canvas.cpp picture/polyline.cpp picture/regions.cpp
    picture/surface.cpp picture/svg_canvas.cpp
    picture/compose_grid.cpp picture/field_arrows.cpp picture/layers.cpp picture/tile_camera.cpp
    picture/animated_png.cpp picture/film.cpp picture/tile_shades.cpp picture/tile_sheet.cpp)
target_link_libraries(wend_io PRIVATE PNG::PNG ZLIB::ZLIB)
