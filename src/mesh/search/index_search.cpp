#include "mesh/search/index_search.hpp"

#include "mesh/search/link_heuristic.hpp"

namespace wend::detail {
namespace {

/// A guide is exact for the ways that cost up to this part more than the cheapest.
constexpr float guide_overshoot = 0.08F;

/// As a part of the least that the path could cost.
constexpr double most_doubt = 0.3;

/// Marks a vertex whose cost has not been asked for.
constexpr float unasked = -1;

PricedGround ground_of(const MeshView& view) { return {view.mesh.tiles(), view.layout(), view.filter}; }

const TileCell& tile_cell(const Cell* cell) { return static_cast<const TileCell&>(*cell); }

/// A link that is cheaper than a straight walk may lead anywhere.
StartBound bound_from(const MeshView& view, VecXZ start) {
    if (view.mesh.shortcuts().arcs().size() > LinkHeuristic::most_shortcuts) return {};
    double nearest = infinity;
    for (const LinkArc& link : view.mesh.shortcuts().arcs())
        nearest = std::min(nearest, length_squared(link.at - start));
    return {start, view.filter.cheapest, static_cast<float>(view.filter.cheapest * std::sqrt(nearest))};
}

/// `tile` holds the exit.
Leg leg_by(const MeshView& view, const Tile& tile, TileExit exit) {
    if (exit < tile.edges.size()) return Leg::through(view, tile.edges[exit]);
    const LinkArc& link = tile.link_arcs[exit - tile.edges.size()];
    return {.place = beyond(link), .link = &link};
}

}  // namespace

class IndexSearch::Source final : public BlockSource {
public:
    Source(const MeshView& view, Vector<std::uint64_t>& names) : view_(view), names_(names) {}

