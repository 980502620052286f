// Finds and mends paths for agents, nearest need first, within a budget a step.
#pragma once

#include "crowd/backlog.hpp"
#include "crowd/bypass.hpp"
#include "mesh/corridor/corridor_search.hpp"
#include "mesh/corridor/steady_search.hpp"
#include "mesh/search/destination.hpp"

namespace wend::detail {

struct CrowdData;

/// Agents in line, each at most once. One that no longer wants anything is passed over when its turn comes.
class AgentQueue {
public:
    AgentQueue(std::uint32_t capacity, Memory* memory)
        : ring_(capacity, memory), listed_(capacity, 0, memory) {}

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::uint32_t operator[](std::uint32_t place) const {
        return ring_[(first_ + place) % ring_.size()];
    }
    void push(std::uint32_t agent) {
        if (std::exchange(listed_[agent], 1) == 0) ring_[(first_ + size_++) % ring_.size()] = agent;
    }
    /// For the one that was last popped.
    void put_back(std::uint32_t agent) {
        if (std::exchange(listed_[agent], 1) != 0) return;
        first_ = (first_ + count_of(ring_) - 1) % count_of(ring_);
        ring_[first_] = agent;
        ++size_;
    }
    std::uint32_t pop() {
        const std::uint32_t agent = ring_[first_];
        first_ = (first_ + 1) % count_of(ring_);
        --size_;
        listed_[agent] = 0;
        return agent;
    }

private:
    Vector<std::uint32_t> ring_;
    Vector<std::uint8_t> listed_;
    std::uint32_t first_ = 0;
    std::uint32_t size_ = 0;
};

/// A search under way. This is all that a snapshot keeps of a `CorridorSearch`: the rest is made again by
/// searching as far.
struct SearchJob {
    enum class Kind : std::uint8_t {
        whole,
        mend,    ///< Between two points of its one member's path.
        steady,  ///< A whole path, by a `SteadySearch`.
    };
    struct End {
        PolygonKey polygon;
        Vec3 position;
    };
    struct Member {
        std::uint32_t agent = 0;
        End start;
    };

    explicit SearchJob(Memory* memory) : members(memory) {}

    Vector<Member> members;  ///< Empty when there is no job.
    Vec3 target;             ///< As it was asked for.
    End goal;
    FarLink link;  ///< By which the path goes on from the goal. A snapshot keeps its id and its landing.
    Kind kind = Kind::whole;
    std::uint8_t filter = 0;
    bool trespassing = false;
    PathStatus status = PathStatus::complete;
    std::uint64_t expanded = 0;
    std::uint32_t served = 0;  ///< Members that have had their path.
};

class Planner {
public:
    Planner(const MeshData& mesh, std::uint32_t capacity, Memory* memory);

    /// Gives a step its budget, less what the last overspent.
    void fund(const CrowdData& crowd, double dt);
    void work(CrowdData& crowd, const AgentGrid& grid);
    /// After an edit, abandons the search under way if that depends on what has changed.
    void review(CrowdData& crowd);
    /// After an edit that has joined or parted some of a streamed world, which may be far from any path.
    void note_rewiring(CrowdData& crowd) const;
    /// Before an agent changes its size, abandons any search that is for that size.
    void note_resizing(CrowdData& crowd, std::uint32_t index);
    /// Drops the search under way. Its members ask again.
    void abandon(CrowdData& crowd);
    /// Makes the search of a job that was read from a snapshot.
    void resume(CrowdData& crowd);
    /// Empties the queues and drops the job.
    void reset();

    AgentQueue queue;
    HeapBy<float>
        breaks;  ///< Agents by their `break_distance`. An entry that differs from it is passed over.
    SearchJob job;
    SteadySearch steady;
    Destinations destinations;   ///< Its `exit_search` is kept from step to step, and shared between agents.
    std::uint32_t scout = none;  ///< The agent for which that is under way.
    Backlog backlog;
    std::int64_t funds = 0;

private:
    [[nodiscard]] MeshView view_of_job(const CrowdData& crowd) const;
    bool take_next(CrowdData& crowd, const AgentGrid& grid);
    void open_job(SearchJob::Kind kind, const Agent& agent, const Spot& goal);
    void start(CrowdData& crowd, std::uint32_t index);
    bool find_exit(CrowdData& crowd, std::uint32_t index, const Spot& from, const Spot& goal);
    bool search_at_once(CrowdData& crowd, const MeshView& view, const Spot& from, const Spot& goal,
                        PathCorridor& out);
    void set_out(CrowdData& crowd, std::uint32_t index, const Spot& from, const Destination& destination);
    void start_mend(CrowdData& crowd, std::uint32_t index);
    void enlist(CrowdData& crowd, std::uint32_t leader, const MeshView& view, const Spot& goal);
    bool begin_search(const MeshView& view);
    void spend(CrowdData& crowd, std::uint64_t nodes);
    void advance(CrowdData& crowd);
    void advance_steadily(CrowdData& crowd);
    void serve(CrowdData& crowd, const MeshView& view);
    void hand_over(CrowdData& crowd, std::uint32_t index, bool fell_short = false);
    void mend(CrowdData& crowd, const MeshView& view);

    CorridorSearch search_;
    Bypass bypass_;
    Vector<Spot> starts_;
    PathCorridor spare_;
};

}  // namespace wend::detail
