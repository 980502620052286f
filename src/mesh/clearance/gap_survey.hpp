// How wide a body can cross a polygon, from any point of its portals to any other.
//
// The distance to the nearest wall rises and falls along a portal, and each rise is a gap. Inside the
// polygon, ground that is too near a wall can part two points only at a saddle of that distance: midway
// between two walls, or where a portal comes nearest to one. The line through a saddle to its wall is a
// pinch. As the polygon is convex, a body gets from one point to another unless a pinch that it does not fit
// has them on opposite sides. These are the local clearances of Kallmann's "Dynamic and robust local
// clearance triangulations" (2014), kept beside the polygons so that those need no refining.
#pragma once

#include "mesh/query/raycast.hpp"

namespace wend::detail {

/// What a wide body asks of a survey.
struct Girth {
    Girth() = default;
    explicit Girth(const MeshView& view);

    /// Whether it gets from one point of a polygon to another, when it fits at both.
    [[nodiscard]] bool passes(Place place, std::span<const Pinch> pinches, VecXZ from, VecXZ to) const {
        const VecXZ corner = place.face().min.vec();
        for (const Pinch& pinch : pinches) {
            if (pinch.clearance >= need) break;
            if (pinch.is_on_left(from - corner) != pinch.is_on_left(to - corner)) return false;
        }
        return true;
    }

    SurveyScope scope;
    std::uint16_t need = 0;  ///< The least clearance that it passes, which leaves a hair to spare.
};

/// A stretch of a portal that a body fits all along: a run of gaps. Its places are parts of the portal.
struct Opening {
    [[nodiscard]] VecXZ point(double part) const { return lerp(edge->start(), edge->end(), part); }
    /// The body surely fits here.
    [[nodiscard]] double inside() const { return first_gap->peak; }
    // Roughly where it starts and ends.
    [[nodiscard]] double first() const { return shore(*first_gap, 0, 1, 0); }
    [[nodiscard]] double last() const { return shore(*last_gap, 3, 2, 2); }
    // It and no other opening lies between these.
    [[nodiscard]] double before() const { return first_gap->along[0] / gap_steps; }
    [[nodiscard]] double after() const { return last_gap->along[3] / gap_steps; }

    const Edge* edge;
    const Gap* first_gap;
    const Gap* last_gap;
    std::uint16_t need;
    bool is_alone;  ///< The portal has no other.

private:
    [[nodiscard]] double shore(const Gap& gap, int valley, int crest, int clearance) const {
        const double depth = std::max(need - gap.clearance[clearance], 0);
        const double rise = std::max(gap.clearance[1] - gap.clearance[clearance], 1);
        return (gap.along[valley] * rise + (gap.along[crest] - gap.along[valley]) * depth) /
               (rise * gap_steps);
    }
};

/// Calls `visit` with each opening of a polygon's portals, banned ones too, round its ring.
template <class Visit>
void for_each_opening(Place place, std::span<const Gap> gaps, std::uint16_t need, Visit visit) {
    const Edge* const ring = place.edges().data();
    const Gap* const end = gaps.data() + gaps.size();
    const auto next_open = [&](const Gap* gap) {
        while (gap != end && gap->clearance[1] < need) ++gap;
        return gap;
    };
    std::uint32_t before = none;
    for (const Gap* next = next_open(gaps.data()); next != end;) {
        const Gap* const first = next;
        const Gap* last = first;
        while (last->clearance[2] >= need && last + 1 != end && last[1].edge == first->edge) ++last;
        next = next_open(last + 1);
        const bool is_alone =
            std::exchange(before, first->edge) != first->edge && (next == end || next->edge != before);
        visit(Opening{ring + first->edge, first, last, need, is_alone});
    }
}

class GapSurvey {
public:
    explicit GapSurvey(Memory* memory)
        : raycaster_(memory),
          near_walls_(memory),
          juts_(memory),
          ends_(memory),
          valleys_(memory),
          gaps_(memory),
          pinches_(memory) {}

    /// From the mesh's cache, to which it adds. They last until the mesh is edited.
    PolygonGaps of(const MeshView& view, Place place, SurveyScope scope) {
        const std::optional<PolygonGaps> known = view.mesh.gaps().find(place, scope);
        return known ? *known : survey(view, place, scope);
    }

private:
    /// A point of a portal, and the wall that is nearest it.
    struct Sounding {
        double part;
        WallPoint wall;
    };
    struct Subject {
        const MeshView& view;
        Place place;
        double range;
    };

    PolygonGaps survey(const MeshView& view, Place place, SurveyScope scope);
    Sounding sound(const Subject& subject, const Edge& portal, double part, double limit);
    double sound_ends(const Subject& subject);
    void find_near_walls(const Subject& subject, double reach);
    void find_valleys(const Subject& subject, const Edge& portal);
    Sounding find_peak(const Subject& subject, const Edge& portal, Sounding low, Sounding high);
    double crest_between(const Subject& subject, const Edge& portal, const Sounding& valley,
                         const Sounding& peak);
    void add_gaps(const Subject& subject, const Edge& portal);
    void add_pinch(const Subject& subject, VecXZ through, VecXZ direction, double clearance);
    bool meets_wall(const Subject& subject, VecXZ from, VecXZ to);
    void add_pinches_between_walls(const Subject& subject, double widest);

    Raycaster raycaster_;
    Vector<WallPiece> near_walls_;
    Vector<Jut> juts_;
    Vector<WallPoint> ends_;  ///< For each vertex of the ring, and the first again.
    Vector<Sounding> valleys_;
    Vector<Gap> gaps_;
    Vector<Pinch> pinches_;
};

}  // namespace wend::detail
