// Turns every face upward, and leaves out those that add no ground.
#include <numeric>
#include <tuple>

#include "base/hash.hpp"
#include "mesh/polygons/draft.hpp"

namespace wend::detail {
namespace {

/// A face that rises by more than this many times its run is a wall.
constexpr double upright_grade = 50;

/// How a face lies, with its corners welded.
struct Figure {
    double twice_area = 0;  ///< In square quanta; negative when it is clockwise.
    double width = 0;       ///< In quanta, roughly.
    double rise = 0;        ///< Metres from its lowest corner to its highest.
    bool upright = false;
};

Figure figure_of(const Draft& draft, std::uint32_t face) {
    const std::span<const PolygonSoup::Corner> corners = draft.soup.corners_of(draft.soup.faces[face]);
    const auto position = [&](PolygonSoup::Corner corner) {
        const VecXZ at = draft.points[corner.vertex].vec();
        return Vec3{at.x, draft.soup.vertices[corner.vertex].y * draft.layout.quanta_per_metre, at.z};
    };
    const Vec3 last = position(corners.back());
    Vec3 from;
    Vec3 normal;
    Box bounds;
    double swept = 0;  // Twice the area, with no part cancelling another.
    double perimeter = 0;
    for (const PolygonSoup::Corner corner : corners) {
        const Vec3 to = position(corner) - last;
        normal = normal + cross(from, to);
        swept += std::abs(cross(from, to).y);
        perimeter += length(plan(to - from));
        bounds.include(to);
        from = to;
    }
    return {.twice_area = normal.y,
            .width = 2 * swept / std::max(perimeter, 1.0),
            .rise = (bounds.max.y - bounds.min.y) * draft.layout.quantum,
            .upright = length(plan(normal)) > upright_grade * std::abs(normal.y)};
}

/// Gives the face's corners a ring, in either order, without sides of no length.
void append_ring(Draft& draft, std::uint32_t face, bool reversed) {
    const std::span<const PolygonSoup::Corner> corners = draft.soup.corners_of(draft.soup.faces[face]);
    const std::uint32_t first = draft.rings[face] = count_of(draft.sides);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const PolygonSoup::Corner& one = corners[reversed ? corners.size() - 1 - i : i];
        const PolygonSoup::Corner& other =
            corners[(reversed ? 2 * corners.size() - 2 - i : i + 1) % corners.size()];
        if (draft.points[one.vertex] == draft.points[other.vertex]) continue;
        draft.sides.push_back({.from = draft.points[one.vertex],
                               .y = draft.soup.vertices[one.vertex].y,
                               .face = face,
                               .next = count_of(draft.sides) + 1,
                               .wall = reversed ? other.wall : one.wall});
    }
    draft.sides.back().next = first;
}

/// A face's place in an order that puts it beside those that repeat it.
struct Likeness {
    std::uint64_t hash = 0;
    double y = 0;
    std::uint32_t face = 0;
    std::uint32_t lowest_side = 0;
};

Likeness likeness_of(const Draft& draft, std::uint32_t face) {
    Likeness likeness{.face = face, .lowest_side = draft.rings[face]};
    draft.for_each_side(face, [&](std::uint32_t index) {
        const Draft::Side& side = draft.sides[index];
        likeness.hash += mix(order_of(side.from));
        likeness.y += side.y;
        if (side.from < draft.sides[likeness.lowest_side].from) likeness.lowest_side = index;
    });
    return likeness;
}

bool same_rings(const Draft& draft, std::uint32_t first, std::uint32_t other_first) {
    std::uint32_t one = first;
    std::uint32_t other = other_first;
    do {
        const Draft::Side& a = draft.sides[one];
        const Draft::Side& b = draft.sides[other];
        if (a.from != b.from || std::abs(a.y - b.y) > draft.same_height()) return false;
        one = a.next;
        other = b.next;
    } while (one != first);
    return other == other_first;
}

/// Of the faces that repeat one another the first is kept, with the area and flags of the last.
void take_over(Draft& draft, std::uint32_t kept, std::uint32_t dropped) {
    if (draft.ranks[dropped] < draft.ranks[kept]) return;
    draft.ranks[kept] = draft.ranks[dropped];
    draft.soup.faces[kept].area = draft.soup.faces[dropped].area;
    draft.soup.faces[kept].flags = draft.soup.faces[dropped].flags;
}

void drop_repeated_faces(Draft& draft) {
    Vector<Likeness> order(draft.memory);
    order.reserve(draft.rings.size());
    for (std::uint32_t face = 0; face < draft.rings.size(); ++face) {
        if (draft.rings[face] != none) order.push_back(likeness_of(draft, face));
    }
    std::ranges::sort(order, {}, [](const Likeness& one) { return std::tuple(one.hash, one.y, one.face); });
    for (std::size_t i = 1; i < order.size(); ++i) {
        if (!same_rings(draft, order[i - 1].lowest_side, order[i].lowest_side)) continue;
        if (order[i - 1].face < order[i].face) std::swap(order[i - 1], order[i]);
        const std::uint32_t later = order[i - 1].face;
        if (draft.soup.unites) take_over(draft, order[i].face, later);
        draft.doubt(Doubt::repeated, later);
        draft.for_each_side(later, [&](std::uint32_t side) { draft.sides[side].wall = true; });
        draft.rings[later] = none;
    }
}

}  // namespace

