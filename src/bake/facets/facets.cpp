#include "bake/facets/facets.hpp"

#include <numeric>

namespace wend::detail {
namespace {

/// A steep triangle that is narrower than this in plan, in cells, is upright.
constexpr float upright_width = 1.0F / 128;

bool coincide_in_plan(const Local& a, const Local& b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.z - b.z)) <= upright_width;
}

}  // namespace

/// The two triangles of a quad become one panel, as do the bands of a wall.
inline void Facets::add_panel(const Panel& panel) {
    if (!panels_.empty() && panels_.back().solid == panel.solid &&
        coincide_in_plan(panels_.back().from, panel.from) && coincide_in_plan(panels_.back().to, panel.to)) {
        Panel& last = panels_.back();
        if ((last.top_from == panel.from.y && last.top_to == panel.to.y) ||
            (last.from.y == panel.top_from && last.to.y == panel.top_to)) {
            last.from.y = std::min(last.from.y, panel.from.y);
            last.to.y = std::min(last.to.y, panel.to.y);
            last.top_from = std::max(last.top_from, panel.top_from);
            last.top_to = std::max(last.top_to, panel.top_to);
            return;
        }
    }
    panels_.push_back(panel);
}

/// Cuts it at its middle corner.
inline void Facets::add_upright(const std::array<Local, 3>& corners, Float4 normal, bool solid) {
    const bool along_x = std::abs(normal[2]) > std::abs(normal[0]);
    const std::array ordered = ordered_by(corners, along_x ? &Local::x : &Local::z);
    const std::size_t first = (along_x ? normal[2] : -normal[0]) < 0 ? 0 : 2;
    const auto [a, b, c] = std::tie(*ordered[first], *ordered[1], *ordered[2 - first]);
    const bool at_a = coincide_in_plan(a, b);
    const bool at_c = coincide_in_plan(b, c);
    if (at_a || at_c) {
        const float y_a = at_a ? b.y : a.y;
        const float y_c = at_a ? c.y : b.y;
        add_panel({{a.x, std::min(a.y, y_a), a.z},
                   {c.x, std::min(c.y, y_c), c.z},
                   std::max(a.y, y_a),
                   std::max(c.y, y_c),
                   solid});
        return;
    }
    const float across =
        a.y + (c.y - a.y) * (along_x ? (b.x - a.x) / (c.x - a.x) : (b.z - a.z) / (c.z - a.z));
    const Local foot{b.x, std::min(b.y, across), b.z};
    add_panel({a, foot, a.y, std::max(b.y, across), solid});
    add_panel({foot, c, std::max(b.y, across), c.y, solid});
}

inline void Facets::add_triangle(const Vec3& a, const Vec3& b, const Vec3& c, std::uint8_t area,
                                 Shell shell) {
    // The first triangle to be kept sets the base, so heights keep their precision at any altitude.
    if (count_ == 0) origin_ = {frame_.corner.x, std::floor(a.y / 64) * 64, frame_.corner.z};
    const auto local = [origin = origin_, scale = scale_](const Vec3& point) {
        return scale * Float4{static_cast<float>(point.x - origin.x), static_cast<float>(point.y - origin.y),
                              static_cast<float>(point.z - origin.z), 0};
    };
    const std::array points{local(a), local(b), local(c)};
    const Float4 low = min(min(points[0], points[1]), points[2]);
    const Float4 high = max(max(points[0], points[1]), points[2]);
    if (any((window_.max < low) | (high < window_.min))) return;
    const Float4 one = points[1] - points[0];
    const Float4 other = points[2] - points[0];
    const Float4 normal = turned(one * turned(other) - turned(one) * other);
    const Float4 squares = normal * normal;
    const float tilt = squares[0] + squares[2];
    if (tilt + squares[1] == 0 || ++count_ >= Tag::max_facets) return;
    const bool within_slope = tilt <= squares[1] * steepest_squared_;
    const auto corners = std::bit_cast<std::array<Local, 3>>(points);
    if (!within_slope && std::abs(normal[1]) <= upright_width * std::max((high - low)[0], (high - low)[2])) {
        add_upright(corners, normal, shell.name != none);
        return;
    }
    const bool standable = normal[1] > 0 && within_slope;
    Vector<Facet>& facets = standable ? standable_ : others_;
    const auto when = [](bool holds, Tag::Bits kind) { return holds ? std::uint32_t{kind} : 0; };
    const Float4 rise = normal / splat(-normal[1]);
    const Tag tag{count_of(facets) << Tag::facet_shift | area | when(normal[1] < 0, Tag::downward) |
                  when(standable, Tag::standable) | when(shell.name != none, Tag::in_shell)};
    facets.push_back(
        {corners, tag, rise[0], rise[2], shell.name, static_cast<float>(shell.bottom - origin_.y)});
}

