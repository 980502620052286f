#include "bake/diagnosis.hpp"

#include "bake/given_links.hpp"
#include "bake/survey/survey.hpp"
#include "mesh/world/mesh_data.hpp"

namespace wend::detail {
namespace {

constexpr double ordinary_door = 0.9;

/// Square metres of the triangles, by which way they face.
struct Facing {
    double all = 0;
    double up = 0;       ///< Within the slope limit.
    double blocked = 0;  ///< The part of that which has area 0.
    double down = 0;
    double plus_z = 0;
    double minus_z = 0;
    double along_x = 0;

    /// In an upright level, walls face every way about equally; a z-up one has its floors among them.
    [[nodiscard]] bool suggests_z_up() const {
        return plus_z > 2 * up && plus_z > 0.9 * minus_z && plus_z + minus_z > 1.5 * along_x;
    }
    [[nodiscard]] bool suggests_reversed_winding() const { return down > 4 * up; }
};

Facing measure_facing(const GroundData& ground, const Layout& layout) {
    Facing facing;
    const double level = maths::cos(radians(layout.settings.walker.slope));
    for (const TriangleSet& set : ground.sets) {
        for (std::size_t face = 0; face < set.faces.size(); ++face) {
            const Vec3 a = set.vertices[set.faces[face][0]];
            const Vec3 normal =
                cross(set.vertices[set.faces[face][1]] - a, set.vertices[set.faces[face][2]] - a) * 0.5;
            const double area = length(normal);
            const auto when = [&](double component) { return component >= level * area ? area : 0; };
            facing.all += area;
            facing.up += when(normal.y);
            facing.blocked += set.areas[face] == 0 ? when(normal.y) : 0;
            facing.down += when(-normal.y);
            facing.plus_z += when(normal.z);
            facing.minus_z += when(-normal.z);
            facing.along_x += when(std::abs(normal.x));
        }
    }
    return facing;
}

Vec3 size_of(const GroundData& ground) { return ground.bounds.max - ground.bounds.min; }

constexpr std::string_view z_up_advice =
    "most of the ground faces +z, so the level may be z-up (try --up z, or Transform::z_up)";
constexpr std::string_view winding_advice =
    "most of the ground faces down, so its triangles may be wound clockwise seen from above (reverse them)";

template <class... Parts>
Error no_ground(const Parts&... cause) {
    return Error(ErrorCode::no_ground, "no walkable ground: ", cause...);
}

template <class... Parts>
void warn(BakeObserver& observer, const Parts&... parts) {
    observer.warning(Error(ErrorCode::bad_data, parts...).message());
}

}  // namespace

Error nothing_walkable(const GroundData& ground, const Layout& layout) {
    if (ground.bounds.empty()) return no_ground("there are no triangles or heights");
    const Walker& walker = layout.settings.walker;
    const Vec3 size = size_of(ground);
    const Facing facing = measure_facing(ground, layout);
    if (ground.grids.empty()) {
        if (facing.all == 0) return no_ground("every triangle has zero area");
        if (facing.suggests_reversed_winding()) return no_ground(winding_advice);
        if (facing.suggests_z_up()) return no_ground(z_up_advice);
        if (facing.up == 0)
            return no_ground("all of it is steeper than the slope limit of ", walker.slope, " degrees");
        if (facing.blocked == facing.up) return no_ground("all of it is labelled area 0, which blocks");
    }
    if (std::min(size.x, size.z) < 10 * walker.radius + 1) {
        return no_ground("the level is only ", size.x, " by ", size.z,
                         " m, too small to leave a walker of radius ", walker.radius, " m an island of ",
                         layout.settings.min_island, " square metres; its units may not be metres ",
                         "(try --scale), or else lower --min-island");
    }
    return no_ground("all of it is blocked, steeper than ", walker.slope, " degrees, under ", walker.height,
                     " m of headroom, within ", walker.radius, " m of a wall, or in islands under ",
                     layout.settings.min_island, " square metres; check the scale",
                     ground.grids.empty() ? " and the up axis" : " of heights and the spacing");
}

void warn_of_size(const GroundData& ground, BakeObserver& observer) {
    if (ground.is_excerpt || !ground.grids.empty()) return;
    if (const auto unit = other_unit(parts_of(ground), false))
        warn(observer, "the level seems to be in ", unit->name, " (try --scale ", unit->metres, ")");
}

void warn_of_doors(const NavMesh& mesh, BakeObserver& observer) {
    const double radius = mesh.settings().walker.radius;
    if (narrowest_door(mesh) <= ordinary_door || 2 * radius >= ordinary_door - 0.02) return;
    MeshSettings finer = mesh.settings();
    for (int hundredths = 50; hundredths > 1; --hundredths) {
        finer.cell = hundredths / 100.0;
        const Layout layout(finer);
        if (Frame(layout).narrowest_door() <= ordinary_door) break;
    }
    warn(observer, "the narrowest door that is sure to be open is ",
         std::ceil(narrowest_door(mesh) * 100) / 100, " m; a cell of ", finer.cell,
         " m would open an ordinary one of ", ordinary_door, " m");
}

void warn_of_loose_end(const Link& link, int end, std::string_view outcome, BakeObserver& observer) {
    warn(observer, "link ", link.id, " has no ground within ", link.reach, " m of its ",
         end == 0 ? "start, " : "end, ", end == 0 ? link.from : link.to, ", so ", outcome,
         "; move it, or raise its reach");
}

void warn_of_links(const MeshData& mesh, const CellRange& range, BakeObserver& observer) {
    for (const AnchoredLink* entry : mesh.links().in_order()) {
        const Link& link = entry->link;
        for (int end = 0; end < 2 && link.id < Link::first_generated_id; ++end) {
            const CellRange near = tiles_in_reach(end == 0 ? link.from : link.to, link, mesh.layout);
            if (entry->ends[end].place.tile == nullptr && range.holds(near.low) && range.holds(near.high))
                warn_of_loose_end(link, end, "no path takes it", observer);
        }
    }
}

void warn_of_merged(const MeshData& mesh, BakeObserver& observer) {
    if (mesh.tiles().size() == 0)
        warn(observer,
             "every part is empty; check their ranges of tiles, or bake the level whole to be told why");
    warn_of_links(mesh, every_tile, observer);
}

void warn_of_result(const GroundData& ground, const NavMesh& mesh, BakeObserver& observer) {
    const Vec3 size = size_of(ground);
    const double covered = mesh.walkable_area() / (size.x * size.z);
    if (ground.sets.empty() && covered < 0.05) {
        warn(observer, "only ", std::round(covered * 1000) / 10, "% of the heightmap is walkable; it is ",
             size.x, " m wide and ", size.y, " m high, so check its spacing and the scale of its heights");
    }
    if (!ground.grids.empty() || (covered > 0.5 && size.y < size.z)) return;
    const Facing facing = measure_facing(ground, Layout(mesh.settings()));
    if (facing.suggests_reversed_winding()) warn(observer, winding_advice);
    if (lies_on_its_side(parts_of(ground), false, ground.memory)) warn(observer, z_up_advice);
}

}  // namespace wend::detail
