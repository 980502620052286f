#pragma once

#include "mesh/query/raycast.hpp"
#include "mesh/search/beeline.hpp"
#include "mesh/search/exact_search.hpp"
#include "mesh/search/portal_search.hpp"
#include "mesh/search/premises.hpp"
#include "mesh/search/shortfall.hpp"
#include "mesh/search/string_puller.hpp"

namespace wend::detail {

/// Finds a path from a spot to the nearest of some that are known to be joined to it, in as many slices as
/// the caller likes.
class PathFinder {
public:
    explicit PathFinder(Memory* memory)
        : search_(memory),
          beeline_(memory),
          puller_(memory),
          exact_(memory),
          goal_set_(memory),
          corners_(memory),
          touching_(memory),
          candidates_(memory),
          round_goals_(memory),
          path_(memory),
          slots_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes);

    void clear_goals() { candidates_.clear(); }
    /// `index` is the caller's name for it.
    void add_goal(const Spot& goal, std::size_t index) { candidates_.push_back({on_lattice(goal), index}); }

    /// With `sliced`, it keeps track of the tiles that it depends on.
    void begin(const MeshView& view, const Spot& start, bool exact, bool sliced);
    /// Expands nodes, taking each from `budget`. True once the search has ended.
    bool advance(const MeshView& view, Raycaster& raycaster, std::uint64_t& budget);

    /// Between slices: whether those tiles are as they were.
    [[nodiscard]] bool has_its_tiles(const MeshView& view, const Premises& premises) const;

    /// After a search for a hindered body that found no path, makes one that ends as near as it can to
    /// `wanted`. `status` is what the path would have been.
    PathStatus fall_short(const MeshView& view, Shortfall& shortfall, PathStatus status,
                          std::optional<Vec3> wanted);

    /// After that: first the start and last a goal, or nothing if the search failed. It touches the walls
    /// that it goes round, however wide the body.
    [[nodiscard]] std::span<const Waypoint> path() const { return path_; }
    [[nodiscard]] std::size_t goal_index() const { return goal_index_; }
    /// The path is one line, which the whole body is known to fit along.
    [[nodiscard]] bool is_clear_line() const { return is_clear_line_; }
    /// No path over the resident tiles is cheaper in plan.
    [[nodiscard]] bool is_proven() const { return proven_; }

private:
    /// An exact query falls back on the others, in turn, if the shortest path crosses dearer ground.
    enum class Method : std::uint8_t { exact, thorough, quick, done };

    /// An exact search can take twenty times as long from one end as from the other. So one that drags on
    /// pauses, for an ordinary path to show which end is better.
    enum class Stage : std::uint8_t { trial, survey, forwards, backwards };

    struct Candidate {
        Spot spot;
        std::size_t index;
        double least_cost = 0;
    };

    double even_line_cost(const MeshView& view, const Spot& start, const Spot& goal, Raycaster& raycaster);
    double surcharge(const MeshView& view, std::span<const Waypoint> path, Raycaster& raycaster);
    void rank_candidates(const MeshView& view);
    bool choose_targets();
    bool begin_round(const MeshView& view, Raycaster& raycaster);
    bool go_straight(const MeshView& view, Raycaster& raycaster);
    bool go_nearly_straight(const MeshView& view);
    double foreseen_work(const MeshView& view, bool backwards);
    bool advance_portals(const MeshView& view, std::uint64_t& budget);
    bool advance_exact(const MeshView& view, std::uint64_t& budget);
    void end_exact_round(const MeshView& view, Raycaster& raycaster);
    void end_portal_round(const MeshView& view);
    void keep(std::span<const Waypoint> path, double cost, std::size_t target, bool is_clear_line = false);
    void next_method(const MeshView& view);
    void depend_on(std::span<const std::uint32_t> slots);
    template <class Steps>
    void depend_on_places(const Steps& steps);

    PortalSearch search_;
    Beeline beeline_;
    StringPuller puller_;
    ExactSearch exact_;
    GoalSet goal_set_;
    CornerList corners_;
    Vector<Place> touching_;
    Spot start_;
    Vector<Candidate> candidates_;  ///< The most promising first.
    Vector<Spot> round_goals_;      ///< Those of the present round.
    std::size_t first_of_round_ = 0;
    std::size_t next_candidate_ = 0;
    Method method_ = Method::done;
    bool searching_ = false;
    Stage stage_ = Stage::forwards;
    std::uint64_t trial_left_ = 0;  ///< Nodes.
    Vector<Waypoint> path_;
    double cost_ = infinity;
    double floor_ = infinity;  ///< The least that the exact search found a path could cost.
    std::size_t goal_index_ = 0;
    bool wants_proof_ = false;
    bool proven_ = false;
    bool is_clear_line_ = false;
    bool sliced_ = false;
    Vector<std::uint32_t> slots_;  ///< Of its ends, and of the tiles that its finished rounds went through.
};

}  // namespace wend::detail
