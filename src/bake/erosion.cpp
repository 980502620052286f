#include "bake/erosion.hpp"

#include <utility>

#include "base/hash.hpp"

namespace wend::detail {
namespace {

/// The pixels along each side of a cell, by direction.
constexpr std::array<Pixels, 4> rims{0xf000, 0x8888, 0x000f, 0x1111};

/// A cell with more triangle edges than this is not searched for its ledge.
constexpr std::size_t max_edges = 96;

enum Ledge : std::uint8_t { untraced, absent, found };

Rect extent_of(Point cell) { return Rect{cell.vec(), cell.vec() + VecXZ{1, 1}}.grown(2 * cell_slack); }

}  // namespace

class Erosion::Pass {
public:
    Pass(Erosion& scratch, Raster& raster, Floors& floors)
        : frame_(scratch.frame_),
          raster_(raster),
          floors_(floors),
          brush_(frame_, raster.used(), floors),
          edges_(scratch.edges_),
          outline_(scratch.outline_),
          traced_(scratch.traced_) {}

    void run() {
        traced_.assign(floors_.first_lower + floors_.lower_cells.size(), untraced);
        // The window's outermost floors only seem to end at a ledge.
        const CellRange cells = raster_.used().within(frame_.window.grown(-1));
        for (std::int32_t z = cells.low.z; z <= cells.high.z; ++z) {
            for (std::int32_t x = cells.low.x; x <= cells.high.x; x += lanes) {
                const std::uint32_t column = frame_.column({x, z});
                Int4 barred = splat(0);
                for (const Vector<std::uint32_t>& links : floors_.links)
                    barred = barred | (load(&links[column]) == splat(none));
                const Int4 exists = (load(&floors_.ceiling[column]) > load(&floors_.y[column])) &
                                    (counting_from(x) <= splat(cells.high.x));
                for_each_bit(bits(barred & exists),
                             [&](int lane) { erode_round(column + lane, {x + lane, z}); });
            }
        }
        for (std::uint32_t i = 0; i < floors_.lower_cells.size(); ++i) {
            const std::uint32_t floor = floors_.first_lower + i;
            const bool barred =
                std::max({link(floor, 0), link(floor, 1), link(floor, 2), link(floor, 3)}) == none;
            if (barred && cells.holds(floors_.lower_cells[i])) erode_round(floor, floors_.lower_cells[i]);
        }
        for (const Held& held : held_) release(held);
    }

private:
    struct Held {
        Stroke whole;
        Segment piece;
    };

    /// What bars the way into a column.
    struct Barrier {
        bool wall = false;       ///< Something whose edges are known.
        bool vague = false;      ///< Something that reaches into the walker's own cell.
        bool supported = false;  ///< The floor goes on under it.
    };

    [[nodiscard]] std::uint32_t link(std::uint32_t floor, int direction) const {
        return floors_.links[direction & 3][floor];
    }

    /// The floors that a walker could be on while it leans over this one.
    [[nodiscard]] Levels levels_round(std::uint32_t floor) const {
        const Layout& layout = frame_.layout;
        const float reach =
            std::max(frame_.climb,
                     static_cast<float>((frame_.clearance + 0.5) * layout.settings.cell * layout.steepest));
        return {floors_.y[floor] - reach, floors_.y[floor] + reach};
    }

    void erode_round(std::uint32_t floor, Point cell) {
        for (int direction = 0; direction < 4; ++direction) {
            if (link(floor, direction) != none) continue;
            floors_.pixels[floor] &= static_cast<Pixels>(~rims[direction]);
            const Barrier barrier = erode_from(floor, cell, cell + steps[direction]);
            const bool ledge = !barrier.supported && trace_ledge(floor, cell);
            if (barrier.vague || (!barrier.wall && !ledge)) stroke_cell_side(floor, cell, direction);
            // A slanting wall or ledge also crosses cells that touch the open ground only at a corner.
            const int left = (direction + 1) & 3;
            if (link(floor, left) == none) erode_from(floor, cell, cell + steps[direction] + steps[left]);
            for (const int side : {left, left ^ 2}) {
                const std::uint32_t beside = link(floor, side);
                if (ledge && beside != none) trace_ledge(beside, cell + steps[side]);
            }
        }
    }

