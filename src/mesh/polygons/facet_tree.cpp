#include "mesh/polygons/facet_tree.hpp"

namespace wend::detail {
namespace {

/// A place on the curve has this many bits of each axis, which leaves 28 for a facet's number.
constexpr std::uint32_t axis_bits = 12;
constexpr std::uint32_t number_bits = 64 - 3 * axis_bits;

/// Puts two zeros between each pair of bits.
std::uint64_t spread_bits(std::uint64_t bits) {
    bits = (bits | bits << 16U) & 0xFF0000FFU;
    bits = (bits | bits << 8U) & 0xF00F00FU;
    bits = (bits | bits << 4U) & 0xC30C30C3U;
    return (bits | bits << 2U) & 0x249249249U;
}

}  // namespace

FacetTree::Bounds FacetTree::Bounds::of(const ReliefFacet& facet) {
    Bounds bounds;
    for (std::size_t i = 0; i < 3; ++i) bounds.include({facet.at[i].x, facet.at[i].z, facet.heights[i]});
    return bounds;
}

FacetTree::FacetTree(std::span<const ReliefFacet> facets, double height_unit, Memory* memory)
    : nodes_(memory), pending_(memory) {
    const auto middle_of = [&](const ReliefFacet& facet) {
        const VecXZ sum = facet.at[0].vec() + facet.at[1].vec() + facet.at[2].vec();
        return Vec3{sum.x / 3, facet.heights[0] * height_unit, sum.z / 3};
    };
    Box all;
    for (const ReliefFacet& facet : facets) all.include(middle_of(facet));
    const Vec3 size = all.max - all.min;
    const double scale = ((1U << axis_bits) - 1) / std::max({size.x, size.y, size.z, 1.0});
    Vector<std::uint64_t> order(memory);
    order.reserve(facets.size());
    for (const ReliefFacet& facet : facets) {
        const Vec3 at = (middle_of(facet) - all.min) * scale;
        const auto bits = [](double value) { return spread_bits(static_cast<std::uint32_t>(value)); };
        order.push_back((bits(at.y) << 2U | bits(at.z) << 1U | bits(at.x)) << number_bits | order.size());
    }
    std::ranges::sort(order);

    nodes_.reserve(facets.size() + facets.size() / (group - 1) + 16);
    for (const std::uint64_t key : order) {
        const auto facet = static_cast<std::uint32_t>(key & ((1U << number_bits) - 1));
        nodes_.push_back({.bounds = Bounds::of(facets[facet]), .first = facet});
    }
    std::uint32_t first = 0;
    do {
        const std::uint32_t end = count_of(nodes_);
        do {
            Node parent{.first = first, .count = std::min(group, end - first)};
            for (; first < parent.first + parent.count; ++first) {
                parent.bounds.include(nodes_[first].bounds.low);
                parent.bounds.include(nodes_[first].bounds.high);
            }
            nodes_.push_back(parent);
        } while (first < end);
    } while (first + 1 < nodes_.size());
}

void FacetTree::find(const Bounds& box, Vector<std::uint32_t>& out) {
    out.clear();
    for (pending_.assign(1, count_of(nodes_) - 1); !pending_.empty();) {
        const Node& parent = nodes_[pending_.back()];
        pending_.pop_back();
        for (std::uint32_t child = parent.first; child < parent.first + parent.count; ++child) {
            const Node& node = nodes_[child];
            if (!node.bounds.meets(box)) continue;
            if (node.count == 0) {
                out.push_back(node.first);
            } else {
                pending_.push_back(child);
            }
        }
    }
}

}  // namespace wend::detail
