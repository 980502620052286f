wend_module(bake CORE USES base mesh SOURCES
    bake.cpp diagnosis.cpp discard.cpp excerpts.cpp explain.cpp given_links.cpp ground.cpp job_batch.cpp
    low_ground.cpp merge.cpp rebaker.cpp rebaker_snapshot.cpp tile_baker.cpp tile_job.cpp)

wend_folder(bake input SOURCES binning.cpp ground_index.cpp)
wend_folder(bake solids USES input SOURCES
    clumps.cpp enclosure.cpp face_grid.cpp patches.cpp seams.cpp sheets.cpp shells.cpp terrain.cpp)
wend_folder(bake edit USES solids SOURCES ground_codec.cpp ground_journal.cpp heightmaps.cpp pieces.cpp)
wend_folder(bake facets USES input SOURCES box_grid.cpp facets.cpp)
wend_folder(bake voxel USES facets SOURCES burial.cpp floor_finder.cpp floor_neighbors.cpp floors.cpp raster.cpp)
wend_folder(bake steps USES voxel SOURCES open_edges.cpp open_ground.cpp section.cpp specks.cpp steps.cpp)
wend_folder(bake erode USES steps SOURCES brush.cpp erosion.cpp knees.cpp volumes.cpp)
wend_folder(bake contour USES voxel SOURCES
    contours.cpp height_fit.cpp loop_walker.cpp polygons.cpp regions.cpp simplifier.cpp straighten.cpp
    zones.cpp)
wend_folder(bake survey USES input SOURCES doorways.cpp probes.cpp units.cpp up_axis.cpp)
wend_folder(bake jumps USES voxel SOURCES footing.cpp leap_room.cpp leaps.cpp ledges.cpp)
wend_folder(bake walls USES facets SOURCES barrier_finder.cpp barrier_order.cpp)
