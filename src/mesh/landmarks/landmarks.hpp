// For exact searches: how far each vertex is from a few landmarks. By the triangle inequality, no path
// between two points is shorter than the difference of their distances from one (Goldberg and Harrelson's
// ALT). Obstacles, bans and absent tiles only lengthen paths, so the bound holds under them all.
#pragma once

#include "mesh/store/filter_table.hpp"
#include "mesh/store/tile_store.hpp"

namespace wend::detail {

/// What the index holds apart from each tile's `distances`.
struct LandmarkIndex {
    explicit LandmarkIndex(Memory* memory) : links(memory) {}

    void follow(const LinkChanges& changes, const Layout& layout);
    /// After the distances have changed.
    void recount_links(std::span<const AnchoredLink> all, const Layout& layout);

    std::uint32_t count = 0;      ///< 0 when there is no index.
    double unit = 1;              ///< Quanta to one step of a distance.
    Vector<std::uint64_t> links;  ///< Sorted: the `link_key` of each link that the distances allow for.
    std::uint64_t hash = 0;       ///< Of all the distances and the above.

    /// For each landmark, the most steps that all other links together can save.
    std::array<std::int64_t, landmark_count> savings{};
    std::array<std::int32_t, max_area + 1> links_by_area{};
    AreaMask link_areas = 0;  ///< Those that a usable link has.

private:
    void count_link(const AnchoredLink& entry, int change, const Layout& layout);
};

/// Changes if the link costs less, or either end stands anywhere else.
std::uint64_t link_key(const AnchoredLink& entry);

/// Bounds on the distances from each landmark to some points, in steps.
struct DistanceRange {
    Distances least;
    Distances most;

    /// Of no point yet.
    static DistanceRange empty();
    /// Of a point in a polygon, from its vertices.
    static DistanceRange at(Place place, VecXZ point, double unit);
    void include(const DistanceRange& other);
};

/// Bounds the length of every path to the nearest of some goals: A*'s landmark heuristic.
class LandmarkHeuristic {
public:
    /// `scale` is at most 1, and below it if a link is cheaper for its length than any ground.
    void aim(const LandmarkIndex& landmarks, const DistanceRange& goals, double scale);
    void disable() { unit_ = 0; }
    [[nodiscard]] bool enabled() const { return unit_ != 0; }

    /// In quanta; 0 for a vertex that the index does not know.
    [[nodiscard]] double from(const Tile& tile, std::uint32_t vertex) const {
        if (vertex >= tile.distances.size() || tile.distances[vertex][0] == unknown_distance) return 0;
        return unit_ * steps(tile.distances[vertex], tile.distances[vertex]);
    }
    [[nodiscard]] double from(Place place, VecXZ point, const LandmarkIndex& landmarks) const;

private:
    /// A stored distance is rounded down, which `goals_.least` allows for.
    [[nodiscard]] std::int16_t steps(const Distances& least, const Distances& most) const {
        std::int16_t best = 0;
        for (std::size_t i = 0; i < landmark_count; ++i) {
            const auto further = static_cast<std::int16_t>(least[i] - goals_.most[i]);
            const auto nearer = static_cast<std::int16_t>(goals_.least[i] - most[i]);
            best = std::max(best, std::max(further, nearer));
        }
        return best;
    }

    DistanceRange goals_{};
    double unit_ = 0;
};

}  // namespace wend::detail
