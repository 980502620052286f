#include "bake/walls/panels.hpp"

namespace wend::detail {
namespace {

/// A triangle narrower than this in plan, in cells, is upright.
constexpr double panel_width = 1.0 / 128;

/// Joins it to the last if they are the two halves of a quad.
void add_panel(const Panel& panel, Vector<Panel>& out) {
    if (panel.from == panel.to) return;
    if (!out.empty() && out.back().from == panel.from && out.back().to == panel.to) {
        Panel& last = out.back();
        const auto rests_on = [](const Panel& upper, const Panel& lower) {
            return upper.low_from == lower.high_from && upper.low_to == lower.high_to;
        };
        if (rests_on(panel, last) || rests_on(last, panel)) {
            last.low_from = std::min(last.low_from, panel.low_from);
            last.low_to = std::min(last.low_to, panel.low_to);
            last.high_from = std::max(last.high_from, panel.high_from);
            last.high_to = std::max(last.high_to, panel.high_to);
            return;
        }
    }
    out.push_back(panel);
}

/// One panel on each side of its middle corner. `along` has the triangle's front on its left.
void add_upright(std::array<Vec3, 3> corners, VecXZ along, bool solid, Vector<Panel>& out) {
    const auto order = [&](std::size_t i, std::size_t j) {
        if (dot(plan(corners[j] - corners[i]), along) < 0) std::swap(corners[i], corners[j]);
    };
    order(0, 1);
    order(1, 2);
    order(0, 1);
    const auto& [a, b, c] = corners;
    const double part = dot(plan(b - a), along) / dot(plan(c - a), along);
    const double opposite = part >= 1 ? c.y : a.y + (c.y - a.y) * part;
    const auto low = static_cast<float>(std::min(b.y, opposite));
    const auto high = static_cast<float>(std::max(b.y, opposite));
    const auto first = static_cast<float>(a.y);
    const auto last = static_cast<float>(c.y);
    add_panel({plan(a), plan(b), first, low, first, high, solid}, out);
    add_panel({plan(b), plan(c), low, last, high, last, solid}, out);
}

}  // namespace

void list_panels(const GroundData& ground, std::span<const Source> sources, const Frame& frame, double base,
                 Vector<Panel>& out) {
    out.clear();
    const double width = panel_width * frame.layout.settings.cell;
    const auto local = [&](const Vec3& point) {
        const VecXZ at = frame.to_cells(plan(point));
        return Vec3{at.x, point.y - base, at.z};
    };
    for (const Source& source : sources) {
        if (source.kind != Source::Kind::triangles) continue;
        const TriangleSet& set = ground.sets[source.index];
        for (std::uint32_t face = source.first; face < source.first + source.count; ++face) {
            const Vec3& a = set.vertices[set.faces[face][0]];
            const Vec3& b = set.vertices[set.faces[face][1]];
            const Vec3& c = set.vertices[set.faces[face][2]];
            const double flat = cross(plan(b - a), plan(c - a));
            if (flat * flat > width * width * (length_squared(plan(b - a)) + length_squared(plan(c - a))))
                continue;
            const VecXZ front = plan(cross(b - a, c - a));
            if (length_squared(front) <= 4 * flat * flat) continue;
            add_upright({local(a), local(b), local(c)}, left_of(front) * -1, set.shell_of(face) != none, out);
        }
    }
}

}  // namespace wend::detail
