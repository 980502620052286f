// Stage 2: the triangles near a tile, in its frame. Plan positions are in cells, and heights in metres above
// the tile's base.
#pragma once

#include "bake/input/binning.hpp"

namespace wend::detail {

/// What kind a facet is, and its number among the standable ones or the others, in one word.
struct Tag {
    enum Bits : std::uint16_t {
        area_bits = 63,
        standable = 1U << 6U,  ///< Faces up, within the slope limit, whatever its area.
        downward = 1U << 7U,
        in_shell = 1U << 8U,
        overhead = 1U << 9U,  ///< Standable, and all that there is between a lower floor and the sky.
    };
    static constexpr unsigned facet_shift = 10;
    static constexpr std::uint32_t max_facets = 1U << (32 - facet_shift);

    std::uint32_t word;

    [[nodiscard]] bool is(Bits kind) const { return (word & kind) != 0; }
    [[nodiscard]] bool is_walkable() const { return is(standable) && area() != 0; }
    [[nodiscard]] bool is_blocked() const { return is(standable) && area() == 0; }
    [[nodiscard]] bool is_steep() const { return !is(standable) && !is(downward); }
    [[nodiscard]] std::uint8_t area() const { return word & area_bits; }
    [[nodiscard]] std::uint32_t facet() const { return word >> facet_shift; }
};

/// A box in a tile's frame: x, y and z, in the first three lanes.
struct Extent {
    Float4 min;
    Float4 max;

    static Extent of(const Rect& rect, Levels levels) {
        return {Float4{static_cast<float>(rect.min.x), levels.low, static_cast<float>(rect.min.z), 0},
                Float4{static_cast<float>(rect.max.x), levels.high, static_cast<float>(rect.max.z), 0}};
    }
};

/// Each of the first three lanes takes the next one's value, round and round.
inline Float4 turned(Float4 value) {
    const auto words = std::bit_cast<Int4>(value);
    return std::bit_cast<Float4>(shuffle<1, 2, 0, 1>(words, words));
}

inline std::size_t next_corner(std::size_t corner) { return corner == 2 ? 0 : corner + 1; }

/// A point in a tile's frame. Floats are exact enough there, and keep a tile in the cache.
struct Local {
    float x;
    float y;
    float z;
    float unused{};  ///< So that it loads as four lanes.

    static Local at(VecXZ place, float y) {
        return {static_cast<float>(place.x), y, static_cast<float>(place.z)};
    }

    [[nodiscard]] VecXZ plan() const { return {x, z}; }
    [[nodiscard]] Vec3 vec() const { return {x, y, z}; }
    [[nodiscard]] Float4 lanes() const { return std::bit_cast<Float4>(*this); }
};

/// A triangle's corners in the order of one of their coordinates.
inline std::array<const Local*, 3> ordered_by(const std::array<Local, 3>& corners, float Local::* axis) {
    const auto [a, b, c] = std::array{corners[0].*axis, corners[1].*axis, corners[2].*axis};
    // For each outcome of the three comparisons, two bits for each place.
    constexpr std::uint64_t orders = 0x06'09'12'24'24'21'18'24;
    const std::uint64_t order =
        orders >> (unsigned{c < b} << 3U | unsigned{b < a} << 4U | unsigned{c < a} << 5U);
    return {&corners[order & 3U], &corners[order >> 2U & 3U], &corners[order >> 4U & 3U]};
}

/// A triangle that is not upright.
struct Facet {
    std::array<Local, 3> corners;
    Tag tag;
    float rise_x;  ///< Metres a cell.
    float rise_z;
    std::uint32_t shell;  ///< Names the closed shape that it belongs to, if the tag says that it does.
    float shell_bottom;

