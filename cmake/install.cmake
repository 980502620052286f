# The core and wend::io are exported apart, so that finding the core needs no other package.
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wend)

get_property(core_targets GLOBAL PROPERTY WEND_CORE_TARGETS)
install(TARGETS ${core_targets} wend_wend EXPORT wend-core)
install(EXPORT wend-core NAMESPACE wend:: DESTINATION ${config_folder})
install(DIRECTORY include/wend TYPE INCLUDE PATTERN io EXCLUDE PATTERN io.hpp EXCLUDE)
install(FILES LICENSE TYPE DOC)

if(WEND_IO)
    install(TARGETS wend_io EXPORT wend-io)
    install(EXPORT wend-io NAMESPACE wend:: DESTINATION ${config_folder})
    install(DIRECTORY include/wend/io DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wend)
    install(FILES include/wend/io.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wend)
endif()

# All that an install needs, without the tests.
add_custom_target(wend-installable)
foreach(target IN ITEMS ${core_targets} wend_io wend_c wend-cli)
    if(TARGET ${target})
        add_dependencies(wend-installable ${target})
    endif()
endforeach()

write_basic_package_version_file(wend-config-version.cmake COMPATIBILITY AnyNewerVersion)
set(io_dependencies absl draco meshoptimizer PNG pugixml ZLIB zstd)
if(WEND_ASSIMP)
    list(APPEND io_dependencies assimp)
endif()
if(WEND_TIFF)
    list(APPEND io_dependencies TIFF)
endif()
configure_file(cmake/wend-config.cmake.in package/wend-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/wend-config.cmake ${PROJECT_BINARY_DIR}/wend-config-version.cmake
    DESTINATION ${config_folder})

include(${CMAKE_CURRENT_LIST_DIR}/pkg-config.cmake)
if(PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/packages.cmake)
endif()
