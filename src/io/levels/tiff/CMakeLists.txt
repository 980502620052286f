# Before 4.5, libtiff's messages can be caught only for the whole process.
find_package(TIFF 4.5 QUIET)
option(WEND_TIFF "Read TIFF heightmaps (needs libtiff 4.5)" ${TIFF_FOUND})

if(WEND_TIFF)
    find_package(TIFF 4.5 REQUIRED)
    find_package(pugixml REQUIRED)
    target_sources(wend_io PRIVATE geotiff.cpp tiff_band.cpp tiff_heights.cpp tiff_image.cpp)
    target_link_libraries(wend_io PRIVATE TIFF::TIFF pugixml::pugixml)
else()
    target_sources(wend_io PRIVATE without_libtiff.cpp)
endif()
