// Conservative scan conversion: a triangle leaves a fragment in every column that it enters at all.
#include "bake/raster.hpp"

#include <tuple>

#include "base/simd.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t max_fragments = std::size_t{1} << 27U;

/// A facet narrower than this in plan, in cells, is upright.
constexpr double upright_width = 1.0 / 128;

/// The cells that an interval enters. One that lies on the line between two cells goes to the cell behind
/// its face, so that a solid's sides are in the columns of its top.
std::pair<std::int32_t, std::int32_t> cells_entered(double low, double high, double normal,
                                                    std::int32_t first, std::int32_t last) {
    const std::int32_t from = floor_within(low + cell_slack, first - 2, last + 2);
    const std::int32_t to = floor_within(high - cell_slack, first - 2, last + 2);
    if (to >= from) return {std::max(from, first), std::min(to, last)};
    const std::int32_t behind = normal > 0 ? to : from;
    return {std::max(behind, first), std::min(behind, last)};
}

/// Where a triangle's side is at each z: its x, and its y.
class Side {
public:
    Side(Vec3 from, Vec3 to)
        : from_(from), to_(to), step_((to - from) * (1 / std::max(to.z - from.z, 1e-12))) {}

    [[nodiscard]] Vec3 at(double z) const { return z >= to_.z ? to_ : from_ + step_ * (z - from_.z); }

private:
    Vec3 from_;
    Vec3 to_;
    Vec3 step_;
};

}  // namespace

/// The part of a triangle in one row: a convex ring, some of whose points may coincide.
struct Raster::Row {
    std::array<Vec3, 5> ring;

    [[nodiscard]] double least(double Vec3::* axis) const {
        return std::min({ring[0].*axis, ring[1].*axis, ring[2].*axis, ring[3].*axis, ring[4].*axis});
    }
    [[nodiscard]] double most(double Vec3::* axis) const {
        return std::max({ring[0].*axis, ring[1].*axis, ring[2].*axis, ring[3].*axis, ring[4].*axis});
    }
};

/// Heights come from the plane, which is close enough where it is not steep.
void Raster::add_gentle_row(const Facet& facet, Tag tag, std::int32_t z, std::int32_t first,
                            std::int32_t last) {
    const auto spread = static_cast<float>((std::abs(facet.rise.x) + std::abs(facet.rise.z)) / 2);
    const auto start = static_cast<float>(facet.plane_at({first + 0.5, z + 0.5}));
    const auto rise = static_cast<float>(facet.rise.x);
    std::uint32_t* head = &heads_[frame_.column({first, z})];
    Fragment* out = &fragments_[fragment_count_];
    const std::int32_t count = last - first + 1;
    for (std::int32_t i = 0; i < count; ++i) {
        const float centre = start + rise * static_cast<float>(i);
        out[i] = {std::min(std::max(centre - spread, facet.low), facet.high),
                  std::max(std::min(centre + spread, facet.high), facet.low), tag, head[i]};
        head[i] = fragment_count_ + i;
    }
    fragment_count_ += count;
}

/// Heights are exact: those of the ring's points, and of its sides where they pass between columns.
void Raster::add_steep_row(const Row& row, Tag tag, std::int32_t z, std::int32_t first, std::int32_t last) {
    const auto emit = [&](std::int32_t x, float low, float high) {
        std::uint32_t& head = heads_[frame_.column({x, z})];
        fragments_[fragment_count_] = {low, high, tag, head};
        head = fragment_count_++;
    };
    if (first == last && first != frame_.window.low.x && first != frame_.window.high.x) {
        return emit(first, static_cast<float>(row.least(&Vec3::y)), static_cast<float>(row.most(&Vec3::y)));
    }
    // Slot 0 and the last stand for everything beyond the row's ends.
    const std::int32_t slots = last - first + 3;
    lows_.assign(slots, std::numeric_limits<float>::max());
    highs_.assign(slots, std::numeric_limits<float>::lowest());
    const auto include = [&](std::int32_t slot, double y) {
        lows_[slot] = std::min(lows_[slot], static_cast<float>(y));
        highs_[slot] = std::max(highs_[slot], static_cast<float>(y));
    };
    const auto slot_of = [&](double x) { return floor_within(x - first + 1, 0, slots - 1); };
    for (std::size_t i = 0; i < row.ring.size(); ++i) {
        const Vec3& a = row.ring[i];
        const Vec3& b = row.ring[i + 1 < row.ring.size() ? i + 1 : 0];
        include(slot_of(a.x), a.y);
        if (a.x < first && a.x >= first - cell_slack) include(1, a.y);
        if (a.x >= last + 1 && a.x <= last + 1 + cell_slack) include(slots - 2, a.y);
        const auto [from, to] = std::minmax({slot_of(a.x), slot_of(b.x)});
        if (from == to) continue;
        const double grade = (b.y - a.y) / (b.x - a.x);
        for (std::int32_t slot = from; slot < to; ++slot) {
            const double y = a.y + grade * (first + slot - a.x);
            include(slot, y);
            include(slot + 1, y);
        }
    }
    for (std::int32_t slot = 1; slot < slots - 1; ++slot) {
        if (lows_[slot] <= highs_[slot]) emit(first + slot - 1, lows_[slot], highs_[slot]);
    }
}

