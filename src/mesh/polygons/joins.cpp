// Sides join when they run between the same two points, in opposite directions, within a step of each other.
#include <tuple>

#include "mesh/polygons/draft.hpp"
#include "mesh/polygons/vertex_tree.hpp"

namespace wend::detail {
namespace {

/// Of the sides between two points, how many above it in height each is tried with.
constexpr std::size_t most_rivals = 8;

/// A side by its ends in their own order, whichever direction it runs in.
struct Stretch {
    std::array<std::uint64_t, 2> ends;  ///< By `order_of`.
    std::array<double, 2> heights;
    std::uint32_t side;
    bool backward;
};

/// Two sides that could join. The least is the best.
struct Match {
    std::int32_t mismatch;  ///< In multiples of what counts as the same height.
    double fall;            ///< How steeply both faces drop away from the join.
    std::uint32_t one;
    std::uint32_t other;
};

/// The grade of a side's face, going in from the side.
double inward_grade(const Draft& draft, std::uint32_t index) {
    const Draft::Side& side = draft.sides[index];
    const Draft::Side& end = draft.sides[side.next];
    const Draft::Side* inmost = &end;
    draft.for_each_side(side.face, [&](std::uint32_t corner) {
        if (turn(side.from, end.from, draft.sides[corner].from) > turn(side.from, end.from, inmost->from))
            inmost = &draft.sides[corner];
    });
    if (inmost == &end) return 0;
    const VecXZ span = end.from.vec() - side.from.vec();
    const VecXZ offset = inmost->from.vec() - side.from.vec();
    const double level = side.y + (end.y - side.y) * dot(span, offset) / length_squared(span);
    return (inmost->y - level) / cross(unit(span), offset);
}

/// The nearest in height join first. Where a ramp starts on a floor that goes on under it, the ramp wins.
void pair_rivals(Draft& draft, std::span<const Stretch> rivals, Vector<Match>& matches) {
    matches.clear();
    bool contested = false;     // Whether a side may be in two matches.
    std::size_t unmatched = 0;  // No rival from this one on is in any.
    for (std::size_t i = 0; i < rivals.size(); ++i) {
        const Stretch& one = rivals[i];
        for (std::size_t k = i + 1; k < std::min(i + 1 + most_rivals, rivals.size()); ++k) {
            const Stretch& other = rivals[k];
            const auto [low, high] =
                std::ranges::minmax({one.heights[0] - other.heights[0], one.heights[1] - other.heights[1]});
            const double mismatch = std::max(-low, high);
            const double closest = std::max(low, -high);
            if (one.backward == other.backward || (draft.soup.rough ? closest : mismatch) > draft.step)
                continue;
            matches.push_back(
                {floor_within(mismatch / draft.same_height(), 0, INT32_MAX), 0, one.side, other.side});
            contested = contested || i < unmatched;
            unmatched = std::max(unmatched, k + 1);
        }
    }
    if (contested) {
        for (Match& match : matches)
            match.fall = -inward_grade(draft, match.one) - inward_grade(draft, match.other);
        std::ranges::sort(matches, {}, [](const Match& match) {
            return std::tuple(match.mismatch, match.fall, match.one, match.other);
        });
    }
    for (const Match& match : matches) {
        if (!draft.is_open(match.one) || !draft.is_open(match.other)) continue;
        draft.sides[match.one].twin = match.other;
        draft.sides[match.other].twin = match.one;
    }
    for (const Match& match : matches) {
        for (const std::uint32_t side : {match.one, match.other}) {
            if (match.mismatch != 0 || !draft.is_open(side)) continue;
            draft.sides[side].wall = true;
            draft.doubt(Doubt::crowded, draft.sides[side].face);
        }
    }
}

void pair_sides(Draft& draft) {
    Vector<Stretch> stretches(draft.memory);
    stretches.reserve(draft.sides.size());
    for (std::uint32_t side = 0; side < draft.sides.size(); ++side) {
        if (!draft.is_open(side)) continue;
        const Draft::Side* start = &draft.sides[side];
        const Draft::Side* end = &draft.sides[start->next];
        const bool backward = end->from < start->from;
        if (backward) std::swap(start, end);
        stretches.push_back(
            {{order_of(start->from), order_of(end->from)}, {start->y, end->y}, side, backward});
    }
    std::ranges::sort(stretches, [](const Stretch& one, const Stretch& other) {
        if (one.ends[0] != other.ends[0]) return one.ends[0] < other.ends[0];
        if (one.ends[1] != other.ends[1]) return one.ends[1] < other.ends[1];
        return std::pair(one.heights[0] + one.heights[1], one.side) <
               std::pair(other.heights[0] + other.heights[1], other.side);
    });
    Vector<Match> matches(draft.memory);
    for (auto first = stretches.begin(); first != stretches.end();) {
        const auto end =
            std::find_if(first, stretches.end(), [&](const Stretch& one) { return one.ends != first->ends; });
        pair_rivals(draft, {first, end}, matches);
        first = end;
    }
}

/// Splits each open side at the ends of other open sides that lie on it.
class Splitter {
public:
    explicit Splitter(Draft& draft)
        : draft_(draft),
          ends_(open_ends(draft)),
          places_(places_of(ends_)),
          tree_(places_, draft.memory),
          cuts_(draft.memory) {}

