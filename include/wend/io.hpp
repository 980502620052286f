#pragma once

#include <wend/io/export.hpp>
#include <wend/io/files.hpp>
#include <wend/io/graph_file.hpp>
#include <wend/io/grid_file.hpp>
#include <wend/io/ground_file.hpp>
#include <wend/io/mesh_import.hpp>
#include <wend/io/picture.hpp>
#include <wend/wend.hpp>
