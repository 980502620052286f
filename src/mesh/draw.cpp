// Cuts polygons along their surface's heights, so that what is drawn lies on the ground.
#include <wend/mesh/nav_mesh.hpp>

#include <bit>

#include "base/access.hpp"
#include "base/clip.hpp"
#include "mesh/drawing/partitioner.hpp"
#include "mesh/query/snap.hpp"

namespace wend {

using namespace detail;

namespace {

class Drawer {
public:
    Drawer(const MeshData& mesh, DebugDraw& out)
        : mesh_(mesh),
          out_(out),
          outline_(&mesh.memory),
          block_(&mesh.memory),
          piece_(&mesh.memory),
          spare_(&mesh.memory) {}

    void ground(Place place) {
        place.outline(outline_);
        part(place, outline_, Feature::ground, is_plane(place));
    }

    void ground(Place place, const Partitioner& parts) {
        const bool plane = is_plane(place);
        for (std::size_t i = 0; i < parts.roomy().size(); ++i)
            part(place, parts.roomy()[i], Feature::ground, plane);
        for (std::size_t i = 0; i < parts.cramped().size(); ++i)
            part(place, parts.cramped()[i], Feature::cramped, plane);
    }

    void lines() {
        mesh_.for_each_kept_polygon([&](Place place) { edges(place); });
        for (const AnchoredLink* entry : mesh_.links().in_order()) link(*entry);
    }

private:
    /// A convex part of a polygon.
    void part(Place place, std::span<const VecXZ> outline, Feature feature, bool plane) {
        if (plane) {
            piece_.assign(outline.begin(), outline.end());
            fan(place, feature);
            return;
        }
        if (place.tile->surface_of(place.polygon).has_relief()) {
            facets(place, outline, feature);
            return;
        }
        for_each_block(place, bounds_of(outline), [&](const Rect& block, int parts) {
            block_.assign(outline.begin(), outline.end());
            clip_polygon(block_, block, spare_);
            if (block_.size() < 3) return;
            for_each_part(block, parts, [&](const Rect& square) {
                piece_ = block_;
                clip_polygon(piece_, square, spare_);
                fan(place, feature);
            });
        });
    }

    void edges(Place place) {
        const bool level = is_plane(place);
        for (const Edge& edge : place.edges()) {
            // The neighbour draws the portals that run the other way.
            if (edge.area != 0 && edge.from > (&edge + 1)->from) continue;
            const Ink ink{edge.area == 0 ? Feature::wall : Feature::portal, place.face().area};
            const double step = level ? infinity : spacing_near(place, edge);
            const auto pieces = static_cast<int>(length(edge.end() - edge.start()) / step) + 1;
            Vec3 from = mesh_.position(place, edge.start());
            for (int i = 1; i <= pieces; ++i) {
                const Vec3 to = mesh_.position(place, lerp(edge.start(), edge.end(), 1.0 * i / pieces));
                out_.line(std::exchange(from, to), to, ink);
            }
        }
    }

    void link(const AnchoredLink& entry) {
        if (!entry.open || !entry.attached()) return;
        const Vec3 from = mesh_.position(entry.ends[0].place, entry.ends[0].at);
        const Vec3 to = mesh_.position(entry.ends[1].place, entry.ends[1].at);
        const Ink ink{Feature::link, static_cast<std::uint8_t>(entry.link.area)};
        out_.line(from, to, ink);
        arrowhead(from, to, ink);
        if (entry.link.two_way) arrowhead(to, from, ink);
    }

    void arrowhead(Vec3 from, Vec3 tip, Ink ink) {
        const double size = length(tip - from);
        if (size == 0) return;
        const double barb = std::min(size * 0.3, std::max(0.6, size * 0.03));
        const Vec3 back = tip + (from - tip) * (barb / size);
        const VecXZ side =
            (plan(tip) == plan(from) ? VecXZ{1, 0} : left_of(unit(plan(tip - from)))) * (barb / 2);
        out_.line(back + Vec3{side.x, 0, side.z}, tip, ink);
        out_.line(tip, back - Vec3{side.x, 0, side.z}, ink);
    }

    static std::span<const ReliefFacet> facets_under(Place place) {
        const Surface& surface = place.tile->surface_of(place.polygon);
        if (!surface.has_relief()) return {};
        return place.tile->shape.facets_of(place.tile->shape.reliefs[surface.first_patch]);
    }

