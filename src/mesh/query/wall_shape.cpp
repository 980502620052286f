#include "mesh/query/wall_shape.hpp"

namespace wend::detail {
namespace {

/// Only a damaged mesh has more round a vertex.
constexpr int most_fan_polygons = 1 << 20;

/// A corner that turns by less than this angle's cosine is round enough.
constexpr double sharp_cosine = 0.7;

/// The wall that ends where one starts. Null if they are sides of one polygon, which make no jut.
template <class IsWall>
const Edge* wall_before(const MeshView& view, PolygonEdge wall, IsWall is_wall) {
    const Edge* in = previous_in(wall.place.edges(), wall.edge);
    if (is_wall(*in)) return nullptr;
    for (int count = 0; !is_wall(*in) && count < most_fan_polygons; ++count) {
        const std::span<const Edge> ring = view.mesh.tiles().beyond(*in).edges();
        in = previous_in(ring, edge_from(ring, wall.edge->from));
    }
    return in;
}

const Edge* wall_before(const MeshView& view, PolygonEdge wall) {
    return wall_before(view, wall, [&](const Edge& edge) { return view.is_wall(edge); });
}

const Edge* wall_after(const MeshView& view, PolygonEdge wall) {
    const Edge* out = next_in(wall.place.edges(), wall.edge);
    if (view.is_wall(*out)) return nullptr;
    for (int count = 0; !view.is_wall(*out) && count < most_fan_polygons; ++count)
        out = edge_from(view.mesh.tiles().beyond(*out).edges(), out->from);
    return out;
}

/// Two walls that meet at a jut.
struct Wedge {
    static std::optional<Wedge> of(const Edge* in, const Edge* out) {
        if (in == nullptr || out == nullptr) return std::nullopt;
        const VecXZ before = in->end() - in->start();
        const VecXZ after = out->end() - out->start();
        const double turn = cross(before, after);
        if (turn > 0 || (turn == 0 && dot(before, after) > 0)) return std::nullopt;
        const double first = length(before);
        const double second = length(after);
        return Wedge{{out->start(), before * (1 / first), after * (1 / second)}, std::min(first, second)};
    }

    /// The cut across its tip, which touches the widest circle that the two walls hold, up to the view's
    /// rounding.
    [[nodiscard]] std::optional<WallPiece> cut(const BodySize& size) const {
        const double cosine = dot(tip.in, tip.out);
        if (size.rounding == 0 || cosine > sharp_cosine || cosine < -0.99) return std::nullopt;
        const double half_sine = std::sqrt((1 - cosine) / 2);
        const double half_cosine = std::sqrt((1 + cosine) / 2);
        const double tangent = std::min(size.rounding * half_sine / half_cosine, shorter);
        const double trim =
            std::min({tangent / (1 + half_cosine), 0.499 * shorter, deepest_cut * size.rounding / half_sine});
        return WallPiece{tip.at - tip.in * trim, tip.at + tip.out * trim};
    }

    Jut tip;
    double shorter;  ///< Of the two, in quanta.
};

std::optional<WallPiece> cut_between(const MeshView& view, const Edge* in, const Edge* out) {
    const std::optional<Wedge> wedge = Wedge::of(in, out);
    return wedge ? wedge->cut(view.size) : std::nullopt;
}

}  // namespace

Few<Jut, 2> juts_at(const MeshView& view, PolygonEdge wall) {
    Few<Jut, 2> juts;
    const std::optional<Wedge> wedge = Wedge::of(wall_before(view, wall), wall.edge);
    if (!wedge) return juts;
    if (const std::optional<WallPiece> cut = wedge->cut(view.size)) {
        const VecXZ across = unit(cut->to - cut->from);
        juts.add({cut->from, wedge->tip.in, across});
        juts.add({cut->to, across, wedge->tip.out});
    } else {
        juts.add(wedge->tip);
    }
    return juts;
}

std::optional<Jut> banned_jut_at(const MeshView& view, PolygonEdge border) {
    const Edge* const in = wall_before(view, border, [&](const Edge& edge) { return !view.allows(edge); });
    const std::optional<Wedge> wedge = Wedge::of(in, border.edge);
    return wedge ? std::optional(wedge->tip) : std::nullopt;
}

Few<WallPiece, 3> pieces_of(const MeshView& view, PolygonEdge wall) {
    Few<WallPiece, 3> pieces;
    WallPiece rest{wall.edge->start(), wall.edge->end()};
    if (view.size.rounding != 0) {
        if (const std::optional<WallPiece> cut = cut_between(view, wall_before(view, wall), wall.edge)) {
            pieces.add(*cut);
            rest.from = cut->to;
        }
        if (const std::optional<WallPiece> cut = cut_between(view, wall.edge, wall_after(view, wall))) {
            pieces.add(*cut);
            rest.to = cut->from;
        }
    }
    pieces.add(rest);
    return pieces;
}

}  // namespace wend::detail
