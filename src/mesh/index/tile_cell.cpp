#include "mesh/index/tile_cell.hpp"

#include <bit>
#include <numeric>

#include "base/access.hpp"
#include "base/hash.hpp"
#include "mesh/index/tile_flood.hpp"
#include "motion/cells/block.hpp"

namespace wend::detail {
namespace {

/// Gates times polygons. A tile with more would take too long to measure again after an edit.
constexpr std::size_t most_work = 1U << 16U;

void add_gates(const PricedGround& ground, std::span<const GatePlanner::Planned> gates, TileCell& cell) {
    const Tile& tile = *cell.tile;
    cell.first_sites.assign(tile.faces.size() + 2, 0);
    for (const GatePlanner::Planned& planned : gates) ++cell.first_sites[planned.polygon + 2];
    std::partial_sum(cell.first_sites.begin(), cell.first_sites.end(), cell.first_sites.begin());
    cell.gates.reserve(gates.size());
    cell.exits.reserve(gates.size());
    cell.sites.resize(gates.size());
    for (const GatePlanner::Planned& planned : gates) {
        TileCell::Site& site = cell.sites[cell.first_sites[planned.polygon + 1]++];
        site = {planned.gate.at, 0, static_cast<std::uint16_t>(cell.gates.size())};
        if (planned.exit >= tile.edges.size()) {
            const LinkArc& link = tile.link_arcs[planned.exit - tile.edges.size()];
            site = {link.at, static_cast<float>(ground.filter.cost_of(link) / 2), site.gate, link.leaves,
                    link.arrives};
        }
        cell.gates.push_back(planned.gate);
        cell.exits.push_back(planned.exit);
    }
}

/// Adds the steps from a wave to the flood's source that are not there yet, and gives the first.
std::uint16_t add_trail(const TileFlood& flood, std::uint32_t wave, std::span<std::uint32_t> step_of,
                        TileCell& cell) {
    const std::uint32_t first = wave;
    for (; step_of[wave] == none; wave = flood.before(wave)) {
        step_of[wave] = count_of(cell.steps);
        const std::uint32_t known = step_of[flood.before(wave)];
        cell.steps.push_back(
            {flood.exit_of(wave), static_cast<std::uint16_t>(known != none ? known : step_of[wave] + 1)});
    }
    return static_cast<std::uint16_t>(step_of[first]);
}

void measure_to(const PricedGround& ground, std::uint32_t polygon, const TileCell::Site& site,
                TileFlood& flood, Vector<std::uint32_t>& step_of, TileCell& cell) {
    const std::size_t count = cell.gates.size();
    flood.run(ground, cell, {polygon, site.at, site.toll, true});
    flood.lower_vertex_costs(ground, &cell.vertex_costs[site.gate], count);
    step_of.assign(flood.wave_count(), none);
    step_of[0] = TileCell::Step::last;
    for (std::size_t from = 0; from < count; ++from) {
        if (flood.costs()[from] == no_way) continue;
        cell.costs[site.gate * count + from] = flood.costs()[from];
        cell.first_steps[site.gate * count + from] = add_trail(flood, flood.arrival(from), step_of, cell);
    }
}

/// Two floods measure a way a little differently.
void make_symmetric(TileCell& cell) {
    const std::size_t count = cell.gates.size();
    for (std::size_t a = 0; a < count; ++a) {
        for (std::size_t b = 0; b < a; ++b)
            cell.costs[a * count + b] = cell.costs[b * count + a] =
                (cell.costs[a * count + b] + cell.costs[b * count + a]) / 2;
    }
}

bool has_one_rate(const QueryFilter& filter, const Tile& tile) {
    double rate = 0;
    return std::ranges::all_of(tile.groups, [&](const Group& group) {
        if (!filter.mask.admits(group)) return true;
        const double before = std::exchange(rate, filter.rate(group.area));
        return before == 0 || before == rate;
    });
}

/// Which polygon lies over a seam is left out. An edit there changes that, and seldom anything else.
std::uint64_t hash_of_inputs(const PricedGround& ground, const Tile& tile,
                             std::span<const GatePlanner::Planned> gates) {
    std::uint64_t hash = tile.flags_hash;
    const auto add = [&](auto... values) {
        ((hash = mix(hash + 1 + static_cast<std::uint64_t>(values))), ...);
    };
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    for (const Edge& edge : tile.edges)
        add(edge.from.x, edge.from.z, edge.vertex, edge.area, edge.into_pocket);
    for (const LinkArc& link : tile.link_arcs) {
        add(link.polygon, link.other_tile == &tile ? link.other_polygon : none, bits(link.at.x),
            bits(link.at.z), bits(link.other_at.x), bits(link.other_at.z), bits(link.cost), link.id,
            link.area, link.leaves, link.arrives, ground.allows(link));
    }
    for (const GatePlanner::Planned& one : gates)
        add(bits(one.gate.at.x), bits(one.gate.at.z), one.gate.beyond.block, one.gate.beyond.member,
            one.polygon, one.exit);
    return hash;
}

}  // namespace

bool TileCell::is_current(const PricedGround& ground, GatePlanner& planner) const {
    return tile->edges.size() + tile->link_arcs.size() <= UINT16_MAX &&
           inputs == hash_of_inputs(ground, *tile, planner.plan(ground, *tile));
}

Owned<TileCell> TileCell::make(const PricedGround& ground, const Tile& tile, TileFlood& flood,
                               Memory* memory) {
    if (tile.edges.size() + tile.link_arcs.size() > UINT16_MAX) return nullptr;
    const std::span<const GatePlanner::Planned> gates = flood.planner.plan(ground, tile);
    const std::size_t count = gates.size();
    const auto inner_links = std::ranges::count(tile.link_arcs, &tile, &LinkArc::other_tile);
    if (count > CellBlock::most_gates || count * (tile.faces.size() + inner_links) > most_work)
        return nullptr;
    Owned<TileCell> cell = make_owned<TileCell>(memory, memory);
    cell->tile = &tile;
    cell->inputs = hash_of_inputs(ground, tile, gates);
    const bool is_even = has_one_rate(ground.filter, tile);
    const auto is_allowed = [&](const Group& group) { return ground.filter.mask.admits(group); };
    cell->has_dead_ends = is_even && tile.link_arcs.empty();
    cell->is_estimated = !is_even && tile.link_arcs.empty() && std::ranges::all_of(tile.groups, is_allowed);
    cell->is_symmetric =
        std::ranges::all_of(tile.link_arcs, [](const LinkArc& link) { return link.leaves && link.arrives; });
    add_gates(ground, gates, *cell);
    cell->costs.assign(count * count, no_way);
    cell->first_steps.assign(count * count, Step::last);
    cell->vertex_costs.assign(count * tile.vertex_count, no_way);
    Vector<std::uint32_t> step_of(memory);
    for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
        for (const Site& site : cell->sites_in(polygon)) {
            if (site.leaves) measure_to(ground, polygon, site, flood, step_of, *cell);
        }
        if (cell->steps.size() >= Step::last) return nullptr;
    }
    cell->steps.shrink_to_fit();
    if (cell->is_symmetric) make_symmetric(*cell);
    return cell;
}

}  // namespace wend::detail