bool Draft::is_sliver(std::uint32_t face) const { return figure_of(*this, face).width <= 8 * reach(); }

void ring_faces(Draft& draft) {
    draft.rings.assign(draft.soup.faces.size(), none);
    draft.sides.reserve(draft.soup.corners.size());
    draft.ranks.resize(draft.rings.size());
    std::iota(draft.ranks.begin(), draft.ranks.end(), 0U);
    Vector<Figure> figures(draft.rings.size(), draft.memory);
    double balance = 0;
    for (std::uint32_t face = 0; face < figures.size(); ++face) {
        if (draft.soup.faces[face].area != 0) figures[face] = figure_of(draft, face);
        balance += figures[face].twice_area;
    }
    const auto is_contrary = [&](std::uint32_t face) {
        return (figures[face].twice_area < 0) != (balance < 0);
    };
    for (std::uint32_t face = 0; face < figures.size(); ++face) {
        if (draft.soup.faces[face].area == 0) continue;
        const Figure& figure = figures[face];
        const bool thin = figure.width <= draft.reach();
        const bool tall = figure.rise > draft.step && !draft.soup.rough;
        if (figure.upright && (thin || tall) && figure.rise > draft.same_height()) {
            draft.doubt(Doubt::upright, face);
        } else if (thin && (figure.width <= draft.reach() / 4 || is_contrary(face))) {
            // Rounding may have turned it over. Its neighbours are near enough to be joined without it.
            draft.doubt(Doubt::flat, face);
        } else {
            append_ring(draft, face, figure.twice_area < 0);
        }
    }
    drop_repeated_faces(draft);
    for (std::uint32_t face = 0; face < figures.size(); ++face) {
        if (draft.rings[face] != none && is_contrary(face)) draft.doubt(Doubt::turned, face);
    }
}

void ring_faces_again(Draft& draft) {
    draft.sides.clear();
    draft.doubts[static_cast<std::size_t>(Doubt::crowded)] = {};
    for (std::uint32_t face = 0; face < draft.rings.size(); ++face) {
        if (draft.rings[face] == none) continue;
        const double twice_area = figure_of(draft, face).twice_area;
        if (face >= draft.ranks.size() && twice_area <= 0) {
            draft.rings[face] = none;  // A piece that welding has closed up.
        } else {
            append_ring(draft, face, twice_area < 0);
        }
    }
}

}  // namespace wend::detail
