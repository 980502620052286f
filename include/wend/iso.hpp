#pragma once

#include <wend/grid.hpp>
#include <wend/iso/camera.hpp>
#include <wend/iso/depth_sorter.hpp>
#include <wend/iso/footprint.hpp>
#include <wend/iso/height_field.hpp>
#include <wend/iso/picking.hpp>
#include <wend/iso/projection.hpp>
#include <wend/iso/rect.hpp>