bool Raster::make_room(const CellRange& cells) {
    const std::size_t needed = fragment_count_ + static_cast<std::size_t>(cells.high.x - cells.low.x + 3) *
                                                     (cells.high.z - cells.low.z + 1);
    overflowed_ = overflowed_ || needed > max_fragments || facets_.size() == Tag::max_facets;
    if (!overflowed_ && needed > fragments_.size()) fragments_.resize(needed + needed / 2);
    return !overflowed_;
}

void Raster::add_triangle(std::array<Vec3, 3> world, std::uint8_t area, Shell shell) {
    // The first triangle to leave a mark sets the base, so heights keep their precision at any altitude.
    if (fragment_count_ == 0) base_ = std::floor(world[0].y / 64) * 64;
    const auto local = [&](Vec3 point) {
        const VecXZ at = frame_.to_cells(plan(point));
        return Vec3{at.x, point.y - base_, at.z};
    };
    Vec3 a = local(world[0]);
    Vec3 b = local(world[1]);
    Vec3 c = local(world[2]);
    const Vec3 normal = cross(b - a, c - a);
    Rect bounds{plan(a), plan(a)};
    bounds.include(plan(b));
    bounds.include(plan(c));
    const CellRange& window = frame_.window;
    CellRange cells;
    std::tie(cells.low.x, cells.high.x) =
        cells_entered(bounds.min.x, bounds.max.x, normal.x, window.low.x, window.high.x);
    std::tie(cells.low.z, cells.high.z) =
        cells_entered(bounds.min.z, bounds.max.z, normal.z, window.low.z, window.high.z);
    if (cells.empty() || normal == Vec3{} || !make_room(cells)) return;
    used_.include(cells);

    Facet facet{.corners = {plan(a), plan(b), plan(c)},
                .low = static_cast<float>(std::min({a.y, b.y, c.y})),
                .high = static_cast<float>(std::max({a.y, b.y, c.y})),
                .shell = shell.name,
                .shell_bottom = static_cast<float>(shell.bottom - base_)};
    Tag tag{count_of(facets_) << Tag::facet_shift | area};
    const double cell = frame_.layout.settings.cell;
    const double tilt = length_squared(plan(normal));
    const double limit = frame_.layout.steepest * cell * normal.y;
    const bool within_slope = tilt <= limit * limit * (1 + 1e-4) + normal.y * normal.y * 1e-12;
    const bool gentle = within_slope || tilt <= 4 * cell * cell * normal.y * normal.y;
    const double span = std::max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z);
    if (!gentle && std::abs(normal.y) <= upright_width * span) {
        tag.word |= Tag::upright;
    } else {
        facet.rise = plan(normal) * (-1 / normal.y);
        facet.level = a.y - dot(facet.rise, plan(a));
        if (normal.y < 0) tag.word |= Tag::downward;
        if (normal.y > 0 && within_slope) tag.word |= Tag::standable;
        if (shell.name != 0) tag.word |= Tag::in_shell;
    }
    facets_.push_back(facet);

    if (b.z < a.z) std::swap(a, b);
    if (c.z < b.z) std::swap(b, c);
    if (b.z < a.z) std::swap(a, b);
    const Side whole(a, c);
    const Side lower(a, b);
    const Side upper(b, c);
    const auto bent_at = [&](double z) { return z < b.z ? lower.at(z) : upper.at(z); };
    const bool starts_inside = a.z >= cells.low.z - cell_slack;
    Row row;
    row.ring[3] = starts_inside ? a : bent_at(cells.low.z);
    row.ring[4] = starts_inside ? a : whole.at(cells.low.z);
    for (std::int32_t z = cells.low.z; z <= cells.high.z; ++z) {
        const bool ends = c.z <= z + 1 + cell_slack;
        row.ring[0] = row.ring[4];
        row.ring[1] = row.ring[3];
        row.ring[3] = ends ? c : bent_at(z + 1);
        row.ring[4] = ends ? c : whole.at(z + 1);
        row.ring[2] = b.z >= row.ring[1].z && b.z <= row.ring[3].z ? b : row.ring[1];
        const auto [first, last] =
            cells_entered(row.least(&Vec3::x), row.most(&Vec3::x), normal.x, cells.low.x, cells.high.x);
        if (first > last) continue;
        if (gentle) {
            add_gentle_row(facet, tag, z, first, last);
        } else {
            add_steep_row(row, tag, z, first, last);
        }
    }
}

