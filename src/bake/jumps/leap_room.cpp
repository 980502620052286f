// The widest body that can make a leap: the least distance in plan from its course to anything beside it.
#include "bake/jumps/leaps.hpp"

namespace wend::detail {
namespace {

/// Metres. No wider body is looked for.
constexpr double widest_body = 4;

double distance_to_segment(VecXZ at, VecXZ from, VecXZ to) {
    return length(nearest_on_segment(at, from, to) - at);
}

/// From a segment to a point, another segment or a convex polygon.
double distance_between(VecXZ from, VecXZ to, std::span<const VecXZ> outline) {
    double least = infinity;
    std::size_t lefts = 0;
    std::size_t rights = 0;
    VecXZ a = outline.back();
    for (const VecXZ b : outline) {
        const double side = cross(b - a, from - a);
        if (side * cross(b - a, to - a) < 0 && cross(to - from, a - from) * cross(to - from, b - from) < 0)
            return 0;
        lefts += side > 0 ? 1 : 0;
        rights += side < 0 ? 1 : 0;
        least = std::min({least, distance_to_segment(b, from, to), distance_to_segment(from, a, b),
                          distance_to_segment(to, a, b)});
        a = b;
    }
    return outline.size() > 2 && std::max(lefts, rights) == outline.size() ? 0 : least;
}

}  // namespace

/// Measures round one leap, for a body of one height. Lengths in plan are in cells.
class Leaps::Room {
public:
    Room(Leaps& leaps, const Leap& leap, double height, std::span<const Source> sources)
        : leaps_(leaps),
          frame_(leaps.frame_),
          facets_(leaps.facets_),
          leap_(leap),
          sources_(sources),
          height_(static_cast<float>(height) - height_slack),
          head_(std::max(leap.run_up.lip.y, leap.touchdown.y) + height_) {}

    /// On the run up and in the air, and for a level jump on the far side too.
    double in_flight(double most) {
        const Stance& lip = leap_.run_up.lip;
        most = on_foot(leap_.run_up.start, lip, most);
        if (!leap_.two_way) return along({lip.at, leap_.touchdown.at, lip.y, head_}, most);
        most = along({lip.at, leap_.touchdown.at, std::min(lip.y, leap_.touchdown.y), head_}, most);
        return on_foot(leap_.touchdown, leap_.end, most);
    }

    /// A wider body comes down farther out: by its extra radius, or half as much again past a rough cliff.
    bool falls(double radius) {
        const VecXZ heading = leap_.run_up.heading;
        const Stance& touchdown = leap_.touchdown;
        const double walk = dot(leap_.end.at - touchdown.at, heading);
        return std::ranges::any_of(std::array{1.0, 1.5}, [&](double times) {
            const double farther = times * (radius - frame_.radius);
            const VecXZ landing = touchdown.at + heading * farther;
            const VecXZ end = touchdown.at + heading * std::max(farther, walk);
            return has_room({landing, end, touchdown.y, head_}, radius) &&
                   has_room({touchdown.at, landing, leap_.run_up.lip.y, head_}, radius);
        });
    }

private:
    /// A straight stretch, and the heights of the body along it.
    struct Sweep {
        VecXZ from;
        VecXZ to;
        float foot;
        float head;

        [[nodiscard]] Rect bounds() const { return bounds_of(std::array{from, to}); }
    };

    double on_foot(const Stance& from, const Stance& to, double most) {
        const float y = std::max(from.y, to.y);
        return along({from.at, to.at, y, y + height_}, most);
    }
    bool has_room(const Sweep& sweep, double radius) { return along(sweep, radius, radius) >= radius; }

    /// These give no more than `most`.
    template <class Face>
    [[nodiscard]] static double distance_to(const Face& face, const Sweep& sweep, float knee, double most) {
        if (face.high() <= knee) return most;
        const Extent box = face.extent();
        if (Rect{{box.min[0], box.min[2]}, {box.max[0], box.max[2]}}
                .within(sweep.bounds().grown(most))
                .empty())
            return most;
        Shard part(face);
        part.keep_above(knee);
        part.keep_below(sweep.head);
        std::array<VecXZ, Shard::capacity> room;
        return part.empty() ? most
                            : std::min(most, distance_between(sweep.from, sweep.to, part.outline(room)));
    }

