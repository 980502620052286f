#include "io/epsg.hpp"

#include <algorithm>
#include <span>

#include "io/epsg_codes.hpp"

namespace wend::io::detail {
namespace {

bool is_in_runs(std::span<const std::uint16_t> bounds, std::int64_t code) {
    return (std::ranges::upper_bound(bounds, code) - bounds.begin()) % 2 == 1;
}

}  // namespace

std::optional<CrsUnit> unit_of_code(std::int64_t code) {
    for (const std::int64_t mercator : {3857, 3785, 3395, 3832, 3349, 54004, 102100, 102113, 900913}) {
        if (code == mercator) return CrsUnit::mercator;
    }
    if (is_in_runs(epsg_degrees, code)) return CrsUnit::degrees;
    if (is_in_runs(epsg_feet, code)) return CrsUnit::feet;
    if (code > last_epsg_code || is_in_runs(epsg_unreadable, code)) return std::nullopt;
    return CrsUnit::metres;
}

}  // namespace wend::io::detail
