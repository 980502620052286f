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
    Result<PathStatus> choose_goals(const Spot& start, std::span<const MeshPoint> goals, Take take);
    [[nodiscard]] bool has_its_ends();
    [[nodiscard]] bool can_go_on();
    [[nodiscard]] bool absent_tiles_may_help(const Route& route) const;
    PathStatus write(const MeshView& view, Route& route);
    PathStatus run(std::uint64_t budget, Route& route, QueryCounters& counters);

    const MeshData& mesh_;
    Raycaster& raycaster_;
    Destinations& destinations_;
    WidePath& wide_path_;
    PathFinder finder_;
    RouteWriter writer_;
    MeshOptions options_;
    PathStatus status_ = PathStatus::complete;  ///< Of the path that the search will find.
    std::optional<Vec3> wanted_;  ///< The goal, if the search is for some other place in its stead.
    bool one_goal_ = true;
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