    /// How many ends it has found on sides so far.
    [[nodiscard]] std::size_t met() const { return met_; }

    void split(std::uint32_t index) {
        const Draft::Side side = draft_.sides[index];
        const Draft::Side end = draft_.sides[side.next];
        const std::int64_t whole = dot_from(side.from, end.from, end.from);
        const auto height = [&](std::int64_t along) {
            return side.y + (end.y - side.y) * (static_cast<double>(along) / static_cast<double>(whole));
        };
        cuts_.clear();
        tree_.for_each_near(side.from, end.from, draft_.reach(), [&](std::uint32_t place) {
            const Point at = places_[place];
            ++met_;
            const std::int64_t along = dot_from(side.from, end.from, at);
            if (along > 0 && along < whole && has_end(at, height(along)) && is_nearest(side, end.from, at))
                cuts_.emplace_back(along, at);
        });
        std::ranges::sort(cuts_);
        for (const auto& [along, at] : cuts_) {
            index = draft_.sides[index].next = count_of(draft_.sides);
            draft_.sides.push_back({.from = at, .y = height(along), .face = side.face, .next = side.next});
        }
    }

private:
    using End = std::pair<Point, double>;

    static Vector<End> open_ends(const Draft& draft) {
        Vector<End> ends(draft.memory);
        for (std::uint32_t side = 0; side < draft.sides.size(); ++side) {
            if (!draft.is_open(side)) continue;
            for (const std::uint32_t corner : {side, draft.sides[side].next})
                ends.emplace_back(draft.sides[corner].from, draft.sides[corner].y);
        }
        sort_and_drop_repeats(ends);
        return ends;
    }
    static Vector<Point> places_of(const Vector<End>& ends) {
        Vector<Point> places(ends.get_allocator());
        for (const End& end : ends) places.push_back(end.first);
        sort_and_drop_repeats(places);
        return places;
    }

    [[nodiscard]] bool has_end(Point at, double y) const {
        if (draft_.soup.rough) return true;
        const auto found = std::ranges::lower_bound(ends_, End{at, y - draft_.step});
        return found != ends_.end() && *found <= End{at, y + draft_.step};
    }
    /// Of its face's sides. Near a sharp corner, two sides that both bent to one point would meet or cross.
    [[nodiscard]] bool is_nearest(const Draft::Side& side, Point end, Point at) const {
        const auto distance_to = [&](Point a, Point b) {
            return length_squared(nearest_on_segment(at.vec(), a.vec(), b.vec()) - at.vec());
        };
        const double own = distance_to(side.from, end);
        const std::span<const PolygonSoup::Corner> corners =
            draft_.soup.corners_of(draft_.soup.faces[side.face]);
        Point from = draft_.points[corners.back().vertex];
        return std::ranges::all_of(corners, [&](PolygonSoup::Corner corner) {
            const Point to = draft_.points[corner.vertex];
            const Point start = std::exchange(from, to);
            return std::minmax(start, to) == std::minmax(side.from, end) || distance_to(start, to) > own;
        });
    }

    Draft& draft_;
    Vector<End> ends_;
    Vector<Point> places_;
    VertexTree tree_;
    Vector<std::pair<std::int64_t, Point>> cuts_;
    std::size_t met_ = 0;
};

/// Takes back the corners, from `first_added` on, that bend a wall and have joined nothing.
void straighten_walls(Draft& draft, std::uint32_t first_added) {
    for (std::uint32_t index = 0; index < draft.sides.size(); ++index) {
        Draft::Side& side = draft.sides[index];
        while (draft.is_open(index) && side.next >= first_added && draft.is_open(side.next) &&
               turn(side.from, draft.end_of(index), draft.end_of(side.next)) != 0) {
            draft.sides[side.next].wall = true;
            side.next = draft.sides[side.next].next;
        }
    }
}

}  // namespace

Result<> join_faces(Draft& draft) {
    pair_sides(draft);
    const std::uint32_t given = count_of(draft.sides);
    const std::size_t most_met = 1'000'000 + std::size_t{16} * given;
    Splitter splitter(draft);
    for (std::uint32_t side = 0; side < given; ++side) {
        if (draft.is_open(side)) splitter.split(side);
        if (splitter.met() > most_met) {
            return Error(ErrorCode::over_limit, draft.name_of(draft.sides[side].face).message(),
                         " is one of too many whose sides lie along one another; remove overlapping faces, "
                         "or weld less");
        }
    }
    if (draft.sides.size() == given) return {};
    pair_sides(draft);
    straighten_walls(draft, given);
    return {};
}

}  // namespace wend::detail
