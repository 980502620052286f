# One .pc file for each of wend::wend, wend::c and wend::io. They still work when the install is moved.
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pc_folder} OUTPUT_VARIABLE pc_includes)

function(wend_pkg_config name description libraries requires)
    file(CONFIGURE OUTPUT ${name}.pc @ONLY CONTENT [[
includedir=${pcfiledir}/@pc_includes@
libdir=${pcfiledir}/..

Name: @name@
Description: @PROJECT_DESCRIPTION@: @description@
Version: @PROJECT_VERSION@
Requires: @requires@
Cflags: -I${includedir}
Libs: -L${libdir} @libraries@
]])
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(core_libraries ${core_targets})
list(REVERSE core_libraries)  # A static library comes before those that it uses.
list(JOIN core_libraries " -l" core_libraries)
wend_pkg_config(wend "the C++20 core" "-l${core_libraries} -pthread" "")
if(WEND_C)
    wend_pkg_config(wend-c "the C API" -lwend "")
endif()
if(WEND_IO)
    set(io_requires "wend = ${PROJECT_VERSION}, absl_strings, draco, libpng, libzstd, pugixml, zlib")
    if(WEND_ASSIMP)
        string(APPEND io_requires ", assimp")
    endif()
    if(WEND_TIFF)
        string(APPEND io_requires ", libtiff-4")
    endif()
    wend_pkg_config(wend-io "file formats and pictures" "-lwend_io -lmeshoptimizer" "${io_requires}")
endif()
