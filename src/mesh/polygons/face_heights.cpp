#include "mesh/polygons/face_heights.hpp"

namespace wend::detail {

FaceHeights::Node FaceHeights::node_of(std::uint32_t vertex) const {
    return {draft_.points[vertex],
            round_to_int(draft_.soup.vertices[vertex].y / draft_.layout.settings.cell_height)};
}

template <class Visit>
void FaceHeights::for_each_node(std::uint32_t face, Visit visit) const {
    const PolygonSoup::Face& given = draft_.soup.faces[face];
    for (const PolygonSoup::Corner& corner : draft_.soup.corners_of(given)) visit(node_of(corner.vertex));
    for (const auto& triangle : draft_.soup.details_of(given)) {
        for (const std::uint32_t vertex : triangle) visit(node_of(vertex));
    }
}

ReliefFacet FaceHeights::plane_of(std::uint32_t face) {
    nodes_.clear();
    for_each_node(face, [&](Node node) { nodes_.push_back(node); });
    const Node a = nodes_.front();
    Node b = std::ranges::max(nodes_, {}, [&](Node node) { return dot_from(a.at, node.at, node.at); });
    Node c = std::ranges::max(nodes_, {}, [&](Node node) { return std::abs(turn(a.at, b.at, node.at)); });
    if (turn(a.at, b.at, c.at) < 0) std::swap(b, c);
    return {{a.at, b.at, c.at}, {a.height, b.height, c.height}};
}

bool FaceHeights::lies_in(std::uint32_t face, const ReliefFacet& plane) const {
    double worst = 0;
    for_each_node(face, [&](Node node) {
        worst = std::max(worst, std::abs(plane.height(node.at.vec()) - node.height));
    });
    return worst * draft_.layout.settings.cell_height <= draft_.flatness();
}

void FaceHeights::include(std::uint32_t face, Relief& relief) const {
    for_each_node(face, [&](Node node) {
        relief.low = std::min(relief.low, node.height);
        relief.high = std::max(relief.high, node.height);
    });
}

void FaceHeights::append_facet(Node a, Node b, Node c, Vector<ReliefFacet>& out) {
    const std::int64_t size = turn(a.at, b.at, c.at);
    if (size < 0) std::swap(b, c);
    if (size != 0) out.push_back({{a.at, b.at, c.at}, {a.height, b.height, c.height}});
}

/// A fan from the first corner, as modelling tools draw a face, unless that would fold.
void FaceHeights::triangulate(Vector<ReliefFacet>& out) {
    std::array<bool, 2> turns{};
    std::int64_t size = 0;
    for (std::size_t i = 2; i < nodes_.size(); ++i) {
        const std::int64_t part = turn(nodes_[0].at, nodes_[i - 1].at, nodes_[i].at);
        turns = {turns[0] || part >= 0, turns[1] || part <= 0};
        size += part / 2048;  // Only its sign is needed, and the sum must not overflow.
    }
    if (turns[0] != turns[1]) {
        for (std::size_t i = 2; i < nodes_.size(); ++i)
            append_facet(nodes_[0], nodes_[i - 1], nodes_[i], out);
        return;
    }
    if (size < 0) std::ranges::reverse(nodes_);
    outline_.clear();
    for (const Node node : nodes_) outline_.push_back({node.at, (count_of(outline_) + 1) % count_of(nodes_)});
    if (!triangulator_.run(outline_)) return;
    std::ranges::sort(nodes_, {}, [](Node node) { return std::pair(node.at, node.height); });
    const auto node_at = [&](std::uint32_t edge) {
        return *std::ranges::lower_bound(nodes_, triangulator_.start_of(edge), {}, &Node::at);
    };
    for (std::uint32_t edge = 0; edge < triangulator_.edges().size(); edge += 3) {
        if (triangulator_.is_inside(edge))
            append_facet(node_at(edge), node_at(edge + 1), node_at(edge + 2), out);
    }
}

void FaceHeights::append_facets(std::uint32_t face, Vector<ReliefFacet>& out) {
    const PolygonSoup::Face& given = draft_.soup.faces[face];
    const std::size_t before = out.size();
    for (const auto& [a, b, c] : draft_.soup.details_of(given))
        append_facet(node_of(a), node_of(b), node_of(c), out);
    if (out.size() > before) return;
    nodes_.clear();
    for (const PolygonSoup::Corner& corner : draft_.soup.corners_of(given)) {
        const Node node = node_of(corner.vertex);
        if (nodes_.empty() || node.at != nodes_.back().at) nodes_.push_back(node);
    }
    if (nodes_.back().at == nodes_.front().at) nodes_.pop_back();
    triangulate(out);
}

}  // namespace wend::detail