    [[nodiscard]] double distance_to(std::uint32_t face, const Sweep& sweep, double most) const {
        const float knee = sweep.foot + frame_.climb;
        const std::size_t panels = facets_.panels().size();
        const std::size_t others = panels + facets_.standable().size();
        if (face < panels) return distance_to(facets_.panels()[face], sweep, knee, most);
        if (face >= others) return distance_to(facets_.others()[face - others], sweep, knee, most);
        const Facet& facet = facets_.standable()[face - panels];
        if (facet.tag.is_blocked()) return distance_to(facet, sweep, sweep.foot - frame_.climb, most);
        // A slope that rises from under the body is its floor.
        const bool is_floor = std::max(facet.plane_at(sweep.from), facet.plane_at(sweep.to)) <= knee;
        return is_floor ? most : distance_to(facet, sweep, knee, most);
    }

    [[nodiscard]] double distance_to(const Volume& volume, const Sweep& sweep) const {
        if (volume.area != 0 || volume.y_max - facets_.base() < sweep.foot - height_slack ||
            volume.y_min - facets_.base() >= sweep.head)
            return infinity;
        const auto in_metres = [&](VecXZ at) { return frame_.corner + at * frame_.layout.settings.cell; };
        return (distance_between(in_metres(sweep.from), in_metres(sweep.to), volume.points) - volume.radius) *
               frame_.cells_per_metre;
    }

    /// No more than `most`, nor than is known round the tile. It stops looking once it has less than
    /// `needed`.
    double along(const Sweep& sweep, double most, double needed = 0) {
        const Rect bounds = sweep.bounds();
        const Rect known = frame_.window();
        most = std::min({most, bounds.min.x - known.min.x, bounds.min.z - known.min.z,
                         known.max.x - bounds.max.x, known.max.z - bounds.max.z});
        // What is near settles it most often, and spares listing the rest.
        for (const double reach : {most / 3, most}) {
            if (most < needed) return most;
            const Levels levels{sweep.foot - frame_.climb, sweep.head};
            for (const std::uint32_t face : leaps_.faces_.find(Extent::of(bounds.grown(reach), levels))) {
                most = distance_to(face, sweep, most);
                if (most < needed) return most;
            }
            if (most <= reach) break;
        }
        for (const Source& source : sources_) {
            if (source.kind == Source::Kind::volume)
                most = std::min(most, distance_to(leaps_.ground_.volumes[source.index], sweep));
        }
        return most;
    }

    Leaps& leaps_;
    const Frame& frame_;
    const Facets& facets_;
    const Leap& leap_;
    std::span<const Source> sources_;
    float height_;
    float head_;  ///< While it is in the air.
};

double Leaps::room_beside(const Leap& leap, double most, std::span<const Source> sources) {
    bin_faces();
    return Room(*this, leap, frame_.layout.settings.walker.height, sources).in_flight(most);
}

double Leaps::widest_through(const Leap& leap, double height, std::span<const Source> sources) {
    // Sizes are whole centimetres. The odd slack keeps rounding from deciding one that was modelled so.
    constexpr double centimetres = 100;
    constexpr double slack = 0.137;
    const double cells = frame_.cells_per_metre / centimetres;
    const double own = least_link_radius(frame_.layout.settings.walker);
    Room room(*this, leap, height, sources);
    const double flight = room.in_flight(widest_body * frame_.cells_per_metre);
    const std::int32_t least = floor_to_int(own * centimetres);
    const std::int32_t most = floor_to_int(flight / cells + slack);
    const auto falls = [&](std::int32_t size) { return leap.two_way || room.falls((size - slack) * cells); };
    if (most <= least || falls(most)) return std::max(most / centimetres, own);
    std::int32_t passes = least;
    for (std::int32_t fails = most; fails - passes > 1;) {
        const std::int32_t middle = (passes + fails) / 2;
        (falls(middle) ? passes : fails) = middle;
    }
    return std::max(passes / centimetres, own);
}

}  // namespace wend::detail
