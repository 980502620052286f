#pragma once

#include "mesh/query/wall_finder.hpp"

namespace wend::detail {

/// Convex polygons, counter-clockwise, one after another in one buffer.
class ConvexParts {
public:
    explicit ConvexParts(Memory* memory) : corners_(memory), ends_(memory) {}

    [[nodiscard]] std::size_t size() const { return ends_.size(); }
    [[nodiscard]] std::span<const VecXZ> operator[](std::size_t index) const {
        const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
        return std::span(corners_).subspan(begin, ends_[index] - begin);
    }

    void add(std::span<const VecXZ> part) {
        corners_.insert(corners_.end(), part.begin(), part.end());
        ends_.push_back(corners_.size());
    }
    void clear() {
        corners_.clear();
        ends_.clear();
    }

private:
    Vector<VecXZ> corners_;
    Vector<std::size_t> ends_;
};

/// Divides a polygon into the parts where a body's centre can be, and those where it cannot.
class Partitioner {
public:
    Partitioner(const MeshView& view, Memory* memory);

    void divide(Place place);

    /// Of the polygon that was last divided.
    [[nodiscard]] const ConvexParts& roomy() const { return roomy_; }
    [[nodiscard]] const ConvexParts& cramped() const { return cramped_; }

private:
    /// The lines from a wall across its zone: parallel from a piece, and spreading from a corner.
    struct Rays {
        [[nodiscard]] VecXZ through(VecXZ point) const { return centre ? point - *centre : heading; }

        VecXZ heading{};
        std::optional<VecXZ> centre{};
    };

    [[nodiscard]] double least_distance(const Edge& edge) const;
    void take_wall(PolygonEdge wall);
    void make_sector(const Jut& jut);
    void cast_zone(PolygonEdge wall, const Rays& rays);
    bool narrow(std::span<const VecXZ> beam, const Edge& portal, const Rays& rays);
    void take_zone();
    bool zone_overlaps(std::span<const VecXZ> part);
    void split(std::span<const VecXZ> part);

    MeshView view_;
    double sag_;  ///< Quanta that a chord may stray from its arc.
    WallFinder walls_;
    WallFinder fans_;
    Place place_;
    Vector<VecXZ> outline_;
    Rect bounds_;
    Vector<VecXZ> zone_;  ///< What one piece or corner of a wall keeps the body out of. It is convex.
    ConvexParts beams_;   ///< Parts of a zone on their way to the polygon, and where each has got to.
    Vector<Place> beam_places_;
    ConvexParts roomy_;
    ConvexParts cramped_;
    ConvexParts kept_;
    Vector<VecXZ> inside_;
    Vector<VecXZ> outside_;
    Vector<VecXZ> spare_;
};

}  // namespace wend::detail
