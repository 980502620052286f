wend_module(bake CORE USES base mesh SOURCES
    bake.cpp diagnosis.cpp discard.cpp explain.cpp given_links.cpp merge.cpp pieces.cpp tile_baker.cpp)

wend_folder(bake input SOURCES binning.cpp ground.cpp shells.cpp)
wend_folder(bake voxel USES input SOURCES burial.cpp floor_finder.cpp floor_neighbors.cpp floors.cpp raster.cpp)
wend_folder(bake erode USES voxel SOURCES brush.cpp erosion.cpp ledge_tracer.cpp strokes.cpp volumes.cpp)
wend_folder(bake contour USES voxel SOURCES
    contours.cpp height_fit.cpp polygons.cpp regions.cpp simplifier.cpp straighten.cpp)
wend_folder(bake jumps USES voxel SOURCES footing.cpp leaps.cpp ledges.cpp)
wend_folder(bake walls USES input SOURCES barrier_finder.cpp panels.cpp)
