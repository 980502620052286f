#pragma once

#include <wend/base/vec.hpp>
#include <wend/mesh/filter.hpp>

#include <cmath>
#include <cstdint>
#include <optional>

namespace wend {

/// An off-mesh link (off-mesh connection): a ladder, jump, door or teleporter between two points.
struct Link {
    /// Ids from here up belong to links that a bake generated.
    static constexpr std::uint64_t first_generated_id = std::uint64_t{1} << 63;
    static constexpr double max_reach = 16;

    Vec3 from{};
    Vec3 to{};
    std::uint64_t id = 0;  ///< The game's own, below `first_generated_id`. Routes and crowds give it back.
    bool two_way = true;
    /// The metres of walking that it is worth, times its area's cost. By default, its length.
    std::optional<double> cost{};
    int area = 1;      ///< A filter that bans it does not take the link.
    double reach = 1;  ///< Metres, across and up or down, within which each end is snapped to the mesh.
    /// Filters test these as they do a polygon's. A link with no value here is not tested.
    std::optional<PolygonFlags> flags{};
    /// Metres: the largest body that may use it. By default any may that has room near both ends.
    double max_radius = HUGE_VAL;
    double max_height = HUGE_VAL;

    friend bool operator==(const Link&, const Link&) = default;
};

struct LinkStatus {
    Link link;
    bool baked = false;     ///< It belongs to the tile that holds its `from`, and comes and goes with it.
    bool open = true;       ///< As `set_link_open` left it.
    bool attached = false;  ///< Both ends have ground in reach.
    std::optional<PolygonFlags> flags{};  ///< The link's own, or as `set_link_flags` left them.
};

}  // namespace wend
