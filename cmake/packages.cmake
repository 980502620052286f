# `cpack --config build/CPackConfig.cmake` makes a .tar.gz of the install, and on Debian or Ubuntu a .deb.
set(CPACK_PACKAGE_VENDOR "The Wend authors")
set(CPACK_PACKAGE_CONTACT "The Wend authors" CACHE STRING "The maintainer that a .deb names")
set(CPACK_PACKAGE_DESCRIPTION
    "Navmeshes, tile grids, waypoint graphs and crowds: the libraries, their headers and the wend command.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME wend-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)

find_program(WEND_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WEND_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(WEND_IO)  # What a program needs to link wend::io.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
        "libdraco-dev, libmeshoptimizer-dev, libpng-dev, libpugixml-dev, libzstd-dev, zlib1g-dev")
endif()
include(CPack)
