#pragma once

#include "mesh/query/raycast.hpp"
#include "mesh/search/beeline.hpp"
#include "mesh/search/exact_search.hpp"
#include "mesh/search/leg_search.hpp"
#include "mesh/search/premises.hpp"
#include "mesh/search/shortfall.hpp"
#include "mesh/search/string_puller.hpp"

namespace wend::detail {

/// Finds a path from a spot to the nearest of some that are known to be joined to it, in as many slices as
/// the caller likes. It takes the goals in rounds, the most promising first.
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

    /// After an edit between slices: whether those tiles are as they were. If so, it can go on.
    [[nodiscard]] bool has_its_tiles(const MeshView& view, const Premises& premises);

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
    [[nodiscard]] bool is_proven() const {
        return is_exact_ && !path_.empty() && cost_ <= floor_ * (1 + 1e-9);
    }

private:
    /// A round goes down this list until it has its answer. An ordinary query has only `ordinary`.
    enum class Stage : std::uint8_t {
        next_round,  ///< Chooses goals, and tries a straight line.
        trial,       ///< An exact search, for a few nodes. Most that are short end in it.
        ordinary,
        exact,     ///< For a path that is shorter than the ordinary one.
        thorough,  ///< A slower ordinary search, if the shortest path crosses dearer ground or the body is
                   ///< wide.
        done,
    };

    struct Candidate {
        Spot spot;
        std::size_t index;
        double least_cost = 0;
    };

    // Each of these starts a stage, or finds it needless, and gives the one that is then under way.
    Stage begin_round(const MeshView& view, Raycaster& raycaster);
    Stage begin_ordinary(const MeshView& view);
    Stage begin_exact(const MeshView& view);
    Stage begin_thorough(const MeshView& view);
    // Each of these gives nothing if the budget runs out first.
    std::optional<Stage> run_trial(const MeshView& view, Raycaster& raycaster, std::uint64_t& budget);
    std::optional<Stage> run_exact(const MeshView& view, Raycaster& raycaster, std::uint64_t& budget);
    std::optional<Stage> run_search(const MeshView& view, std::uint64_t& budget);

    [[nodiscard]] double round_least_cost() const { return candidates_[first_of_round_].least_cost; }
    double even_line_cost(const MeshView& view, const Spot& start, const Spot& goal, Raycaster& raycaster);
    double surcharge(const MeshView& view, std::span<const Waypoint> path, Raycaster& raycaster);
    void rank_candidates(const MeshView& view);
    bool choose_goals(const MeshView& view);
    bool go_straight(const MeshView& view, Raycaster& raycaster);
    bool go_nearly_straight(const MeshView& view);
    double foreseen_work(const MeshView& view, bool backwards);
    void take_exact_path(const MeshView& view, Raycaster& raycaster);
    void keep(std::span<const Waypoint> path, double cost, std::size_t target, bool is_clear_line = false);
    void depend_on(std::span<const std::uint32_t> slots);
    template <class Steps>
    void depend_on_places(const Steps& steps);

    LegSearch search_;
    Beeline beeline_;
    StringPuller puller_;
    ExactSearch exact_;
    GoalSet goal_set_;
    CornerList corners_;
    Vector<Place> touching_;
    Spot start_;
    Vector<Candidate> candidates_;  ///< The most promising first.
    Vector<Spot> round_goals_;
    std::size_t first_of_round_ = 0;
    std::size_t next_candidate_ = 0;
    Stage stage_ = Stage::done;
    std::uint64_t trial_left_ = 0;  ///< Nodes. Some are left if the trial ended.
    bool is_backwards_ = false;     ///< The exact search runs from the goal.
    Vector<Waypoint> path_;
    double cost_ = infinity;
    double floor_ = infinity;  ///< The least that a path to the goals of the rounds so far could cost.
    std::size_t goal_index_ = 0;
    bool is_exact_ = false;
    bool is_clear_line_ = false;
    bool sliced_ = false;
    Vector<std::uint32_t> slots_;  ///< Of its ends, and of the tiles that its finished stages went through.
};

}  // namespace wend::detail