/// They may be scattered through the set, so each is fetched ahead of time.
void Facets::add_faces(const TriangleSet& set, std::uint32_t first_shell) {
    constexpr std::size_t ahead = 8;
    const std::size_t count = faces_.size();
    faces_.resize(count + 2 * ahead, faces_.back());
    for (std::size_t i = 0; i < count; ++i) {
        prefetch(&set.faces[faces_[i + 2 * ahead]]);
        for (const std::uint32_t corner : set.faces[faces_[i + ahead]]) prefetch(&set.vertices[corner]);
        const std::uint32_t face = faces_[i];
        const IndexTriple& corners = set.faces[face];
        Shell shell;
        if (const std::uint32_t number = set.shell_of(face); number != none)
            shell = {first_shell + number, set.shell_bottoms[number]};
        add_triangle(set.vertices[corners[0]], set.vertices[corners[1]], set.vertices[corners[2]],
                     set.areas[face], shell);
    }
}

void Facets::add_grid(const HeightGrid& grid) {
    const double cell = frame_.layout.settings.cell;
    const auto in_squares = [&](VecXZ at) {
        const VecXZ offset = frame_.corner + at * cell - plan(grid.origin);
        return VecXZ{offset.x / grid.spacing.x, offset.z / grid.spacing.z};
    };
    const Point first = grid.first;
    const CellRange squares = CellRange{first, first + Point{grid.columns - 2, grid.rows - 2}}.under(
        {in_squares(frame_.window().min), in_squares(frame_.window().max)});
    const auto index = [&](std::int32_t column, std::int32_t row, std::int32_t width) {
        return std::size_t{1} * (row - first.z) * width + (column - first.x);
    };
    const auto sample = [&](std::int32_t column, std::int32_t row) {
        return grid.origin + Vec3{column * grid.spacing.x, grid.heights[index(column, row, grid.columns)],
                                  row * grid.spacing.z};
    };
    for (std::int32_t row = squares.low.z; row <= squares.high.z && count_ < Tag::max_facets; ++row) {
        for (std::int32_t column = squares.low.x; column <= squares.high.x; ++column) {
            const std::uint8_t area =
                grid.areas.empty() ? grid.area : grid.areas[index(column, row, grid.columns - 1)];
            const std::array<Vec3, 4> round{sample(column, row), sample(column, row + 1),
                                            sample(column + 1, row + 1), sample(column + 1, row)};
            if (std::isnan(round[0].y + round[1].y + round[2].y + round[3].y)) continue;
            add_triangle(round[0], round[1], round[2], area, {});
            add_triangle(round[0], round[2], round[3], area, {});
        }
    }
}

Facets::Facets(const Frame& frame, Memory* memory)
    : frame_(frame), standable_(memory), others_(memory), panels_(memory), faces_(memory) {
    const auto per_metre = static_cast<float>(frame.cells_per_metre);
    scale_ = Float4{per_metre, 1, per_metre, 0};
    const double steepest = frame.layout.steepest * frame.layout.settings.cell;
    steepest_squared_ = static_cast<float>(steepest * steepest * (1 + 2e-4) + 1e-10);
}

Rect Facets::standable_bounds() const {
    Extent all{splat(open_sky), splat(-open_sky)};
    for (const Facet& facet : standable_)
        all = {min(all.min, facet.extent().min), max(all.max, facet.extent().max)};
    return {{all.min[0], all.min[2]}, {all.max[0], all.max[2]}};
}

Result<> Facets::fill(const GroundData& ground, std::span<const Source> sources) {
    standable_.clear();
    others_.clear();
    panels_.clear();
    count_ = 0;
    std::size_t faces = 0;
    for (const Source& source : sources) faces += source.count;
    // Room that is never used is never touched, and costs no time.
    const auto make_room = [&](auto& items) {
        if (faces > items.capacity())
            items.reserve(std::min<std::size_t>(faces + faces / 2, Tag::max_facets));
    };
    make_room(standable_);
    make_room(others_);
    make_room(panels_);
    std::uint32_t first_shell = 0;
    for (auto source = sources.begin(); source != sources.end(); ++source) {
        if (source->kind == Source::Kind::grid) add_grid(ground.grids[source->index]);
        if (source->kind != Source::Kind::triangles) continue;
        faces_.resize(faces_.size() + source->count);
        std::iota(faces_.end() - source->count, faces_.end(), source->first);
        if (source + 1 != sources.end() && source[1].kind == source->kind && source[1].index == source->index)
            continue;
        const TriangleSet& set = ground.sets[source->index];
        add_faces(set, first_shell);
        first_shell += count_of(set.shell_bottoms);
        faces_.clear();
    }
    if (count_ < Tag::max_facets) return {};
    return Error(ErrorCode::over_limit, "the tile at (", frame_.corner.x, ", ", frame_.corner.z,
                 ") has over ", Tag::max_facets, " triangles; use smaller tiles, or check the scale");
}

}  // namespace wend::detail
