#pragma once

#include <wend/base/jobs.hpp>
#include <wend/crowd/agent.hpp>
#include <wend/mesh/mesh_query.hpp>

namespace wend {

namespace detail {
struct CrowdTie;
}

struct CrowdSettings {
    std::uint32_t capacity = 1024;  ///< Agents, from 1 to 4,194,304. Their memory is taken at once.
    double max_radius = 2;          ///< Metres, up to 100.
    /// The most search nodes that a step may expand. Without a value, as few as give every order its path
    /// within 2 s: in a thirtieth of a second, from 300 and 3 for each agent up to 4,000 and 10 for each.
    Budget plan_budget{};
    Reach reach{};  ///< How far positions and targets are snapped.
    /// Metres, up to 100: the longest walk by which an agent is put out from under an obstacle.
    double max_displacement = 4;
};

struct CrowdCounters {
    std::uint64_t steps = 0;
    std::uint64_t paths = 0;     ///< Paths given to agents.
    std::uint64_t searches = 0;  ///< Searches that they took. A straight path needs none.
    std::uint64_t expanded = 0;  ///< Nodes that those expanded.
    double micros = 0;           ///< Elapsed time in all the steps. No result depends on it.
    double last_micros = 0;      ///< The same for the last step.
    std::uint64_t repairs =
        0;  ///< Short searches that mended a path where it broke. `expanded` counts theirs too.
};

/// Path following with local avoidance: agents that walk on one mesh and never into each other. Use it from
/// one thread at a time.
///
/// It never outlives its mesh: destroying the mesh, or assigning over it, ends the crowd, which frees its
/// agents and from then on refuses calls as `stale`. A call that is refused changes nothing.
class Crowd {
public:
    /// Seconds that one step may cover.
    static constexpr double max_step = 60;

    /// Without `memory` it uses the mesh's resource. It need not be thread-safe.
    static Result<Crowd> create(const NavMesh& mesh, const CrowdSettings& settings = {},
                                std::pmr::memory_resource* memory = nullptr);
    Crowd(Crowd&& other) noexcept;
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    /// Gives `off_map` when no ground is in reach, and `over_limit` when the crowd is full.
    Result<AgentId> add(Vec3 position, const AgentSettings& settings = {});
    Result<> remove(AgentId agent);

    /// Sets its destination to the nearest walkable point, which may be on a tile that is not loaded.
    /// Cheap enough to call every frame for a target that moves.
    Result<> set_target(AgentId agent, Vec3 target);
    /// Makes it idle, whether it had a target or a velocity.
    Result<> clear_target(AgentId agent);
    /// Steers it, within its speed, in place of any target. For a fixed agent, says how it is moving.
    Result<> set_velocity(AgentId agent, VecXZ velocity);
    Result<> set_speed(AgentId agent, double speed);
    Result<> set_settings(AgentId agent, const AgentSettings& settings);
    /// Corrects its position, as from animation: it slides there along the ground and keeps its path. A fixed
    /// agent, or one that is `at_link`, is put exactly there, on the mesh or not.
    Result<> set_position(AgentId agent, Vec3 position);
    /// Warps it to the nearest walkable point, at rest. It keeps its target and plans afresh.
    Result<> teleport(AgentId agent, Vec3 position);
    /// Puts one that is `at_link` at the off-mesh link's end. It walks on as soon as there is room.
    Result<> finish_link(AgentId agent);

    /// Moves everyone on by `dt` seconds, in parts of at most 0.05. `jobs` changes no result.
    Result<> step(double dt, Jobs* jobs = nullptr);
    /// What happened in the last step, by agent index and then by kind. Valid until the next step.
    [[nodiscard]] std::span<const CrowdEvent> events() const;

    [[nodiscard]] Result<AgentStatus> status(AgentId agent) const;
    [[nodiscard]] Result<AgentSettings> settings(AgentId agent) const;
    /// Replaces `route` with the corners that it still has to pass, from where it stands; none without a
    /// path. They stop at the end of its next link, with `buffer_full`.
    Result<> route(AgentId agent, Route& route) const;

    // Each replaces `out` with one item an agent, by rising index.
    void agents(std::pmr::vector<AgentId>& out) const;
    void positions(std::pmr::vector<Vec3>& out) const;
    void velocities(std::pmr::vector<VecXZ>& out) const;
    void states(std::pmr::vector<AgentState>& out) const;
    /// Replaces `out` with the points for `NavMesh::keep_tiles`: the agents' positions, and then the far end
    /// of each link that one is crossing or will take next, and the places where one has found a way too
    /// small.
    void points_to_keep(std::pmr::vector<Vec3>& out) const;

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool ended() const;

    /// Replaces `out` with the whole state, planning under way included.
    Result<> snapshot(std::pmr::vector<std::byte>& out) const;
    /// Goes back to a snapshot, whose ids name the same agents again. The mesh must have the tiles that it
    /// had then, but may be another copy.
    Result<> restore(std::span<const std::byte> snapshot);
    /// Of the state. The same on every platform; 0 once the crowd has ended.
    [[nodiscard]] std::uint64_t hash() const;

    [[nodiscard]] const CrowdCounters& counters() const;
    void reset_counters();

private:
    friend struct detail::Access;
    explicit Crowd(detail::Owned<detail::CrowdTie> data);

    detail::Owned<detail::CrowdTie> data_;
};

/// Steps up to 64 crowds as one, so that their agents avoid each other as their layers say. It is for
/// meshes that were baked from one level for walkers that climb differently.
Result<> step_together(std::span<Crowd* const> crowds, double dt, Jobs* jobs = nullptr);

}  // namespace wend
