// What a crowd takes from the old ground while an edit still has it.
#include <map>
#include <ranges>

#include "base/scratch.hpp"
#include "crowd/mesh_changes.hpp"
#include "mesh/world/former_ground.hpp"

namespace wend::detail {
namespace {

/// Quanta by which cutting a tile again can move a wall that no obstacle touches.
constexpr double rounding = 2;

class EditNotes {
public:
    EditNotes(CrowdData& crowd, const MeshChanges& changes, Memory* scratch)
        : crowd_(crowd),
          changes_(changes),
          layout_(crowd.mesh.layout),
          ground_{crowd.mesh, crowd.mesh.filters().unfiltered()},
          former_(crowd.mesh, changes, scratch),
          successors_(scratch) {}

    void run() {
        const TileSpan changed = former_.span();
        if (changed.low.x > changed.high.x) return;
        // A change in the next tile may leave ground on an island that is too small to keep.
        const auto corner = [&](MeshTilePos tile, int offset) {
            return plan(
                layout_.to_world(Point{tile.x + offset, tile.z + offset}.vec() * layout_.tile_quanta, 0));
        };
        near_ = {corner(changed.low, -1), corner(changed.high, 2)};
        drop_barred_exits();
        for (std::uint32_t index = 0; index < crowd_.agents.size(); ++index) {
            const Agent& agent = crowd_.agents[index];
            Errand& errand = crowd_.errands[index];
            if (agent.order == Order::absent || agent.order == Order::fixed) continue;
            if (!agent.parked) note_footing(index);
            if (agent.crossing != Crossing::no) note_landing(index);
            if (agent.order == Order::go && errand.cover != Cover::lost) note_target(index);
            if (changed.meets({errand.low_tile, errand.high_tile})) rename_polygons(errand.corridor);
        }
    }

private:
    /// The former ground under a position, if the mesh no longer has any there.
    [[nodiscard]] Spot lost_under(Vec3 position) const {
        if (near_.nearest(plan(position)) != plan(position) ||
            spot_underfoot(ground_, position).place.tile != nullptr)
            return {};
        return former_.underfoot(position);
    }

    std::span<const FormerGround::Exit> exits_from(const Spot& lost, const Agent& agent, double metres) {
        return former_.exits(lost, crowd_.view_of(agent).filter, metres, agent.radius);
    }

    /// Whether something new stands between an agent that is waiting and an exit of its.
    [[nodiscard]] bool is_barred(const AgentExit& exit) const {
        const Vec3 from = crowd_.agents[exit.agent].position;
        const TileChange* const change =
            former_.change_at(layout_.tile_at(layout_.to_lattice(exit.position)));
        if (change != nullptr && change->kind == TileChange::Kind::new_ground &&
            crowd_.errands[exit.agent].waiting)
            return true;
        const VecXZ start = layout_.to_lattice(from);
        const VecXZ end = layout_.to_lattice(exit.position);
        const std::int32_t steps = ceil_to_int(length(end - start) / layout_.cell_quanta);
        return std::ranges::any_of(changes_.solids, [&](const Stamp* solid) {
            const auto covers = [&](std::int32_t step) {
                return solid->covers(lerp(start, end, 1.0 * step / steps), from.y);
            };
            return !solid->covers(start, from.y) &&
                   std::ranges::any_of(std::views::iota(1, steps + 1), covers);
        });
    }

    void drop_barred_exits() {
        std::erase_if(crowd_.exits, [&](const AgentExit& exit) { return is_barred(exit); });
    }

    void note_footing(std::uint32_t index) {
        const Agent& agent = crowd_.agents[index];
        const Spot lost = lost_under(agent.position);
        if (lost.place.tile == nullptr) return;
        std::erase_if(crowd_.exits, [&](const AgentExit& exit) { return exit.agent == index; });
        const double trifle = former_.is_under_solid(agent.position) ? 0 : rounding * layout_.quantum;
        for (const auto& [spot, walk] :
             exits_from(lost, agent, std::max(crowd_.settings.max_displacement, trifle)))
            crowd_.exits.push_back({index, spot.position, walk < trifle});
        crowd_.errands[index].covered = crowd_.any_covered = true;
        crowd_.put_out.reserve(crowd_.settings.capacity);
    }

    void note_landing(std::uint32_t index) {
        Vec3& landing = crowd_.errands[index].corridor.landing;
        const Spot lost = lost_under(landing);
        if (lost.place.tile == nullptr) return;
        const auto exits = exits_from(lost, crowd_.agents[index], crowd_.settings.max_displacement);
        if (!exits.empty()) landing = exits.front().spot.position;
    }

    /// Of the places beside it, one that the agent can still walk to is best.
    void note_target(std::uint32_t index) {
        const Agent& agent = crowd_.agents[index];
        Errand& errand = crowd_.errands[index];
        const Spot lost = lost_under(errand.cover == Cover::clear ? errand.target : errand.stand_in);
        if (lost.place.tile == nullptr) return;
        const double reach = crowd_.settings.reach.across;
        const MeshView view = crowd_.view_of(agent);
        const Place here = spot_underfoot(view, agent.position).place;
        const FormerGround::Exit* best = nullptr;
        const auto is_joined = [&](const FormerGround::Exit& exit) {
            return here.tile != nullptr && view.island_of(exit.spot.place) == view.island_of(here);
        };
        for (const FormerGround::Exit& exit : exits_from(lost, agent, 1.5 * reach)) {
            if (plan_distance(exit.spot.position, errand.target) > reach) continue;
            if (best == nullptr || (!is_joined(*best) && is_joined(exit))) best = &exit;
        }
        errand.cover = best != nullptr ? Cover::displaced : Cover::lost;
        errand.stand_in = best != nullptr ? best->spot.position : Vec3{};
        if (best == nullptr) {
            crowd_.mail[index] |= mail_target_lost;
        } else if (best->walk > rounding * layout_.quantum || former_.is_under_solid(lost.position)) {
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
        bool renamed = false;
        for (PathCorridor::Entry& entry : corridor.polygons) {
            const TileChange* const change = former_.change_at(entry.key.tile);
            if (change == nullptr || !change->before || change->after == nullptr) continue;
            entry.key.polygon = successor_of(*change, entry.key.polygon);
            renamed = true;
        }
        if (renamed) corridor.drop_loops();
    }

    CrowdData& crowd_;
    const MeshChanges& changes_;
    const Layout& layout_;
    MeshView ground_;
    FormerGround former_;
    Rect near_;  ///< In metres.
    std::pmr::map<std::pair<MeshTilePos, std::uint32_t>, std::uint32_t> successors_;
};

}  // namespace

void note_edit(CrowdData& crowd, const MeshChanges& changes) {
    for (const MeshTilePos tile : changes.places) crowd.changes.add(tile);
    crowd.planner.review(crowd);
    Scratch<8192> scratch(&crowd.memory);
    EditNotes(crowd, changes, scratch.memory()).run();
}

}  // namespace wend::detail
