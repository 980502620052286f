// Where an upright cylinder can stand and walk, by brute force. It shares nothing with the bake.
#pragma once

#include <wend/mesh/settings.hpp>

#include <optional>

#include "bake/oracle/lattice.hpp"

namespace wend::testing {

/// The cylinder. Its base is at the height of the ground under its centre.
struct Body {
    Walker walker;
    double tread = 0;  ///< Metres of depth that ground needs for a step to start or end on it.
    double crack = 0;  ///< Metres of the widest gap that is bridged, along an axis of the lattice.
    /// Takes the strict side of what is left open. It keeps its radius from the foot of a tall steep face and
    /// from all ground without headroom, and neither a bridged crack nor the narrow tip of a tread is a
    /// tread.
    bool wary = false;
};

/// A place on a lattice line where something faces up, or where a crack is bridged.
struct Spot {
    std::int32_t line = 0;
    std::int32_t next = -1;                              ///< On the same line.
    std::array<std::int32_t, 4> beside{-1, -1, -1, -1};  ///< Where a step to each side leads, if anywhere.
    float y = 0;
    float top = 0;             ///< Of whatever is low enough to step over here; at least `y`.
    float ceiling = 0;         ///< The lowest of all else above.
    float base = 0;            ///< The height of the tread that one climbs here from; `y` on a tread.
    std::int32_t island = -1;  ///< Equal where a walk joins; -1 where the body cannot stand.
    bool gentle = false;       ///< Within the slope limit.
    bool tread = false;
    bool thin = false;       ///< Too narrow for a tread, whatever it goes on to.
    bool near_edge = false;  ///< Within the radius of a wall or a ledge.
};

/// It finds a wall or a ledge up to 1.5 spacings nearer than it is, or up to 0.7 farther.
class Oracle {
public:
    /// The lattice must outlive it.
    Oracle(const Lattice& lattice, const Body& body);

    [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }
    [[nodiscard]] Vec3 position(const Spot& spot) const { return lattice_->position(spot.line, spot.y); }
    /// Square metres.
    [[nodiscard]] double island_area(int island) const { return island_areas_[island]; }
    /// The island on one of the four lines round a point, nearest in height and within `vertical` metres.
    [[nodiscard]] std::optional<int> island_at(Vec3 point, double vertical) const;

    /// Whether the body would stand on one of those lines if it were short enough.
    [[nodiscard]] bool lacks_only_headroom(Vec3 point, double vertical) const;

    /// Whether, on one of those lines, the body reaches within `reach` metres over a flight that starts under
    /// it, and touches nothing higher than that.
    [[nodiscard]] bool is_lifted_clear(Vec3 point, double vertical, double reach) const;

private:
    [[nodiscard]] std::vector<float> soles() const;
    void find_spots();
    void add_spot(int line, float y, bool gentle);
    void find_treads();
    void spread_treads();
    [[nodiscard]] std::vector<int> treads() const;
    [[nodiscard]] int step_to(const Spot& from, int line, double most) const;
    void join(double most);
    void bridge_cracks();
    void bridge(Spot from, int side);
    void find_bases();
    void cut_tall_steps();
    [[nodiscard]] bool is_edge(const Spot& spot) const;
    [[nodiscard]] std::vector<int> edges() const;
    std::vector<char> blocked();
    void find_islands(const std::vector<char>& blocked);
    template <class Visit>
    void for_each_within(int centre, double radius, Visit visit) const;

    const Lattice* lattice_;
    Body body_;
    std::vector<std::int32_t> first_;  ///< Each line's first spot.
    std::vector<Spot> spots_;
    std::vector<double> island_areas_;
};

/// Whether the body stands at both points, to 10 cm in height, and can walk from one to the other.
bool oracle_walks(const Building& building, const Body& body, double spacing, Vec3 from, Vec3 to);

}  // namespace wend::testing