    [[nodiscard]] VecXZ rise() const { return {rise_x, rise_z}; }
    [[nodiscard]] std::array<VecXZ, 3> outline() const {
        return {corners[0].plan(), corners[1].plan(), corners[2].plan()};
    }
    [[nodiscard]] float low() const { return std::min(std::min(corners[0].y, corners[1].y), corners[2].y); }
    [[nodiscard]] float high() const { return std::max(std::max(corners[0].y, corners[1].y), corners[2].y); }
    [[nodiscard]] Extent extent() const {
        return {min(min(corners[0].lanes(), corners[1].lanes()), corners[2].lanes()),
                max(max(corners[0].lanes(), corners[1].lanes()), corners[2].lanes())};
    }
    [[nodiscard]] double plane_at(VecXZ at) const {
        return corners[0].y + dot(rise(), at - corners[0].plan());
    }
    [[nodiscard]] bool covers(VecXZ at) const {
        const auto [a, b, c] = outline();
        const auto [least, most] =
            std::minmax({cross(b - a, at - a), cross(c - b, at - b), cross(a - c, at - c)});
        return least >= 0 || most <= 0;
    }
    /// In plan.
    [[nodiscard]] VecXZ nearest(VecXZ at) const {
        if (covers(at)) return at;
        const auto [a, b, c] = outline();
        return std::ranges::min(
            {nearest_on_segment(at, a, b), nearest_on_segment(at, b, c), nearest_on_segment(at, c, a)}, {},
            [&](VecXZ point) { return length_squared(point - at); });
    }
};

/// An upright face whose ends are vertical. It faces left, seen from above and going from `from` to `to`.
struct Panel {
    Local from;  ///< These two are at the bottom.
    Local to;
    float top_from;
    float top_to;
    bool solid = false;  ///< It is a face of a closed shape.

    static Panel between(Local from, Local to) { return {from, to, from.y, to.y}; }

    [[nodiscard]] bool is_along_an_axis() const {
        return std::min(std::abs(to.x - from.x), std::abs(to.z - from.z)) < 1e-3F;
    }
    [[nodiscard]] std::array<VecXZ, 2> outline() const { return {from.plan(), to.plan()}; }
    [[nodiscard]] float low() const { return std::min(from.y, to.y); }
    [[nodiscard]] float high() const { return std::max(top_from, top_to); }
    [[nodiscard]] Extent extent() const {
        return {min(from.lanes(), to.lanes()),
                max(Float4{from.x, top_from, from.z, 0}, Float4{to.x, top_to, to.z, 0})};
    }
};

class Facets {
public:
    Facets(const Frame& frame, Memory* memory);

    /// Replaces the content with the triangles and grids among the sources. Refuses too many.
    Result<> fill(const GroundData& ground, std::span<const Source> sources);

    /// Metres that all heights here are measured from.
    [[nodiscard]] double base() const { return origin_.y; }
    [[nodiscard]] std::span<const Facet> standable() const { return standable_; }
    [[nodiscard]] Rect standable_bounds() const;
    /// Those that are steep or face down.
    [[nodiscard]] std::span<const Facet> others() const { return others_; }
    [[nodiscard]] std::span<const Panel> panels() const { return panels_; }
    [[nodiscard]] const Facet& operator[](Tag tag) const {
        return (tag.is(Tag::standable) ? standable_ : others_)[tag.facet()];
    }
    void mark_overhead(Tag tag) { standable_[tag.facet()].tag.word |= Tag::overhead; }

private:
    struct Shell {
        std::uint32_t name = none;
        double bottom = 0;
    };

    void add_faces(const TriangleSet& set, std::uint32_t first_shell);
    void add_grid(const HeightGrid& grid);
    void add_triangle(const Vec3& a, const Vec3& b, const Vec3& c, std::uint8_t area, Shell shell);
    void add_upright(const std::array<Local, 3>& corners, Float4 normal, bool solid);
    void add_panel(const Panel& panel);

    const Frame& frame_;
    Vector<Facet> standable_;
    Vector<Facet> others_;
    std::size_t count_ = 0;  ///< Of the triangles that were kept.
    Vector<Panel> panels_;
    RawVector<std::uint32_t> faces_;  ///< Those of one set that are near.
    Extent window_ = Extent::of(frame_.window(), {-open_sky, open_sky});
    Vec3 origin_;
    Float4 scale_{};
    float steepest_squared_;  ///< Of metres a cell.
};

}  // namespace wend::detail