    void facets(Place place, std::span<const VecXZ> outline, Feature feature) {
        for (const ReliefFacet& facet : facets_under(place)) {
            piece_.assign(outline.begin(), outline.end());
            for (std::size_t i = 0; i < 3; ++i) {
                const VecXZ from = facet.at[i].vec();
                const VecXZ side = facet.at[(i + 1) % 3].vec() - from;
                clip_polygon(piece_, [&](VecXZ point) { return cross(side, point - from); }, spare_);
            }
            fan(place, feature);
        }
    }

    [[nodiscard]] bool is_plane(Place place) const {
        if (facets_under(place).size() == 1) return true;
        const HeightRange range = place.heights(place.face().bounds(), mesh_.layout);
        return range.low == range.high;
    }

    /// Calls `visit` with each block under the polygon and how many parts a side its heights need.
    template <class Visit>
    static void for_each_block(Place place, const Rect& rect, Visit visit) {
        const Surface& surface = place.tile->surface_of(place.polygon);
        const VecXZ origin = place.tile->origin.vec();
        const VecXZ low = (rect.min - origin) * (1.0 / block_quanta);
        const VecXZ high = (rect.max - origin) * (1.0 / block_quanta);
        for (std::int32_t z = floor_to_int(low.z); z <= floor_to_int(high.z); ++z) {
            for (std::int32_t x = floor_to_int(low.x); x <= floor_to_int(high.x); ++x) {
                const VecXZ corner = Point{x, z}.vec() * block_quanta;
                const HeightPatch& patch = patch_at(place.tile->shape, surface, block_near(surface, corner));
                const auto parts = [](PatchAxis axis) {
                    return axis.nodes <= 2
                               ? 1U
                               : std::bit_ceil((axis.nodes - 1U) * (block_cells - 1) / (axis.cells - 1U));
                };
                visit(Rect{origin + corner, origin + corner + VecXZ{block_quanta, block_quanta}},
                      static_cast<int>(std::max(parts(patch.x), parts(patch.z))));
            }
        }
    }

    template <class Visit>
    static void for_each_part(const Rect& block, int parts, Visit visit) {
        const double size = 1.0 * block_quanta / parts;
        for (std::int32_t part = 0; part < parts * parts; ++part) {
            const VecXZ corner = block.min + Point{part % parts, part / parts}.vec() * size;
            visit(Rect{corner, corner + VecXZ{size, size}});
        }
    }

    /// Quanta between the heights along an edge, where they are closest.
    [[nodiscard]] double spacing_near(Place place, const Edge& edge) const {
        if (const std::size_t facets = facets_under(place).size(); facets > 0)
            return std::max(length(edge.end() - edge.start()) / static_cast<double>(2 * facets),
                            mesh_.layout.cell_quanta);
        Rect rect;
        rect.include(edge.start());
        rect.include(edge.end());
        int most = 1;
        for_each_block(place, rect, [&](const Rect&, int parts) { most = std::max(most, parts); });
        return 1.0 * block_quanta / most;
    }

    void fan(Place place, Feature feature) {
        for (std::size_t i = 2; i < piece_.size(); ++i) {
            if (cross(piece_[i - 1] - piece_[0], piece_[i] - piece_[0]) < 1e-3) continue;
            out_.triangle(mesh_.position(place, piece_[0]), mesh_.position(place, piece_[i - 1]),
                          mesh_.position(place, piece_[i]), {feature, place.face().area});
        }
    }

    const MeshData& mesh_;
    DebugDraw& out_;
    Vector<VecXZ> outline_;
    Vector<VecXZ> block_;
    Vector<VecXZ> piece_;
    Vector<VecXZ> spare_;
};

}  // namespace

void draw(const NavMesh& mesh, DebugDraw& out) {
    const MeshData& data = Access::data(mesh);
    Drawer drawer(data, out);
    data.for_each_kept_polygon([&](Place place) { drawer.ground(place); });
    drawer.lines();
}

Result<> draw(const NavMesh& mesh, DebugDraw& out, double radius, double height) {
    const MeshData& data = Access::data(mesh);
    if (auto checked = check_size(data.layout, radius, height); !checked) return checked;
    Drawer drawer(data, out);
    Partitioner parts(view_for(data, {.radius = radius, .height = height}), &data.memory);
    data.for_each_kept_polygon([&](Place place) {
        parts.divide(place);
        drawer.ground(place, parts);
    });
    drawer.lines();
    return {};
}

}  // namespace wend
