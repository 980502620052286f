target_sources(wend_io PRIVATE
    animated_png.cpp camera.cpp compose.cpp compose_grid.cpp field_arrows.cpp film.cpp font.cpp layers.cpp
    margins.cpp palette.cpp picture.cpp png_canvas.cpp polyline.cpp regions.cpp surface.cpp svg_canvas.cpp
    tile_camera.cpp tile_shades.cpp tile_sheet.cpp)
