#pragma once

#include <wend/bake/bake.hpp>
#include <wend/bake/explain.hpp>
#include <wend/bake/ground.hpp>
#include <wend/bake/rebaker.hpp>
#include <wend/bake/world.hpp>
#include <wend/mesh.hpp>