    void stroke_cell_side(std::uint32_t floor, Point cell, int direction) {
        const VecXZ middle = cell.vec() + VecXZ{0.5, 0.5} + steps[direction].vec() * 0.5;
        const VecXZ half = left_of(steps[direction].vec()) * 0.5;
        brush_.stroke(middle - half, middle + half, frame_.clearance, levels_round(floor));
    }

    /// The floors from which a fragment can be neither stepped onto nor walked under.
    [[nodiscard]] Levels levels_barred_by(const Fragment& fragment) const {
        const bool blocks = fragment.tag.is(Tag::standable) && fragment.tag.area() == 0;
        return {fragment.low - frame_.height, fragment.high + (blocks ? frame_.climb : -frame_.climb)};
    }

    /// Whether a facet is in a column, whose list `cursor` moves down. Ask for later facets first.
    [[nodiscard]] bool enters(Tag tag, std::uint32_t& cursor) const {
        while (cursor != none && raster_.fragment(cursor).tag.facet() > tag.facet())
            cursor = raster_.fragment(cursor).next;
        return cursor != none && raster_.fragment(cursor).tag.facet() == tag.facet();
    }

    Barrier erode_from(std::uint32_t floor, Point cell, Point beyond) {
        const float y = floors_.y[floor];
        const float reach = frame_.climb + floors_.spread[floor];
        Barrier barrier;
        outline_.clear();
        std::uint32_t own = raster_.head(frame_.column(cell));
        for (std::uint32_t index = raster_.head(frame_.column(beyond)); index != none;
             index = raster_.fragment(index).next) {
            const Fragment& fragment = raster_.fragment(index);
            const Tag tag = fragment.tag;
            barrier.supported = barrier.supported || (tag.is(Tag::standable) && fragment.high >= y - reach &&
                                                      fragment.low <= y + reach);
            const Levels levels = levels_barred_by(fragment);
            if (!levels.holds(y)) continue;
            const bool vague = !tag.is(Tag::upright) && enters(tag, own);
            (vague ? barrier.vague : barrier.wall) = true;
            if (tag.is(Tag::eroded)) continue;
            raster_.mark_eroded(index);
            const std::array<VecXZ, 3>& corners = raster_.facet(tag).corners;
            if (tag.is(Tag::upright)) {
                add_to_outline(beyond, longest_side(corners), levels);
            } else {
                for (std::size_t i = 0; i < 3; ++i)
                    add_to_outline(beyond, {corners[i], corners[i == 2 ? 0 : i + 1]}, levels);
            }
        }
        for (const Stroke& edge : outline_) stroke_within(extent_of(beyond), edge.line, edge.levels);
        return barrier;
    }

    static Segment longest_side(const std::array<VecXZ, 3>& corners) {
        Segment longest{corners[2], corners[0]};
        for (const Segment& side : {Segment{corners[0], corners[1]}, Segment{corners[1], corners[2]}}) {
            if (length_squared(side.to - side.from) > length_squared(longest.to - longest.from))
                longest = side;
        }
        return longest;
    }

    /// The triangles of a wall and its top share their edges in plan, and one stroke does for them all.
    void add_to_outline(Point cell, Segment line, Levels levels) {
        if (line.misses(extent_of(cell))) return;
        if (std::pair(line.to.x, line.to.z) < std::pair(line.from.x, line.from.z))
            std::swap(line.from, line.to);
        const std::span<Stroke> recent = std::span(outline_).last(std::min<std::size_t>(outline_.size(), 8));
        if (const auto same = std::ranges::find(recent, line, &Stroke::line); same != recent.end()) {
            same->levels = {std::min(same->levels.low, levels.low), std::max(same->levels.high, levels.high)};
        } else {
            outline_.push_back({line, levels});
        }
    }

    /// Holds the stroke back, so that it can be joined to the next piece of the same line.
    void stroke_within(const Rect& extent, const Segment& line, Levels levels) {
        Segment piece = line;
        if (!clip_segment(piece.from, piece.to, extent)) return;
        const auto bits_of = [](VecXZ point) {
            return std::bit_cast<std::uint64_t>(point.x * 1.37 + point.z);
        };
        Held& held = held_[mix(bits_of(line.from) + 3 * bits_of(line.to)) % held_.size()];
        if (held.whole.line == line && held.whole.levels == levels) {
            const auto along = [&](VecXZ point) { return dot(point, line.to - line.from); };
            const Segment both{along(piece.from) < along(held.piece.from) ? piece.from : held.piece.from,
                               along(piece.to) > along(held.piece.to) ? piece.to : held.piece.to};
            const bool touch =
                along(piece.from) <= along(held.piece.to) && along(held.piece.from) <= along(piece.to);
            if (touch && std::min(std::abs(both.to.x - both.from.x), std::abs(both.to.z - both.from.z)) < 3) {
                held.piece = both;
                return;
            }
        }
        release(std::exchange(held, {{line, levels}, piece}));
    }

