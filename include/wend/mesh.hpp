#pragma once

#include <wend/mesh/corridor.hpp>
#include <wend/mesh/filter.hpp>
#include <wend/mesh/link.hpp>
#include <wend/mesh/mesh_query.hpp>
#include <wend/mesh/nav_mesh.hpp>
#include <wend/mesh/polygons.hpp>
#include <wend/mesh/settings.hpp>
#include <wend/mesh/streaming.hpp>
#include <wend/mesh/volumes.hpp>
#include <wend/motion.hpp>