    const CellBlock* block(std::uint64_t name) override {
        if (names_.empty() || names_.back() != name) names_.push_back(name);
        return view_.mesh.index().block(view_.filter, name);
    }

private:
    const MeshView& view_;
    Vector<std::uint64_t>& names_;
};

void IndexSearch::reserve(std::size_t slots, std::size_t nodes) {
    from_start_.reserve(nodes / 8);
    to_goal_.reserve(nodes / 8);
    blocks_.reserve(slots / 16 + 4);
    hops_.reserve(nodes / 8);
    names_.reserve(slots / 4 + 8);
}

/// Plans the search over the blocks. An end whose estimate is in doubt by less than `tolerance` needs no
/// flood.
bool IndexSearch::measure_ends(const MeshView& view, double tolerance) {
    Source source(view, names_);
    const CellName first = cell_name(start_.place.tile->shape.coord);
    const CellName last = cell_name(goal_.place.tile->shape.coord);
    const CellBlock* const first_block = source.block(first.block);
    const CellBlock* const last_block = first.block == last.block ? first_block : source.block(last.block);
    if (first_block == nullptr || last_block == nullptr) return false;

    const PricedGround ground = ground_of(view);
    const TileFlood::Source from{start_.place.polygon, start_.at};
    const auto measure = [&](TileFlood& flood, const TileCell& cell, const TileFlood::Source& end) {
        if (cell.is_estimated && first != last &&
            TileFlood::doubt_in(ground, {cell.tile, end.polygon}) < tolerance) {
            flood.estimate(ground, cell, end);
        } else {
            flood.run(ground, cell, end, end.is_goal && first == last ? &from : nullptr);
        }
        owed_ += flood.wave_count();
    };
    owed_ = 0;
    measure(from_start_, tile_cell(first_block->cell(first.member)), from);
    measure(to_goal_, tile_cell(last_block->cell(last.member)), {goal_.place.polygon, goal_.at, 0, true});
    stays_in_tile_ = first == last && to_goal_.costs().back() < limit_;
    plan_ = {.start = {first, from_start_.costs()},
             .goal = {last, to_goal_.costs()},
             .bound = bound_from(view, start_.at),
             .limit = stays_in_tile_ ? to_goal_.costs().back() : limit_};
    return true;
}

bool IndexSearch::begin(const MeshView& view, const Spot& start, const Spot& goal, double limit) {
    version_ = view.mesh.index().version();
    start_ = start;
    goal_ = goal;
    limit_ = static_cast<float>(limit);
    Source source(view, names_);
    return measure_ends(view, most_doubt * view.filter.cheapest * length(goal.at - start.at)) &&
           blocks_.begin(source, plan_);
}

void IndexSearch::begin_guide(const MeshView& view) {
    if (from_start_.is_estimate() || to_goal_.is_estimate()) measure_ends(view, 0);
    Source source(view, names_);
    plan_.overshoot = guide_overshoot;
    blocks_.begin(source, plan_);
    tile_marks_.clear(view.mesh.tiles().slot_count());
    guides_.clear();
    guide_costs_.clear();
}

bool IndexSearch::survives_edit(const MeshView& view) {
    const std::uint64_t before = std::exchange(version_, view.mesh.index().version());
    return std::ranges::none_of(
        names_, [&](std::uint64_t name) { return view.mesh.index().has_changed(view.filter, name, before); });
}

IndexSearch::Outcome IndexSearch::advance(const MeshView& view, std::uint64_t& budget) {
    const std::uint64_t paid = std::min(owed_, budget);
    budget -= paid;
    owed_ -= paid;
    Source source(view, names_);
    return owed_ != 0 ? Outcome::unfinished : blocks_.advance(source, budget);
}

bool IndexSearch::list_legs(const MeshView& view, Vector<Leg>& legs) {
    legs.assign(1, {start_.place});
    const auto take = [&](const Tile& tile, TileExit exit) { legs.push_back(leg_by(view, tile, exit)); };
    const auto go_to_goal = [&](const Tile& tile, std::size_t gate) {
        for (std::uint32_t wave = to_goal_.arrival(gate); wave != 0; wave = to_goal_.before(wave))
            take(tile, to_goal_.exit_of(wave));
    };
    if (!blocks_.has_way()) {
        if (stays_in_tile_) go_to_goal(*start_.place.tile, to_goal_.costs().size() - 1);
        return stays_in_tile_;
    }
    blocks_.trace(hops_);
    if (from_start_.is_estimate()) from_start_.run_to(ground_of(view), hops_.front().to);
    if (to_goal_.is_estimate()) to_goal_.run_to(ground_of(view), hops_.back().from);
    for (std::uint32_t wave = from_start_.arrival(hops_[0].to); wave != 0; wave = from_start_.before(wave))
        take(*start_.place.tile, from_start_.exit_of(wave));
    std::reverse(legs.begin() + 1, legs.end());
    for (std::size_t i = 1; i < hops_.size(); ++i) {
        const TileCell& before = tile_cell(hops_[i - 1].cell);
        const TileCell& cell = tile_cell(hops_[i].cell);
        if (&cell != &before) take(*before.tile, before.exits[hops_[i - 1].to]);
        if (hops_[i].to == none) {
            go_to_goal(*cell.tile, hops_[i].from);
        } else {
            cell.for_each_step(hops_[i].from, hops_[i].to, [&](TileExit exit) { take(*cell.tile, exit); });
        }
    }
    return true;
}

IndexSearch::Guide IndexSearch::guide_to(const MeshView& view, const Tile& tile) {
    tile_marks_.allow_for(view.mesh.tiles().slot_count());
    const std::uint32_t mark = tile_marks_.first_of(tile, 1);
    if (tile_marks_[mark] != none) return guides_[tile_marks_[mark]];
    tile_marks_.set(mark, count_of(guides_));
    const CellName name = cell_name(tile.shape.coord);
    const CellBlock* const block = Source(view, names_).block(name.block);
    if (block == nullptr) return guides_.emplace_back();
    const Guide guide{&tile_cell(block->cell(name.member)), count_of(guide_costs_)};
    guide_costs_.resize(guide.first + tile.vertex_count + guide.cell->gates.size(), unasked);
    const std::span<float> costs = std::span(guide_costs_).subspan(guide.first);
    blocks_.costs_to_goal(*block, name.member, costs.subspan(tile.vertex_count));
    if (&tile == goal_.place.tile) {
        for (std::uint32_t vertex = 0; vertex < tile.vertex_count; ++vertex)
            costs[vertex] = guide.cell->cost_out(vertex, costs.subspan(tile.vertex_count));
        to_goal_.lower_vertex_costs(ground_of(view), costs.data(), 1);
    }
    return guides_.emplace_back(guide);
}

double IndexSearch::cost_from(const MeshView& view, const Tile& tile, std::uint32_t vertex) {
    const Guide guide = guide_to(view, tile);
    if (guide.cell == nullptr) return 0;
    const std::span<float> costs = std::span(guide_costs_).subspan(guide.first);
    if (costs[vertex] == unasked)
        costs[vertex] = guide.cell->cost_out(vertex, costs.subspan(tile.vertex_count));
    return costs[vertex] != no_way ? costs[vertex] : 0;
}

}  // namespace wend::detail