void Raster::add_faces(const TriangleSet& set, const Source& source) {
    for (std::uint32_t face = source.first; face < source.first + source.count; ++face) {
        const IndexTriple& corners = set.faces[face];
        Shell shell;
        if (!set.shells.empty() && set.shells[face] != none) {
            shell = {(std::uint64_t{source.index} << 32U) + set.shells[face] + 1,
                     set.shell_bottoms[set.shells[face]]};
        }
        add_triangle({set.vertices[corners[0]], set.vertices[corners[1]], set.vertices[corners[2]]},
                     set.areas[face], shell);
    }
}

void Raster::add_grid(const HeightGrid& grid) {
    const double cell = frame_.layout.settings.cell;
    const auto in_squares = [&](Point at) {
        const VecXZ offset = frame_.corner + at.vec() * cell - plan(grid.origin);
        return VecXZ{offset.x / grid.spacing.x, offset.z / grid.spacing.z};
    };
    const CellRange squares = CellRange{{0, 0}, {grid.columns - 2, grid.rows - 2}}.under(
        {in_squares(frame_.window.low), in_squares(frame_.window.high + Point{1, 1})});
    const auto sample = [&](std::int32_t column, std::int32_t row) {
        return grid.origin + Vec3{column * grid.spacing.x,
                                  grid.heights[std::size_t{1} * row * grid.columns + column],
                                  row * grid.spacing.z};
    };
    for (std::int32_t row = squares.low.z; row <= squares.high.z && !overflowed_; ++row) {
        for (std::int32_t column = squares.low.x; column <= squares.high.x; ++column) {
            const std::uint8_t area = grid.areas.empty()
                                          ? grid.area
                                          : grid.areas[std::size_t{1} * row * (grid.columns - 1) + column];
            const std::array<Vec3, 4> round{sample(column, row), sample(column, row + 1),
                                            sample(column + 1, row + 1), sample(column + 1, row)};
            if (std::isnan(round[0].y + round[1].y + round[2].y + round[3].y)) continue;
            add_triangle({round[0], round[1], round[2]}, area, {});
            add_triangle({round[0], round[2], round[3]}, area, {});
        }
    }
}

void Raster::clear() {
    for (std::int32_t z = used_.low.z; z <= used_.high.z; ++z) {
        std::fill_n(&heads_[frame_.column({used_.low.x, z})], used_.high.x - used_.low.x + 1, none);
    }
    used_ = {};
    facets_.clear();
    fragment_count_ = 0;
    overflowed_ = false;
}

Result<> Raster::fill(const GroundData& ground, std::span<const Source> sources) {
    clear();
    for (const Source& source : sources) {
        if (source.kind == Source::Kind::triangles) add_faces(ground.sets[source.index], source);
        if (source.kind == Source::Kind::grid) add_grid(ground.grids[source.index]);
    }
    if (!overflowed_) return {};
    return Error(ErrorCode::over_limit, "the tile at (", frame_.corner.x, ", ", frame_.corner.z,
                 ") has over ", Tag::max_facets, " triangles, or over ", max_fragments,
                 " cells of them; use smaller tiles, or check the scale");
}

}  // namespace wend::detail
