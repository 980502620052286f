#include "mesh/stream/point_tree.hpp"

#include <array>
#include <bit>
#include <numeric>

namespace wend::detail {
namespace {

constexpr std::size_t leaf_size = 16;

/// Puts a zero above each of 16 bits.
std::uint32_t spread(std::uint32_t bits) {
    bits = (bits | bits << 8U) & 0x00ff00ffU;
    bits = (bits | bits << 4U) & 0x0f0f0f0fU;
    bits = (bits | bits << 2U) & 0x33333333U;
    return (bits | bits << 1U) & 0x55555555U;
}

/// Infinite for a box that holds nothing.
double gap_squared(const Rect& a, const Rect& b) {
    const double x = std::max({a.min.x - b.max.x, b.min.x - a.max.x, 0.0});
    const double z = std::max({a.min.z - b.max.z, b.min.z - a.max.z, 0.0});
    return length_squared(VecXZ{x, z});
}

}  // namespace

/// A radix sort, a byte at a time.
void PointTree::sort_keys() {
    spare_.resize(keys_.size());
    for (unsigned shift = 0; shift < 32; shift += 8) {
        std::array<std::uint32_t, 256> starts{};
        for (const Key& key : keys_) ++starts[key.code >> shift & 255U];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Key& key : keys_) spare_[starts[key.code >> shift & 255U]++] = key;
        keys_.swap(spare_);
    }
}

void PointTree::build(std::span<const Vec3> positions, VecXZ origin) {
    constexpr std::int32_t last = 65535;
    Rect all;
    for (const Vec3 position : positions) all.include(plan(position));
    const double scale = last / std::max({all.max.x - all.min.x, all.max.z - all.min.z, 1.0});
    keys_.resize(positions.size());
    for (std::uint32_t index = 0; index < keys_.size(); ++index) {
        const VecXZ at = (plan(positions[index]) - all.min) * scale;
        keys_[index] = {spread(floor_within(at.x, 0, last)) << 1U | spread(floor_within(at.z, 0, last)),
                        index};
    }
    if (keys_.size() > leaf_size) sort_keys();

    const std::size_t leaves = std::bit_ceil((keys_.size() + leaf_size - 1) / leaf_size);
    boxes_.assign(2 * leaves, Rect{});
    points_.resize(keys_.size());
    for (std::size_t index = 0; index < keys_.size(); ++index) {
        points_[index] = plan(positions[keys_[index].position]) - origin;
        boxes_[leaves + index / leaf_size].include(points_[index]);
    }
    for (std::size_t node = leaves - 1; node > 0; --node) {
        boxes_[node] = boxes_[2 * node];
        if (const Rect& second = boxes_[2 * node + 1]; !second.empty()) {
            boxes_[node].include(second.min);
            boxes_[node].include(second.max);
        }
    }
}

/// The squared distance of the nearest point, or of any that is near `enough`, but no more than `limit`.
double PointTree::nearest(const Rect& rect, double enough, double limit) const {
    const std::size_t leaves = boxes_.size() / 2;
    std::array<std::size_t, 64> pending{1};
    for (std::size_t count = 1; count > 0 && limit > enough;) {
        const std::size_t node = pending[--count];
        if (gap_squared(boxes_[node], rect) >= limit) continue;
        if (node < leaves) {
            const bool second_is_nearer =
                gap_squared(boxes_[2 * node + 1], rect) < gap_squared(boxes_[2 * node], rect);
            pending[count++] = 2 * node + (second_is_nearer ? 0 : 1);
            pending[count++] = 2 * node + (second_is_nearer ? 1 : 0);
            continue;
        }
        const std::size_t first = (node - leaves) * leaf_size;
        for (std::size_t index = first; index < std::min(first + leaf_size, points_.size()); ++index)
            limit = std::min(limit, length_squared(rect.nearest(points_[index]) - points_[index]));
    }
    return limit;
}

bool PointTree::has_within(const Rect& rect, double squared) const {
    const double just_beyond = squared * (1 + 1e-9) + 1e-9;
    return nearest(rect, squared, just_beyond) <= squared;
}

double PointTree::distance_squared(const Rect& rect) const { return nearest(rect, 0, infinity); }

}  // namespace wend::detail
