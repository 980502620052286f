#pragma once

#include "mesh/search/destination.hpp"
#include "mesh/search/path_finder.hpp"
#include "mesh/search/route_writer.hpp"
#include "mesh/search/wide_path.hpp"

namespace wend::detail {

inline QueryOptions query_options(const MeshOptions& options) {
    return {options.filter, options.reach, options.radius, options.height};
}

/// One request for a route, from the caller's points to the caller's `Route`.
class PathQuery {
public:
    PathQuery(const MeshData& mesh, Raycaster& raycaster, Destinations& destinations, WidePath& wide_path,
              Memory* memory)
        : mesh_(mesh),
          raycaster_(raycaster),
          destinations_(destinations),
          wide_path_(wide_path),
          finder_(memory),
          writer_(memory),
          exit_search_(memory),
          goals_(memory) {}

    void reserve(std::size_t nodes) {
        finder_.reserve(mesh_.tiles().slot_count(), nodes);
        goals_.reserve(1);
    }

    // These two add the nodes that they expand to `counters`.
    PathStatus begin(const MeshPoint& start, std::span<const MeshPoint> goals, const MeshOptions& options,
                     Route& route, QueryCounters& counters);
    PathStatus resume(Budget budget, Route& route, QueryCounters& counters);

    [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

private:
    [[nodiscard]] MeshView view() const { return view_for(mesh_, query_options(options_)); }
    template <class Take>
    Result<PathStatus> choose_goals(const Spot& start, std::span<const MeshPoint> goals,
                                    std::uint64_t& budget, Take take);
    bool find_exit(const MeshView& view, const Spot& start, const Spot& goal, std::uint64_t& budget);
    std::optional<Spot> turn_to_another(const Spot& start, std::span<const MeshPoint> goals,
                                        std::size_t tried);
    [[nodiscard]] bool has_its_ends();
    [[nodiscard]] bool can_go_on();
    [[nodiscard]] bool absent_tiles_may_help(const Route& route) const;
    PathStatus write(const MeshView& view, Route& route);
    PathStatus set_out(const MeantSpot& from, std::span<const MeshPoint> goals, std::uint64_t budget,
                       Route& route, QueryCounters& counters);
    PathStatus run(std::uint64_t budget, Route& route, QueryCounters& counters);
    PathStatus pause(Route& route);

    const MeshData& mesh_;
    Raycaster& raycaster_;
    Destinations& destinations_;
    WidePath& wide_path_;
    PathFinder finder_;
    RouteWriter writer_;
    ExitSearch exit_search_;  ///< Its own, since other calls may come between its slices.
    MeshOptions options_;
    PathStatus status_ = PathStatus::complete;  ///< Of the path that the search will find.
    std::optional<Vec3> wanted_;  ///< The goal, if the search is for some other place in its stead.
    Destination destination_;     ///< That other place. Its polygon may have gone.
    /// Of several goals, the one to head for, since the whole world has no path to the nearest.
    std::optional<std::size_t> second_choice_;
    bool one_goal_ = true;
    bool sliced_ = false;
    bool has_ends_ = false;  ///< Any search of the whole world has ended, and that over polygons has begun.
    bool unfinished_ = false;
    std::uint64_t expanded_ = 0;
    // For a search that is unfinished.
    std::uint64_t version_ = 0;
    Premises premises_;
    MeshPoint start_;
    Vector<MeshPoint> goals_;
    std::uint64_t ends_hash_ = 0;  ///< Of the spots that those led to.
};

}  // namespace wend::detail
