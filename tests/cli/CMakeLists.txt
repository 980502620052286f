find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)

# The commands are run through a POSIX shell.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    wend_test(cli
        SOURCES workspace.cpp commands_test.cpp export_test.cpp links_test.cpp picture_test.cpp queries_test.cpp
            polygons_test.cpp failed_write_test.cpp flags_test.cpp rebake_test.cpp saving_test.cpp sizes_test.cpp
            terminal_test.cpp
        LINK wend::io wend_scenes fmt::fmt nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml
            TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader)
    target_compile_definitions(cli_tests PRIVATE
        WEND_PROGRAM="$<TARGET_FILE:wend-cli>" FIRST_PATH_PROGRAM="$<TARGET_FILE:first_path>"
        WEND_VERSION="${PROJECT_VERSION}")
    add_dependencies(cli_tests wend-cli first_path)

    add_subdirectory(crowd)
    add_subdirectory(graph)
    add_subdirectory(grid)
    add_subdirectory(iso)
    add_subdirectory(levels)
endif()
