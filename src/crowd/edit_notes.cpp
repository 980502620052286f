// What a crowd takes from the old ground while an edit still has it.
#include <map>

#include "base/scratch.hpp"
#include "crowd/mesh_changes.hpp"
#include "mesh/world/bare_ground.hpp"
#include "mesh/world/former_ground.hpp"

namespace wend::detail {
namespace {

class EditNotes {
public:
    EditNotes(CrowdData& crowd, const MeshChanges& changes, Memory* scratch)
        : crowd_(crowd),
          changes_(changes),
          layout_(crowd.mesh.layout),
          ground_{crowd.mesh, crowd.mesh.filters().unfiltered()},
          former_(crowd.mesh, changes, scratch),
          ways_(scratch),
          successors_(scratch) {}

    void run() {
        TileSpan changed = former_.span();
        for (const TileChange& change : changes_.tiles) {
            if (change.kind == TileChange::Kind::flags) changed.include(change.coord);
        }
        std::erase_if(crowd_.exits, [&](const AgentExit& exit) {
            const Agent& agent = crowd_.agents[exit.agent];
            return is_newly_barred(agent, agent.position, exit.position);
        });
        if (changed.low.x > changed.high.x) return;
        // A change in the next tile may leave ground on an island that is too small to keep.
        const auto corner = [&](MeshTilePos tile, int offset) {
            return plan(
                layout_.to_world(Point{tile.x + offset, tile.z + offset}.vec() * layout_.tile_quanta, 0));
        };
        near_ = {corner(changed.low, -1), corner(changed.high, 2)};
        for (std::uint32_t index = 0; index < crowd_.agents.size(); ++index) {
            const Agent& agent = crowd_.agents[index];
            Errand& errand = crowd_.errands[index];
            if (agent.order == Order::absent || agent.order == Order::fixed) continue;
            if (agent.crossing == Crossing::no) {
                note_footing(index);
            } else {
                note_landing(index);
            }
            if (agent.order == Order::go) note_target(index);
            if (former_.span().meets({errand.low_tile, errand.high_tile})) rename_polygons(errand.corridor);
        }
    }

private:
    [[nodiscard]] bool is_near(Vec3 position) const {
        return near_.nearest(plan(position)) == plan(position);
    }
    /// Ground that has only left memory is not lost to those who are bound for it.
    [[nodiscard]] bool is_evicted(Vec3 position) const {
        return is_near_absent_tile(crowd_.mesh, layout_.to_lattice(position), touch);
    }
    [[nodiscard]] bool has_no_ground(Vec3 position) const {
        return is_near(position) && spot_underfoot(ground_, position).place.tile == nullptr;
    }
    /// The former ground under a position, if the mesh no longer has any there.
    [[nodiscard]] Spot lost_under(Vec3 position) const {
        return has_no_ground(position) ? former_.underfoot(position) : Spot{};
    }

    /// For a position that was covered before this edit.
    std::span<const Exit> ways_out(Vec3 position, const Agent& agent, double metres) {
        ways_.clear();
        if (covered_ground(crowd_.mesh, position))
            list_ways_out(crowd_.view_of(agent).as_baked(), position, metres, agent.radius, most_exits,
                          ways_);
        return ways_;
    }

    std::span<const Exit> exits_from(const Spot& lost, const Agent& agent, double metres) {
        return former_.exits(lost, crowd_.view_of(agent).filter, metres, agent.radius);
    }

    [[nodiscard]] bool is_barred_by_solid(Vec3 position, Vec3 exit) const {
        return std::ranges::any_of(
            changes_.solids, [&](const Stamp* solid) { return bars_way(*solid, position, exit, layout_); });
    }

    /// Whether this edit has put a wall, a gap or a locked door between a covered position and its exit.
    [[nodiscard]] bool is_newly_barred(const Agent& agent, Vec3 position, Vec3 exit) const {
        if (is_barred_by_solid(position, exit)) return true;
        const Rect way = bounds_of(std::array{layout_.to_lattice(position), layout_.to_lattice(exit)});
        const auto alters_ground = [tiles = TileSpan::under(way, layout_)](const TileChange& change) {
            return tiles.holds(change.coord) &&
                   (change.kind == TileChange::Kind::new_ground || change.kind == TileChange::Kind::flags);
        };
        if (!changes_.bans && std::ranges::none_of(changes_.tiles, alters_ground)) return false;
        const MeshView view = crowd_.view_of(agent).as_baked();
        const double lost = part_walked(view, exit, position, &former_) - part_walked(view, exit, position);
        return lost * plan_distance(position, exit) > layout_.settings.cell ||
               is_locked_off(view, position, exit);
    }

    void note_footing(std::uint32_t index) {
        const Agent& agent = crowd_.agents[index];
        if (!has_no_ground(agent.position)) return;
        const Spot lost = agent.parked ? Spot{} : former_.underfoot(agent.position);
        const double trifle = lost.place.tile == nullptr || former_.is_under_solid(agent.position)
                                  ? 0
                                  : cut_rounding * layout_.quantum;
        const double metres = std::max(crowd_.settings.max_displacement, trifle);
        const std::span<const Exit> exits = lost.place.tile != nullptr
                                                ? exits_from(lost, agent, metres)
                                                : ways_out(agent.position, agent, metres);
        if (lost.place.tile == nullptr && exits.empty()) return;
        cover(crowd_, index);
        // Those that lie beyond something else that has just come are a last resort.
        for (const bool beyond : {false, true}) {
            for (const auto& [spot, walk] : exits) {
                if (is_barred_by_solid(agent.position, spot.position) == beyond)
                    crowd_.exits.push_back({index, spot.position, walk < trifle});
            }
        }
    }

