// Turns an obstacle into the convex ring that is cut.
#include "mesh/carve/stamp.hpp"

#include <bit>
#include <utility>

#include "base/hash.hpp"
#include "mesh/geometry/hull.hpp"
#include "mesh/geometry/prism.hpp"

namespace wend::detail {
namespace {

/// Quanta by which putting a ring on the lattice can move it inward: once at its corners, once where it
/// bends.
constexpr double rounding_margin = 1.5;

/// A shape as a few points, each with a disc round it. All in metres.
struct Prism {
    Vector<VecXZ> points;
    double radius;
    HeightRange heights;
    int area;
};

Result<Prism> prism_of(const Cylinder& cylinder, Memory* memory) {
    if (auto checked = check_cylinder(cylinder); !checked) return checked.error();
    return Prism{{{plan(cylinder.base)}, memory},
                 cylinder.radius,
                 {cylinder.base.y, cylinder.base.y + cylinder.height},
                 cylinder.area};
}

Result<Prism> prism_of(const Block& block, Memory* memory) {
    if (auto checked = check_block(block); !checked) return checked.error();
    const VecXZ heading{maths::cos(block.angle), -maths::sin(block.angle)};
    const VecXZ along = heading * (block.size.x / 2);
    const VecXZ across = left_of(heading) * (block.size.z / 2);
    const VecXZ centre = plan(block.base);
    return Prism{
        {{centre + along + across, centre + along - across, centre - along - across, centre - along + across},
         memory},
        0,
        {block.base.y, block.base.y + block.size.y},
        block.area};
}

Result<Prism> prism_of(const Footprint& footprint, Memory* memory) {
    if (const Result<int> checked = check_footprint(footprint); !checked) return checked.error();
    return Prism{{footprint.points.begin(), footprint.points.end(), memory},
                 0,
                 {footprint.y_min, footprint.y_max},
                 footprint.area};
}

/// Appends corners whose sides touch a circle's arc, which turns left from an outward direction. None
/// stands more than `slack` outside it.
void append_arc(VecXZ centre, double radius, VecXZ from, double angle, double slack, Vector<VecXZ>& out) {
    constexpr int finest = 256;
    int count = std::max(ceil_to_int(angle / (tau / 4) - 1e-9), 1);
    while (count < finest && radius > (radius + slack) * maths::cos(angle / count / 2))
        count += 1 + count / 8;
    const double reach = radius / maths::cos(angle / count / 2);
    for (int i = 0; i < count; ++i) {
        const double turned = angle * (i + 0.5) / count;
        out.push_back(centre + (from * maths::cos(turned) + left_of(from) * maths::sin(turned)) * reach);
    }
}

}  // namespace

void Stamp::seal() {
    const auto add = [&](double value) { hash = mix(hash + 1 + std::bit_cast<std::uint64_t>(value)); };
    hash = area;
    add(floors.low);
    add(floors.high);
    for (const VecXZ point : ring) {
        bounds.include(point);
        add(point.x);
        add(point.z);
    }
}

bool Stamp::covers(VecXZ at, double height, double margin) const {
    if (height < floors.low || height > floors.high || bounds.grown(margin).nearest(at) != at) return false;
    VecXZ from = ring.back();
    return std::ranges::all_of(ring, [&](VecXZ to) {
        const VecXZ start = std::exchange(from, to);
        return turn(start, to, at) >= -margin * length(to - start);
    });
}

Result<Stamp> stamp_of(const Obstacle& obstacle, const Layout& layout, Memory* memory) {
    Result<Prism> prism = std::visit([&](const auto& shape) { return prism_of(shape, memory); }, obstacle);
    if (!prism) return prism.error();
    const bool solid = prism->area == 0;
    const Walker& walker = layout.settings.walker;
    // Stored heights stray from the ground that the obstacle was put on.
    const double error = layout.settings.height_error + layout.settings.cell_height;
    Stamp stamp{Vector<VecXZ>(memory),
                {prism->heights.low - (solid ? walker.height : error), prism->heights.high + error},
                static_cast<std::uint8_t>(prism->area)};
    for (VecXZ& point : prism->points) point = layout.to_lattice({point.x, 0, point.z});
    Vector<VecXZ> core(memory);
    append_hull(prism->points, core);
    const double radius = (prism->radius + (solid ? walker.radius : 0)) * layout.quanta_per_metre +
                          (solid ? rounding_margin : 0);
    const double slack = layout.cell_quanta / 4;
    if (core.size() < 3) {
        for (const VecXZ point : prism->points) append_arc(point, radius, {1, 0}, tau, slack, stamp.ring);
        core.swap(stamp.ring);
        stamp.ring.clear();
        append_hull(core, stamp.ring);
        stamp.seal();
        return stamp;
    }
    for (std::size_t i = 0; i < core.size(); ++i) {
        const VecXZ in = unit(core[i] - core[(i + core.size() - 1) % core.size()]);
        const VecXZ out = unit(core[(i + 1) % core.size()] - core[i]);
        append_arc(core[i], radius, left_of(in) * -1, std::abs(maths::atan2(cross(in, out), dot(in, out))),
                   slack, stamp.ring);
    }
    stamp.seal();
    return stamp;
}

}  // namespace wend::detail
