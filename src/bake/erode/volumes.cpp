#include "bake/erode/volumes.hpp"

namespace wend::detail {
namespace {

/// The floors that a volume affects, in metres above `base`. A solid also bars those that it hangs over.
Levels levels_of(const Volume& volume, const Frame& frame, double base) {
    return {static_cast<float>(volume.y_min - base) - (volume.area == 0 ? frame.height : height_slack),
            static_cast<float>(volume.y_max - base) + height_slack};
}

/// The least and greatest x inside the volume at a z, all in metres. They are out of order if there is none.
std::pair<double, double> span_at(std::span<const VecXZ> points, double radius, double z) {
    std::pair<double, double> span{infinity, -infinity};
    if (points.size() == 1) {
        const double squared = radius * radius - (z - points[0].z) * (z - points[0].z);
        return squared < 0 ? span
                           : std::pair{points[0].x - std::sqrt(squared), points[0].x + std::sqrt(squared)};
    }
    VecXZ a = points.back();
    for (const VecXZ b : points) {
        if ((a.z <= z) != (b.z <= z)) {
            const double x = a.x + (b.x - a.x) * (z - a.z) / (b.z - a.z);
            span = {std::min(span.first, x), std::max(span.second, x)};
        }
        a = b;
    }
    return span;
}

/// Calls `visit` with each affected floor whose cell has its centre in the volume.
template <class Visit>
void for_each_floor_inside(std::span<const VecXZ> points, const Volume& volume, Levels levels,
                           const Frame& frame, const CellRange& cells, const Floors& floors, Visit visit) {
    const CellRange under =
        cells.under({frame.to_cells(volume.bounds.min), frame.to_cells(volume.bounds.max)});
    for (std::int32_t z = under.low.z; z <= under.high.z; ++z) {
        const auto [low, high] =
            span_at(points, volume.radius, frame.corner.z + (z + 0.5) * frame.layout.settings.cell);
        const CellRange row = under.under(
            {frame.to_cells({low, 0}) + VecXZ{0.5, 0}, frame.to_cells({high, 0}) - VecXZ{0.5, 0}});
        for (std::int32_t x = row.low.x; x <= row.high.x; ++x) {
            floors.for_each(frame.column({x, z}), [&](std::uint32_t floor) {
                if (levels.holds(floors.y[floor])) visit(floor);
            });
        }
    }
}

void stroke_outline(std::span<const VecXZ> points, const Volume& volume, Levels levels, const Frame& frame,
                    Brush& brush) {
    const double radius = volume.radius * frame.cells_per_metre + frame.clearance;
    const Rect near = frame.columns.extent().grown(radius);
    for (std::size_t i = 0; i < points.size(); ++i) {
        VecXZ a = frame.to_cells(points[i]);
        VecXZ b = frame.to_cells(points[(i + 1) % points.size()]);
        if (clip_segment(a, b, near)) brush.stroke(a, b, radius, levels);
    }
}

}  // namespace

void apply_volumes(const GroundData& ground, std::span<const Source> sources, const Frame& frame, double base,
                   Brush& brush, Floors& floors) {
    for (const Source& source : sources) {
        if (source.kind != Source::Kind::volume) continue;
        const Volume& volume = ground.volumes[source.index];
        const std::span<const VecXZ> points = volume.points;
        const Levels levels = levels_of(volume, frame, base);
        for_each_floor_inside(points, volume, levels, frame, brush.cells(), floors, [&](std::uint32_t floor) {
            if (volume.area == 0) {
                floors.keep_pixels(floor, 0);
            } else {
                floors.area[floor] = volume.area;
            }
        });
        if (volume.area == 0) stroke_outline(points, volume, levels, frame, brush);
    }
}

bool is_in_solid_volume(const GroundData& ground, const Frame& frame, Vec3 position) {
    return std::ranges::any_of(ground.volumes, [&](const Volume& volume) {
        if (volume.removed || volume.area != 0 || !levels_of(volume, frame, position.y).holds(0))
            return false;
        const auto [low, high] = span_at(volume.points, volume.radius, position.z);
        return position.x >= low && position.x <= high;
    });
}

}  // namespace wend::detail
