// Cuts the ground at right angles to an edge, and walks out along the cut to the next tread.
#pragma once

#include "bake/facets/facet_finder.hpp"

namespace wend::detail {

/// The side of a facet, which is on its left. Its own x is along it and z outward, in cells, and y is above
/// it.
struct OpenEdge {
    Vec3 from;
    VecXZ heading;     ///< Of length 1.
    double grade = 0;  ///< Metres a cell.

    [[nodiscard]] Vec3 to_edge(Vec3 point) const {
        const VecXZ offset = plan(point - from);
        const double along = dot(offset, heading);
        return {along, point.y - from.y - grade * along, cross(offset, heading)};
    }
    [[nodiscard]] VecXZ at(double along, double out = 0) const {
        return plan(from) + heading * along - left_of(heading) * out;
    }
    [[nodiscard]] float height(double along) const { return static_cast<float>(from.y + grade * along); }
};

/// What a walker finds who leaves an edge at some point.
struct Foothold {
    enum class Kind : std::uint8_t {
        covered,  ///< Other ground lies over the edge.
        trim,     ///< Only trim, whose own edge is the ledge.
        step,     ///< Ground to step onto.
        ledge,    ///< None.
        shallow,  ///< Only ledges too shallow to stand on, and more than a step in all.
    };

    Kind kind = Kind::covered;
    float gap = 0;               ///< Cells to where a step lands.
    float rise = 0;              ///< Metres. Past shallow ledges, to the last within a step.
    std::uint32_t facet = none;  ///< The step over the edge, or the ground or trim beyond it.
};

class Section {
public:
    Section(const Frame& frame, const Facets& facets, FacetFinder& finder, Memory* memory)
        : frame_(frame),
          facets_(facets),
          finder_(finder),
          kept_(memory),
          triangles_(memory),
          lines_(memory) {}

    /// Takes in the ground beside a stretch of an edge of a facet.
    void gather(const OpenEdge& edge, Tag own, double first, double last);
    /// Whether any of it is a step up.
    [[nodiscard]] bool has_higher_ground() const;
    /// At a point of that stretch.
    Foothold cross_at(double along);
    /// The first place after a point where a corner of other ground is within a step and a crack of the edge.
    [[nodiscard]] double next_ground(double along) const;
    /// The first place after a point where that may start to change. Up to there, it changes once at most.
    [[nodiscard]] double next_change(double along) const;

    /// The cells for which a steep face that rises from an edge is within a step of it. This replaces the
    /// stretch.
    float low_rise_at(const OpenEdge& edge, double along);

private:
    /// Of a point, in the edge's frame, for each of four triangles.
    struct Corners {
        Float4 along;
        Float4 y;
        Float4 out;
    };

    /// Four, a lane for each. One that is missing lies before the edge's start.
    struct Triangles {
        std::array<Corners, 3> corners;
        Int4 tags;

        [[nodiscard]] Float4 least(Float4 Corners::* axis) const {
            return min(min(corners[0].*axis, corners[1].*axis), corners[2].*axis);
        }
        [[nodiscard]] Float4 most(Float4 Corners::* axis) const {
            return max(max(corners[0].*axis, corners[1].*axis), corners[2].*axis);
        }
        [[nodiscard]] Int4 are(Tag::Bits kind) const { return splat(0) < (tags & splat(kind)); }
    };

    /// A triangle's cut, going outward.
    struct Line {
        float start;
        float end;
        float start_y;
        float grade;
        Tag tag;

        [[nodiscard]] float y_at(float out) const { return start_y + grade * (out - start); }
    };

    struct Lines;
    class Projector;
    class Walk;

    [[nodiscard]] Extent surroundings(float below, float above) const;
    void take_in(bool steep);
    [[nodiscard]] std::span<const Triangles> triangles() const { return {triangles_.data(), count_}; }
    bool cut(double along, std::size_t first);

    const Frame& frame_;
    const Facets& facets_;
    FacetFinder& finder_;
    OpenEdge edge_;
    Tag own_{};
    double first_ = 0;
    double last_ = 0;
    bool has_steep_ = false;         ///< Steep ground is taken in only once it matters.
    RawVector<std::uint32_t> kept_;  ///< Places in what the finder listed.
    RawVector<Triangles> triangles_;
    std::size_t count_ = 0;  ///< Of those in use.
    RawVector<Line> lines_;
    std::size_t line_count_ = 0;
    std::uint32_t cover_ = none;  ///< The facet that the last cut found a step over the edge.
    bool in_reach_ = false;       ///< One of those is standable, and within a step.
};

}  // namespace wend::detail