    void note_landing(std::uint32_t index) {
        Vec3& landing = crowd_.errands[index].corridor.landing;
        const Spot lost = is_evicted(landing) ? Spot{} : lost_under(landing);
        if (lost.place.tile == nullptr) return;
        const auto exits = exits_from(lost, crowd_.agents[index], crowd_.settings.max_displacement);
        if (exits.empty()) return;
        landing = exits.front().spot.position;
        if (exits.front().walk > cut_rounding * layout_.quantum) crowd_.mail[index] |= mail_displaced;
    }

    /// Of the places beside its target, one that the agent can still walk to is best. Null if there is none.
    [[nodiscard]] const Exit* best_stand_in(std::uint32_t index, std::span<const Exit> exits) const {
        const Agent& agent = crowd_.agents[index];
        const Vec3 target = crowd_.errands[index].target;
        const MeshView view = crowd_.view_of(agent).as_baked();
        const Place here = spot_underfoot(view, agent.position).place;
        const auto rank = [&](const Exit& exit) {
            return std::pair(is_barred_by_solid(target, exit.spot.position),
                             here.tile == nullptr || view.island_of(exit.spot.place) != view.island_of(here));
        };
        const Exit* best = nullptr;
        for (const Exit& exit : exits) {
            if (plan_distance(exit.spot.position, target) > crowd_.settings.reach.across) continue;
            if (best == nullptr || rank(exit) < rank(*best)) best = &exit;
        }
        return best;
    }

    void note_target(std::uint32_t index) {
        const Agent& agent = crowd_.agents[index];
        Errand& errand = crowd_.errands[index];
        if (!is_near(errand.target) ||
            is_evicted(errand.cover == Cover::displaced ? errand.stand_in : errand.target) ||
            is_evicted(errand.target))
            return;
        const double metres = 1.5 * crowd_.settings.reach.across;
        const Cover before = errand.cover;
        const bool is_barred =
            before == Cover::displaced && is_newly_barred(agent, errand.target, errand.stand_in);
        const bool is_stranded = is_barred || before == Cover::lost;
        const Spot lost =
            is_stranded ? Spot{} : lost_under(before == Cover::clear ? errand.target : errand.stand_in);
        if (!is_stranded && lost.place.tile == nullptr) return;
        const Exit* const best = best_stand_in(
            index, is_stranded ? ways_out(errand.target, agent, metres) : exits_from(lost, agent, metres));
        errand.cover = best != nullptr ? Cover::displaced : Cover::lost;
        errand.stand_in = best != nullptr ? best->spot.position : Vec3{};
        if (best == nullptr) {
            if (before != Cover::lost) crowd_.mail[index] |= mail_target_lost;
        } else if (best->walk > cut_rounding * layout_.quantum || former_.is_under_solid(errand.target)) {
            crowd_.mail[index] |= mail_target_displaced;
        }
    }

    /// The polygon of the new tile that holds the middle of an old one, or a number that names none.
    std::uint32_t successor_of(const TileChange& change, std::uint32_t polygon) {
        if (polygon >= change.before->faces.size()) return max_index_count;
        const auto [known, is_new] = successors_.try_emplace({change.coord, polygon}, max_index_count);
        if (!is_new) return known->second;
        const Place old{change.before.get(), polygon};
        const VecXZ at = middle_of(old);
        const double height = old.height(at, layout_);
        for_each_polygon(*change.after, {at, at}, [&](Place place) {
            if (contains(place, at) && std::abs(place.height(at, layout_) - height) <= layout_.step_height())
                known->second = place.polygon;
        });
        return known->second;
    }

    void rename_polygons(PathCorridor& corridor) {
        std::uint32_t first = none;
        std::uint32_t end = 0;
        for (std::uint32_t index = 0; index < corridor.polygons.size(); ++index) {
            PolygonKey& key = corridor.polygons[index].key;
            const TileChange* const change = former_.change_at(key.tile);
            if (change == nullptr || !change->before || change->after == nullptr) continue;
            key.polygon = successor_of(*change, key.polygon);
            first = std::min(first, index);
            end = index + 1;
        }
        if (first != none) corridor.drop_loops(first, end);
    }

    CrowdData& crowd_;
    const MeshChanges& changes_;
    const Layout& layout_;
    MeshView ground_;
    FormerGround former_;
    Vector<Exit> ways_;
    Rect near_;  ///< In metres.
    std::pmr::map<std::pair<MeshTilePos, std::uint32_t>, std::uint32_t> successors_;
};

void note_evictions(CrowdData& crowd, const MeshChanges& changes) {
    const auto is_eviction = [](const TileChange& change) {
        return change.kind == TileChange::Kind::residency && change.after == nullptr;
    };
    std::optional<TileSpan> evicted;
    for (const TileChange& change : changes.tiles) {
        if (!is_eviction(change)) continue;
        if (!evicted) evicted = TileSpan::around(change.coord, 0);
        evicted->include(change.coord);
    }
    if (!evicted) return;
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        Errand& errand = crowd.errands[index];
        if (crowd.agents[index].order != Order::go || crowd.agents[index].arrived ||
            !evicted->meets({errand.low_tile, errand.high_tile}))
            continue;
        if (!errand.findings.any()) errand.findings.target = errand.target;
        errand.findings.note_evictions(crowd.mesh, changes, errand.corridor);
    }
}

}  // namespace

void note_edit(CrowdData& crowd, const MeshChanges& changes) {
    for (const MeshTilePos tile : changes.places) crowd.changes.add(tile);
    crowd.planner.review(crowd);
    note_evictions(crowd, changes);
    if (changes.rewired) crowd.planner.note_rewiring(crowd);
    Scratch<8192> scratch(&crowd.memory);
    EditNotes(crowd, changes, scratch.memory()).run();
}

}  // namespace wend::detail
