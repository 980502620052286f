// What an agent learns on its way over a streamed mesh. The coarse graph knows no sizes, nor the walls within
// a cluster, and what resident ground shows of them is forgotten when that is evicted. So an agent could be
// sent back and forth for ever.
#pragma once

#include "mesh/corridor/path_corridor.hpp"

namespace wend::detail {

/// For one target. While the game keeps the tiles of its `places`, what the agent knows only grows.
struct Findings {
    static constexpr std::size_t most_places = 192;
    // So many circles make it wary, give up, and stay put.
    static constexpr std::uint8_t wary_circles = 2;
    static constexpr std::uint8_t patience = 16;
    static constexpr std::uint8_t most_circles = 24;

    /// Notices that paths keep ending at the same place, by Brent's method.
    struct Circling {
        Vec3 checkpoint;
        std::uint32_t polygon = 0;  ///< Its number in its tile, which tells apart the two sides of a wall.
        std::uint32_t ends = 0;     ///< Paths that have ended away from the checkpoint.
        bool has_left = false;      ///< The latest was one of them.
        std::uint8_t circles = 0;
    };

    explicit Findings(Memory* memory) : places(memory) {}

    void clear() {
        places.clear();
        target = {};
        circling = {};
        defers = false;
    }
    [[nodiscard]] bool any() const { return !places.empty() || circling.ends != 0 || defers; }
    /// It walks each path to its end before it plans again.
    [[nodiscard]] bool is_wary() const { return circling.circles >= wary_circles; }
    /// It seeks no more ways over absent tiles.
    [[nodiscard]] bool has_given_up() const {
        return circling.circles >= patience || places.size() >= most_places;
    }
    /// Nor even a nearer place to stand.
    [[nodiscard]] bool stays_put() const { return circling.circles >= most_circles; }

    /// It has been given a path that ends there.
    void note_end(const Layout& layout, Vec3 end, std::uint32_t polygon);
    /// That path, from `start`, was for `aim`, and is too small for it from `end` on.
    void note_shortfall(const Layout& layout, Vec3 start, Vec3 aim, Vec3 end);
    /// After an edit that has evicted tiles, given its path.
    void note_evictions(const MeshData& mesh, const MeshChanges& changes, const PathCorridor& path);

    Vector<Vec3> places;
    Vec3 target;  ///< As it was at the first path.
    Circling circling;
    bool defers = false;  ///< Tiles have changed, and it will plan again at the end of its path.

private:
    void add(Vec3 place, double spacing);
};

}  // namespace wend::detail
