#include "mesh/landmarks/open_ground.hpp"

#include "base/union_find.hpp"
#include "mesh/tile/cone.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t most_hole_sides = 32;

/// Of two segments with their ends.
bool segments_meet(Point a, Point b, Point c, Point d) {
    const auto apart = [](std::int64_t one, std::int64_t other) {
        return (one > 0 && other > 0) || (one < 0 && other < 0);
    };
    if (apart(turn(a, b, c), turn(a, b, d)) || apart(turn(c, d, a), turn(c, d, b))) return false;
    return turn(a, b, c) != 0 || turn(a, b, d) != 0 ||
           (std::max(a, b) >= std::min(c, d) && std::max(c, d) >= std::min(a, b));
}

/// A corner of a simple ring that can be cut off; `none` if the ring is convex. `at` goes round and round.
template <class At>
std::uint32_t find_ear(std::uint32_t count, At at) {
    const auto bend = [&](std::uint32_t i) { return turn(at(i + count - 1), at(i), at(i + 1)); };
    std::uint32_t dent = 0;
    while (dent < count && bend(dent) >= 0) ++dent;
    for (std::uint32_t i = dent + 1; dent < count && i < dent + count; ++i) {
        bool clear = bend(i) > 0;
        for (std::uint32_t other = i + 2; clear && other < i + count - 1; ++other) {
            clear = turn(at(i - 1), at(i), at(other)) < 0 || turn(at(i), at(i + 1), at(other)) < 0 ||
                    turn(at(i + 1), at(i - 1), at(other)) < 0;
        }
        if (clear) return i % count;
    }
    return none;
}

}  // namespace

OpenGround::OpenGround(const MeshTileStore& store, Memory* memory)
    : store_(store),
      tiles_(store.in_order()),
      firsts_(store.slot_count(), memory),
      vertices_(memory),
      kinds_(memory),
      holds_link_(memory),
      fill_behind_(memory),
      fill_edges_(memory),
      outline_(memory),
      hole_(memory) {
    for (const Tile* tile : tiles_) {
        firsts_[tile->slot] = total_;
        total_ = {total_.vertex + tile->vertex_count, total_.edge + tile->edges.size(),
                  total_.link + tile->link_arcs.size()};
    }
    join_seam_vertices();
    kinds_.assign(vertices_.size(), Kind::bare);
    holds_link_.assign(vertices_.size(), false);
    fill_behind_.assign(vertices_.size(), none);
    fill_edges_.reserve(vertices_.size());
    Vector<bool> followed(total_.edge, false, memory);
    for (const Tile* tile : tiles_) {
        for (Place place{tile, 0}; place.polygon < tile->faces.size(); ++place.polygon) {
            if (place.face().has_links) note_links(place);
            for (const Edge& edge : place.edges()) {
                if (edge.area == 0 && !followed[index_of(place, edge)])
                    follow_outline({place, &edge}, followed);
            }
        }
    }
}

void OpenGround::join_seam_vertices() {
    UnionFind same(tiles_.get_allocator().resource());
    same.reset(total_.vertex);
    const auto own = [&](const Tile& tile, const Edge& edge) {
        return static_cast<std::uint32_t>(firsts_[tile.slot].vertex + edge.vertex);
    };
    for (const Tile* tile : tiles_) {
        for (const Edge& edge : tile->edges) {
            if (edge.area == 0 || edge.tile == tile->slot) continue;
            const Place other = store_.beyond(edge);
            same.join(own(*tile, edge), own(*other.tile, *edge_from(other.edges(), edge.from)));
        }
    }
    vertices_.resize(total_.vertex);
    for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) vertices_[vertex] = same.find(vertex);
}

void OpenGround::note_links(Place place) {
    for (const LinkArc& link : place.tile->links_of(place.polygon)) {
        for (const Edge& edge : place.edges()) {
            if (length_squared(edge.start() - link.at) <= 1) holds_link_[vertex_of(place, edge)] = true;
        }
    }
}