    void release(const Held& held) {
        if (held.whole.levels != Levels{})
            brush_.stroke(held.piece.from, held.piece.to, frame_.clearance, held.whole.levels);
    }

    /// Lists the edges of the floor's triangles that no other of them shares.
    void list_open_edges(std::uint32_t floor, Point cell) {
        const float y = floors_.y[floor];
        const float reach = frame_.climb + floors_.spread[floor];
        edges_.clear();
        raster_.for_each(frame_.column(cell), [&](const Fragment& fragment) {
            if (!fragment.tag.is(Tag::standable) || std::abs(fragment.high - y) > reach ||
                edges_.size() > max_edges)
                return;
            const std::array<VecXZ, 3>& corners = raster_.facet(fragment.tag).corners;
            for (std::size_t i = 0; i < 3; ++i) {
                const Segment edge{corners[i], corners[i == 2 ? 0 : i + 1]};
                if (edge.misses(extent_of(cell))) continue;
                const auto twin = std::ranges::find(edges_, Segment{edge.to, edge.from});
                if (twin == edges_.end()) {
                    edges_.push_back(edge);
                } else {
                    edges_.erase(twin);
                }
            }
        });
        if (edges_.size() > max_edges) edges_.clear();
    }

    /// Whether an open edge looks towards a neighbouring cell that has no floor to step to.
    [[nodiscard]] bool faces_drop(std::uint32_t floor, Point cell, const Segment& edge) const {
        const VecXZ outward = left_of(unit(edge.from - edge.to));
        const VecXZ middle = lerp(edge.from, edge.to, 0.5) - cell.vec() - VecXZ{0.5, 0.5};
        bool drop = false;
        for (int direction = 0; direction < 4; ++direction) {
            const VecXZ step = steps[direction].vec();
            if (dot(outward, step) < 0.05) continue;
            const std::uint32_t beside = link(floor, direction);
            if (beside != none && dot(middle, step) > 0.5 - 4 * cell_slack)
                return false;  // It goes on there.
            const int left = (direction + 1) & 3;
            drop = drop || beside == none ||
                   (dot(outward, steps[left].vec()) >= 0.05 && link(beside, left) == none);
        }
        return drop;
    }

    /// Keeps walkers from where the floor's own triangles end in this cell. False if they do not.
    bool trace_ledge(std::uint32_t floor, Point cell) {
        if (traced_[floor] != untraced) return traced_[floor] == found;
        traced_[floor] = absent;
        list_open_edges(floor, cell);
        // The ledge may go on into a wall's cell, which has no floor to trace it from.
        Rect onward = extent_of(cell);
        for (int direction = 0; direction < 4; ++direction) {
            if (link(floor, direction) == none)
                onward.include(cell.vec() + VecXZ{0.5, 0.5} + steps[direction].vec() * 1.5);
        }
        for (const Segment& edge : edges_) {
            Segment inside = edge;
            if (!clip_segment(inside.from, inside.to, extent_of(cell)) ||
                length_squared(inside.to - inside.from) < 64 * cell_slack * cell_slack ||
                !faces_drop(floor, cell, inside))
                continue;
            floors_.pixels[floor] &= pixels_left_of(cell, edge.from, edge.to - edge.from);
            stroke_within(onward, edge, levels_round(floor));
            traced_[floor] = found;
        }
        return traced_[floor] == found;
    }

    const Frame& frame_;
    Raster& raster_;
    Floors& floors_;
    Brush brush_;
    Vector<Segment>& edges_;
    Vector<Stroke>& outline_;
    Vector<std::uint8_t>& traced_;
    std::array<Held, 64> held_{};
};

void Erosion::run(Raster& raster, Floors& floors) { Pass(*this, raster, floors).run(); }

}  // namespace wend::detail
