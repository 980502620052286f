# wend.wasm is the whole core, with no JavaScript of Emscripten's; src/module.ts loads it.
add_executable(wend_js
    native/frame.cpp native/bake.cpp native/crowd.cpp native/graph.cpp native/grid.cpp native/iso.cpp
    native/mesh.cpp native/mesh_query.cpp native/motion.cpp)
target_link_libraries(wend_js PRIVATE wend::wend)
wend_compile_options(wend_js)
set_target_properties(wend_js PROPERTIES OUTPUT_NAME wend SUFFIX .wasm)
target_compile_options(wend_js PRIVATE -fno-exceptions -Os)
target_link_options(wend_js PRIVATE
    --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_HEAP=4MB
    -sSTACK_SIZE=1MB)