/// Adds the area of each polygon that it turns through.
OpenGround::Wall OpenGround::wall_after(Wall wall, double& twice_area) const {
    const Point vertex = (wall.edge + 1)->from;
    wall.edge = next_in(wall.place.edges(), wall.edge);
    for (std::size_t steps = 0; wall.edge->area != 0 && steps < total_.edge; ++steps) {
        const Place next = store_.beyond(*wall.edge);
        wall = {next, edge_from(next.edges(), vertex)};
        twice_area +=
            static_cast<double>(next.tile->shape.twice_area(next.tile->shape.polygons[next.polygon]));
    }
    return wall;
}

void OpenGround::follow_outline(Wall first, Vector<bool>& followed) {
    outline_.clear();
    double twice_area_round = 0;
    Wall wall = first;
    for (; !followed[index_of(wall.place, *wall.edge)]; wall = wall_after(wall, twice_area_round)) {
        followed[index_of(wall.place, *wall.edge)] = true;
        outline_.push_back(wall);
    }
    if (wall.edge == first.edge && is_small_hole(twice_area_round)) {
        fill_hole();
        return;
    }
    Point before = outline_.back().edge->from;
    for (const auto& [place, edge] : outline_) {
        kinds_[vertex_of(place, *edge)] =
            turn(before, edge->from, (edge + 1)->from) > 0 ? Kind::nook : Kind::corner;
        before = edge->from;
    }
}

/// Small beside the polygons round it, and a plain ring in plan, which the wall of a spiral stair is not.
bool OpenGround::is_small_hole(double twice_area_round) const {
    const std::size_t count = outline_.size();
    if (count > most_hole_sides) return false;
    const auto at = [&](std::size_t i) { return outline_[i % count].edge->from; };
    double perimeter = 0;
    double twice_area = 0;
    for (std::size_t i = 0; i < count; ++i) {
        perimeter += length(at(i + 1).vec() - at(i).vec());
        twice_area += static_cast<double>(turn(at(0), at(i), at(i + 1)));
    }
    if (twice_area >= 0 || perimeter * perimeter > twice_area_round) return false;
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
            if (segments_meet(at(i), at(i + 1), at(j), at(j + 1))) return false;
        }
    }
    return true;
}

void OpenGround::add_filling(std::span<const Side> sides) {
    const std::uint32_t filling = count_of(fill_edges_);
    for (const Side& side : sides) {
        fill_edges_.push_back(side.edge);
        if (side.wall != none) fill_behind_[side.wall] = filling;
        if (side.twin != none) fill_edges_[side.twin].polygon = filling;
    }
    fill_edges_.push_back(sides[0].edge);
    fill_edges_[filling].portal = count_of(sides);
}

/// Cuts off ears until what is left is convex.
void OpenGround::fill_hole() {
    hole_.clear();
    for (std::size_t i = outline_.size(); i-- > 0;) {
        const auto [place, wall] = outline_[i];
        const Edge edge{.from = (wall + 1)->from,
                        .tile = place.tile->slot,
                        .polygon = place.polygon,
                        .vertex = vertex_of(place, *(wall + 1)),
                        .area = 1};
        hole_.push_back({edge, vertex_of(place, *wall), none});
    }
    const auto at = [&](std::uint32_t i) { return hole_[i % hole_.size()].edge.from; };
    for (std::uint32_t ear = none; (ear = find_ear(count_of(hole_), at)) != none;) {
        Side& before = hole_[(ear + hole_.size() - 1) % hole_.size()];
        const Edge& after = hole_[(ear + 1) % hole_.size()].edge;
        const std::uint32_t filling = count_of(fill_edges_);
        const Side cut{{.from = after.from, .tile = none, .vertex = after.vertex, .area = 1}, none, none};
        add_filling(std::array{before, hole_[ear], cut});
        before.edge.tile = none;
        before.edge.polygon = filling;
        before = {before.edge, none, filling + 2};
        hole_.erase(hole_.begin() + ear);
    }
    add_filling(hole_);
}

}  // namespace wend::detail
