// The azimuthal equidistant projection, which holds across the poles and the date line.
#include <wend/base/maths.hpp>

#include "base/geometry.hpp"
#include "io/roads/network.hpp"

namespace wend::io {
namespace {

using wend::detail::cross;
using wend::detail::dot;
using wend::detail::length;

/// The directions of a place's own axes.
struct Horizon {
    explicit Horizon(LonLat place)
        : up(detail::on_unit_sphere(place)),
          east(detail::on_unit_sphere({place.lon + 90, 0})),
          south(cross(east, up)) {}

    Vec3 up;
    Vec3 east;
    Vec3 south;
};

}  // namespace

bool detail::is_on_globe(LonLat place) {
    return place.lon >= -180 && place.lon <= 360 && std::abs(place.lat) <= 90;
}

Vec3 detail::on_unit_sphere(LonLat place) {
    const double lon = radians(place.lon);
    const double lat = radians(place.lat);
    const double ring = maths::cos(lat);
    return {ring * maths::cos(lon), ring * maths::sin(lon), maths::sin(lat)};
}

LonLat detail::lon_lat_of(Vec3 direction) {
    const double ring = length(VecXZ{direction.x, direction.y});
    return {degrees(maths::atan2(direction.y, direction.x)), degrees(maths::atan2(direction.z, ring))};
}

double detail::great_circle_metres(Vec3 direction, Vec3 other) {
    return GeoProjection::earth_radius * maths::atan2(length(cross(direction, other)), dot(direction, other));
}

Vec3 GeoProjection::to_position(LonLat place) const {
    const Horizon horizon(center);
    const Vec3 direction = detail::on_unit_sphere(place);
    const VecXZ bearing = wend::detail::unit({dot(direction, horizon.east), dot(direction, horizon.south)});
    return Vec3{bearing.x, 0, bearing.z} * detail::great_circle_metres(horizon.up, direction);
}

LonLat GeoProjection::to_lon_lat(Vec3 position) const {
    const Horizon horizon(center);
    const VecXZ flat = wend::detail::plan(position);
    const VecXZ bearing = wend::detail::unit(flat);
    const double angle = length(flat) / earth_radius;
    const Vec3 outwards = horizon.east * bearing.x + horizon.south * bearing.z;
    return detail::lon_lat_of(horizon.up * maths::cos(angle) + outwards * maths::sin(angle));
}

}  // namespace wend::io
