#include "mesh/world/bare_ground.hpp"

#include "base/scratch.hpp"
#include "mesh/geometry/hull.hpp"
#include "mesh/tile/heights.hpp"
#include "mesh/world/former_ground.hpp"

namespace wend::detail {
namespace {

/// A polygon of a tile as it was baked.
struct BarePlace {
    const Tile* tile = nullptr;
    std::uint32_t polygon = 0;

    [[nodiscard]] const TileShape& shape() const { return tile->baked(); }
    [[nodiscard]] const Surface& surface() const {
        return shape().surfaces[shape().polygons[polygon].surface];
    }
    [[nodiscard]] double height(VecXZ at, const Layout& layout) const {
        return surface_height(shape(), surface(), at - tile->origin.vec(), layout);
    }
    /// Calls `visit(from, to, twin)` with each side, on the mesh's lattice.
    template <class Visit>
    void for_each_side(Visit visit) const {
        const std::span<const Corner> ring = shape().corners_of(shape().polygons[polygon]);
        const Corner* from = &ring.back();
        for (const Corner& to : ring) {
            visit(from->at.vec() + tile->origin.vec(), to.at.vec() + tile->origin.vec(), from->twin);
            from = &to;
        }
    }
};

/// The polygon that holds a point within a step of a height. Its tile is null if there is none.
BarePlace bare_place(const MeshData& mesh, VecXZ at, double height, const FormerGround* former = nullptr) {
    const Layout& layout = mesh.layout;
    const MeshTilePos coord = layout.tile_at(at);
    const Tile* const tile = former != nullptr ? former->tile_at(coord) : mesh.tiles().find(coord);
    if (tile == nullptr) return {};
    BarePlace best;
    double least = layout.step_height();
    const auto offer = [&](std::uint32_t polygon) {
        const BarePlace place{tile, polygon};
        bool holds = true;
        place.for_each_side([&](VecXZ from, VecXZ to, std::uint32_t) {
            const double depth = turn(from, to, at);
            holds = holds && (depth >= 0 || depth * depth <= touch * touch * length_squared(to - from));
        });
        const double gap = holds ? std::abs(place.height(at, layout) - height) : infinity;
        if (gap < least) best = place;
        least = std::min(least, gap);
    };
    for_each_polygon(*tile, Rect::around(at, touch),
                     [&](Place place) { offer(tile->piece(place.polygon).source); });
    if (best.tile != nullptr || !tile->uncut) return best;
    for (std::uint32_t polygon = 0; polygon < tile->baked().polygons.size(); ++polygon) offer(polygon);
    return best;
}

bool is_allowed(const MeshView& view, BarePlace place) {
    const Overlay::Flags& changes = view.mesh.overlay().flags();
    const auto changed = changes.find({place.tile->shape.coord, place.polygon});
    Surface surface = place.surface();
    if (changed != changes.end()) surface.flags ^= changed->second;
    return view.filter.mask.admits(surface);
}

template <class Test>
bool any_stamp(const MeshData& mesh, const Rect& near, Test test) {
    Scratch<4096> scratch(mesh.overlay().stamps().get_allocator().resource());
    Vector<PlacedStamp> stamps(scratch.memory());
    bool found = false;
    TileSpan::under(near, mesh.layout).for_each_listing([&](MeshTilePos coord) {
        mesh.overlay().list_over(coord, mesh.layout, stamps);
        for (const PlacedStamp placed : stamps)
            found = found || (!placed.stamp->bounds.within(near).empty() && test(*placed.stamp));
    });
    return found;
}

template <class Test>
bool any_bars_way(const MeshData& mesh, Vec3 from, Vec3 to, Test is_heeded) {
    const Rect way = bounds_of(std::array{mesh.layout.to_lattice(from), mesh.layout.to_lattice(to)});
    return any_stamp(mesh, way, [&](const Stamp& stamp) {
        return is_heeded(stamp) && bars_way(stamp, from, to, mesh.layout);
    });
}

struct BareWalk {
    double part = 0;
    double height = 0;    ///< Where it ends.
    bool locked = false;  ///< It has come through banned ground.
};

BareWalk walk_back(const MeshView& view, Vec3 exit, Vec3 position, const FormerGround* former) {
    constexpr int most_polygons = 256;
    const Layout& layout = view.layout();
    const VecXZ start = layout.to_lattice(exit);
    const VecXZ way = layout.to_lattice(position) - start;
    BareWalk walk{0, exit.y};
    BarePlace place = bare_place(view.mesh, start, exit.y, former);
    bool was_banned = false;
    for (int count = 0; count < most_polygons && place.tile != nullptr; ++count) {
        const bool is_banned = !is_allowed(view, place);
        walk.locked = walk.locked || (std::exchange(was_banned, is_banned) && !is_banned);
        double part = 1;
        std::uint32_t twin = Corner::wall;
        place.for_each_side([&](VecXZ from, VecXZ to, std::uint32_t beyond) {
            const double outward = cross(way, to - from);
            if (outward <= 0) return;
            double met = turn(from, to, start) / outward;
            // Of sides in one line, the one that the walk goes through.
            if (cross(way, from - start) > 0 || cross(way, to - start) < 0) met += 1e-6;
            if (met < part) twin = beyond;
            part = std::min(part, met);
        });
        walk.part = std::max(walk.part, part);
        const VecXZ at = start + way * walk.part;
        walk.height = place.height(at, layout);
        if (twin == Corner::wall) break;
        place = twin == Corner::seam ? bare_place(view.mesh, at + unit(way) * 0.25, walk.height, former)
                                     : BarePlace{place.tile, place.shape().corners[twin].polygon};
    }
    return walk;
}

}  // namespace

bool bars_way(const Stamp& stamp, Vec3 from, Vec3 to, const Layout& layout) {
    const VecXZ start = layout.to_lattice(from);
    const VecXZ end = layout.to_lattice(to);
    if (stamp.covers(start, from.y, -cut_rounding)) return false;
    double enters = 0;
    double leaves = 1;
    VecXZ last = stamp.ring.back();
    for (const VecXZ corner : stamp.ring) {
        const double margin = cut_rounding * length(corner - last);
        const double first = turn(last, corner, start) - margin;
        const double second = turn(last, corner, end) - margin;
        if (first < 0 && second < 0) return false;
        if (first < 0) enters = std::max(enters, first / (first - second));
        if (second < 0) leaves = std::min(leaves, first / (first - second));
        last = corner;
    }
    const double height = from.y + (to.y - from.y) * (enters + leaves) / 2;
    return enters < leaves && height >= stamp.floors.low && height <= stamp.floors.high;
}

bool is_locked_off(const MeshView& view, Vec3 from, Vec3 to) {
    const auto is_banned = [&](const Stamp& stamp) {
        return stamp.area != 0 && !view.filter.mask.admits(stamp);
    };
    return any_bars_way(view.mesh, from, to, is_banned) || walk_back(view, to, from, nullptr).locked;
}

double part_walked(const MeshView& view, Vec3 exit, Vec3 position, const FormerGround* former) {
    return walk_back(view, exit, position, former).part;
}

std::optional<Vec3> covered_ground(const MeshData& mesh, Vec3 position) {
    const VecXZ at = mesh.layout.to_lattice(position);
    const Tile* const tile = mesh.tiles().find(mesh.layout.tile_at(at));
    const BarePlace place = tile != nullptr && tile->uncut ? bare_place(mesh, at, position.y) : BarePlace{};
    if (place.tile == nullptr) return std::nullopt;
    position.y = place.height(at, mesh.layout);
    const auto covers = [&](const Stamp& stamp) { return stamp.area == 0 && stamp.covers(at, position.y); };
    return any_stamp(mesh, Rect::around(at, 0), covers) ? std::optional(position) : std::nullopt;
}

std::optional<Vec3> covered_instead(const MeshData& mesh, Vec3 position, Vec3 snapped) {
    const double drop = position.y - snapped.y;
    const bool is_over = drop >= -mesh.layout.step_height() && drop <= mesh.layout.settings.walker.height;
    if (is_over && plan(position) == plan(snapped)) return std::nullopt;
    const std::optional<Vec3> covered = covered_ground(mesh, position);
    return covered || !is_over ? covered : covered_ground(mesh, {position.x, snapped.y, position.z});
}

void list_ways_out(const MeshView& view, Vec3 position, double metres, double spacing, std::size_t most,
                   Vector<Exit>& out) {
    const Layout& layout = view.layout();
    const VecXZ at = layout.to_lattice(position);
    const Rect near = Rect::around(at, metres * layout.quanta_per_metre);
    out.clear();
    for_each_rim_spot(
        view, near, at, spacing * layout.quanta_per_metre, [](VecXZ, VecXZ) { return true; },
        [&](const Spot& spot) {
            const double walk = plan_distance(position, spot.position);
            if (walk <= metres) out.push_back({spot, walk});
        });
    thin_out(out, spacing, most, [&](const Exit& exit) {
        const auto is_shut = [&](const Stamp& stamp) {
            return stamp.area == 0 || !view.filter.mask.admits(stamp);
        };
        if (any_bars_way(view.mesh, position, exit.spot.position, is_shut)) return false;
        const BareWalk walk = walk_back(view, exit.spot.position, position, nullptr);
        return !walk.locked && (1 - walk.part) * exit.walk <= cut_rounding * layout.quantum &&
               std::abs(walk.height - position.y) <= layout.step_height();
    });
}

}  // namespace wend::detail
