// The `crs` member of GeoJSON 2008. RFC 7946 dropped it, but GDAL, QGIS and PostGIS write it still.
#pragma once

#include "io/json_value.hpp"
#include "io/roads/network.hpp"

namespace wend::io::detail {

/// Refuses one that it does not know, or whose unit is none of those.
CrsUnit crs_unit(const JsonValue& crs);

}  // namespace wend::io::detail
