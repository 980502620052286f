// Where a walker who leaves the mesh in some direction comes down, and whether anything is in the way.
#pragma once

#include <optional>

#include "bake/facets/shard.hpp"
#include "bake/jumps/footing.hpp"

namespace wend::detail {

/// The walk from the mesh's edge to where the floor ends.
struct RunUp {
    Stance start;
    VecXZ heading;  ///< Of length 1.
    Stance lip;
    VecXZ brink;
};

/// The body goes level from the lip until it is over `touchdown`, falls to it, and walks on to `end`.
struct Leap {
    RunUp run_up;
    Stance touchdown;
    Stance end;
    bool jump = false;
    bool two_way = false;
};

class Leaps {
public:
    Leaps(const GroundData& ground, const Frame& frame, const Facets& facets, const Footing& footing,
          Memory* memory)
        : ground_(ground),
          frame_(frame),
          facets_(facets),
          footing_(footing),
          faces_(frame, memory),
          solids_(memory) {}

    /// After the facets have changed.
    void forget() { binned_ = false; }

    // These three look only at the ground, which is quick. `is_clear` has the last word.
    [[nodiscard]] std::optional<RunUp> run_up(const Stance& start, VecXZ heading) const;
    [[nodiscard]] std::optional<Leap> drop(const RunUp& run_up) const;
    /// To the same level if there is one, and otherwise to as low as `max_drop`.
    [[nodiscard]] std::optional<Leap> jump(const RunUp& run_up) const;

    bool is_clear(const Leap& leap, std::span<const Source> sources);
    /// Straight after `is_clear` has passed it: the tallest of the mesh's heights that clears it, in metres.
    double tallest_through(const Leap& leap);
    /// Then the widest body of that height, in metres, as far as the tile's margin shows.
    double widest_through(const Leap& leap, double height, std::span<const Source> sources);
    /// Cells from the baked walker's flight to the nearest thing beside it, up to `most`.
    double room_beside(const Leap& leap, double most, std::span<const Source> sources);
    /// Whether a wall stands on the straight line between two places.
    bool is_walled_off(const Stance& one, const Stance& other);

private:
    class Room;

    void bin_faces();
    [[nodiscard]] std::optional<Leap> jump_down_to(const RunUp& run_up, float lowest) const;
    [[nodiscard]] std::optional<Leap> land(const RunUp& run_up, const Stance& touchdown) const;

    // For a body that reaches from `foot` up to `head`.
    [[nodiscard]] bool hits(const Facet& facet, VecXZ at, float foot, float head) const;
    [[nodiscard]] bool hits(Shard face, VecXZ at, float foot, float head) const;
    [[nodiscard]] bool hits(const Volume& solid, VecXZ at, float foot, float head) const;
    bool fits(VecXZ at, float foot, float head);
    bool flies(VecXZ from, VecXZ to, float foot, float head);
    bool walks(Stance from, const Stance& to, VecXZ heading, float height);
    bool clears(const Leap& leap, float height);
    /// Cells. A hair less than the mesh keeps, so that the body fits at its edge.
    [[nodiscard]] double girth() const { return std::max(frame_.clearance - 0.17, Footing::pace); }

    const GroundData& ground_;
    const Frame& frame_;
    const Facets& facets_;
    const Footing& footing_;
    BoxGrid faces_;  ///< The panels, the standable facets and the others, numbered in that order.
    bool binned_ = false;
    Vector<const Volume*> solids_;  ///< Near the leap that is being judged.
};

}  // namespace wend::detail
