wend_module(bake CORE USES base mesh SOURCES
    bake.cpp binning.cpp brush.cpp burial.cpp diagnosis.cpp discard.cpp erosion.cpp explain.cpp floor_finder.cpp
    floors.cpp footing.cpp ledge_tracer.cpp strokes.cpp
    given_links.cpp ground.cpp height_fit.cpp leaps.cpp ledges.cpp links.cpp merge.cpp outlines.cpp pieces.cpp
    polygons.cpp raster.cpp regions.cpp shells.cpp simplifier.cpp straighten.cpp tile_baker.cpp volumes.cpp)
