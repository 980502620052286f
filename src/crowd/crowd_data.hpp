#pragma once

#include <wend/crowd/crowd.hpp>

#include "crowd/parties.hpp"
#include "crowd/planner.hpp"
#include "crowd/worker.hpp"
#include "mesh/file/fingerprint.hpp"

namespace wend::detail {

inline constexpr unsigned agent_index_bits = 22;
inline constexpr std::uint32_t max_agents = 1U << agent_index_bits;

/// Edits to the mesh that the agents have not yet been checked against.
struct PendingChanges {
    static constexpr std::size_t most_tiles = 64;

    [[nodiscard]] bool any() const { return everywhere || count != 0; }
    /// Whether a changed tile is from `low` to `high` inclusive.
    [[nodiscard]] bool touch(MeshTilePos low, MeshTilePos high) const;
    void add(MeshTilePos tile);

    std::array<MeshTilePos, most_tiles> tiles{};
    std::uint8_t count = 0;
    bool everywhere = false;                            ///< There were too many to list.
    std::array<std::uint64_t, filter_count> filters{};  ///< The hash of each, as it was last seen.
};

/// A place that an agent which has lost its ground may be put.
struct AgentExit {
    std::uint32_t agent = 0;
    Vec3 position;
    bool trifling = false;  ///< Only the rounding of a wall has moved, so no one need know.
};

struct CrowdData {
    struct Girth {
        std::uint64_t millimetres = 0;  ///< The sum of the agents' radii.
        float largest = 0;
    };

    CrowdData(const MeshData& ground, const CrowdSettings& chosen, Memory* upstream);

    [[nodiscard]] MeshView view(int filter) const { return {mesh, mesh.filters()[filter]}; }
    /// Of the ground that one of `agents` may stand on.
    [[nodiscard]] MeshView own_view(const Agent& agent) const {
        const auto index = static_cast<std::size_t>(&agent - agents.data());
        return {mesh, mesh.filters()[agent.filter], agent.is_sized ? errands[index].size : mesh.walker_size};
    }
    /// Of the ground that it may walk on for now.
    [[nodiscard]] MeshView view_of(const Agent& agent) const {
        return agent.trespassing ? MeshView{mesh, mesh.filters().unfiltered()} : own_view(agent);
    }
    [[nodiscard]] Spot spot_of(const Agent& agent) const {
        return {agent.place, mesh.layout.to_lattice(agent.position), agent.position};
    }
    /// For work that is not spread over threads.
    Fitter& fitter() { return planner.destinations.fitter; }
    [[nodiscard]] AgentState state_of(std::uint32_t index) const;
    Girth girth();

    /// Makes the arrays reach `count` indices.
    void extend(std::uint32_t count);
    /// Empties an index, keeping its memory.
    void wipe(std::uint32_t index);
    /// Copies settings that have been checked into an agent.
    void configure(std::uint32_t index, const AgentSettings& chosen);
    /// For a step of up to so many agents, its own or not.
    void reserve_workers(std::size_t count, std::size_t bodies);

    const MeshData& mesh;
    CrowdSettings settings;
    LockedResource memory;
    /// Holds the corridors. Each index keeps what its corridor has grown to, so nothing need be given back.
    std::pmr::monotonic_buffer_resource corridor_blocks;
    LockedResource corridor_memory;

    // By index, as far as any has been used.
    Vector<Agent> agents;
    Vector<Errand> errands;
    Vector<AgentMark> marks;
    Vector<std::uint16_t> mail;
    Vector<std::uint32_t> generations;

    std::uint32_t size = 0;
    std::uint32_t crossers = 0;  ///< Agents that are aloft on links.
    std::uint64_t tickets = 0;   ///< Given out so far.
    Heap free_indices;
    Parties parties;
    Planner planner;
    PendingChanges changes;
    Vector<AgentExit> exits{&memory};  ///< Each agent's together, the nearest first.
    bool any_covered = false;          ///< Some agent may have exits, or be covered and not yet waiting.
    std::optional<std::uint64_t> seen_version;  ///< Of the mesh, when `changes` were last dealt with.
    std::optional<Girth> known_girth;
    Vector<CrowdEvent> events;
    CrowdCounters counters;

    AgentGrid grid;
    Vector<Worker> workers;
    Vector<std::uint32_t> packs{&memory};   ///< For `settle`, by body. All are `none` between calls.
    Vector<const Agent*> put_out{&memory};  ///< For `put_out_covered`.
    mutable Fingerprint fingerprint;
};

/// Calls `visit` with the index of each agent that has some of these kinds of mail.
template <class Visit>
void for_each_with_mail(const CrowdData& crowd, std::uint16_t kinds, Visit visit) {
    constexpr std::uint32_t block = 64;
    const std::span<const std::uint16_t> mail = crowd.mail;
    for (std::uint32_t first = 0; first < mail.size(); first += block) {
        const std::uint32_t end = std::min(first + block, count_of(mail));
        std::uint16_t any = 0;
        for (std::uint32_t index = first; index < end; ++index) any |= mail[index];
        for (std::uint32_t index = first; (any & kinds) != 0 && index < end; ++index) {
            if ((mail[index] & kinds) != 0) visit(index);
        }
    }
}

/// Holds a crowd's data for as long as its mesh lasts.
struct CrowdTie final : MeshWatcher {
    CrowdTie(const MeshData& mesh, const CrowdSettings& settings, Memory* memory);
    CrowdTie(const CrowdTie&) = delete;
    CrowdTie& operator=(const CrowdTie&) = delete;
    ~CrowdTie();

    void mesh_changed(const MeshChanges& changes) override;
    void mesh_ended() override;

    Owned<CrowdData> crowd;  ///< Null once it has ended.
    CrowdCounters last_counters;
};

Error crowd_ended();
/// With the sizes that were left unset filled in, or what is wrong with them.
Result<AgentSettings> resolve(AgentSettings settings, const CrowdData& crowd);

/// Whether an agent's filter allows a spot, and it has room there.
inline bool may_stand(const MeshView& view, WallFinder& walls, const Spot& spot) {
    return view.allows(spot.place.face()) && walls.fits(view, spot.place, spot.at);
}

}  // namespace wend::detail
