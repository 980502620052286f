#pragma once

#include <array>

#include "base/raw_vector.hpp"
#include "base/simd.hpp"
#include "mesh/tile/layout.hpp"

namespace wend::detail {

/// Walls and ledges are placed on pixels, this many to a cell's side.
inline constexpr std::int32_t cell_pixels = 8;
inline constexpr std::int32_t pixel_quanta = quanta_per_cell / cell_pixels;
/// Cells from a cell's centre to that of its farthest pixel.
inline constexpr double pixel_reach = 0.62;

/// Cells. With this much, whatever passes between the centres of two cells parts their pixels.
inline constexpr double least_clearance = 0.67;

/// One bit a pixel of a cell, and one byte a row.
using Pixels = std::uint64_t;
inline constexpr Pixels all_pixels = UINT64_MAX;
/// The pixels along a cell's -x side.
inline constexpr Pixels first_pixels = 0x0101'0101'0101'0101;

/// For a pixel that is counted from the tile's low corner.
inline Point cell_holding(Point pixel) { return {pixel.x >> 3, pixel.z >> 3}; }
inline Pixels bit_of(Point pixel) { return Pixels{1} << ((pixel.z & 7) * cell_pixels + (pixel.x & 7)); }

inline VecXZ centre_of(Point cell) { return cell.vec() + VecXZ{0.5, 0.5}; }
inline Point cell_under(VecXZ at) { return {floor_to_int(at.x), floor_to_int(at.z)}; }

/// Metres of rounding error that comparisons of heights forgive.
inline constexpr float height_slack = 1e-3F;

/// Metres within which surfaces count as one level.
inline constexpr float level_slack = 0.01F;
/// Metres beyond any height.
inline constexpr float open_sky = 1e30F;

/// The heights that are strictly between these.
struct Levels {
    float low = 0;
    float high = 0;

    [[nodiscard]] bool holds(float y) const { return std::min(y - low, high - y) > 0; }
    friend bool operator==(const Levels&, const Levels&) = default;
};

/// Each is a left turn from the one before; `direction ^ 2` is the opposite.
enum Compass : std::uint8_t { plus_z, plus_x, minus_z, minus_x };
inline constexpr std::array<Point, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
/// The pixels along each side of a cell, by direction.
inline constexpr std::array<Pixels, 4> rims{Pixels{0xff} << 56U, first_pixels << 7U, 0xff, first_pixels};

/// What a step into the next cell adds to a pixel's bit, by direction.
inline constexpr std::array<int, 4> moves_over_rim{-56, -7, 56, 7};

/// Those that share a side with any of some pixels, within their cell.
inline Pixels pixels_beside(Pixels pixels) {
    return pixels << cell_pixels | pixels >> cell_pixels | (pixels << 1U & ~rims[minus_x]) |
           (pixels >> 1U & ~rims[plus_x]);
}

/// Cells along one axis, inclusive.
struct Interval {
    std::int32_t first;
    std::int32_t last;
};

/// Cells from `low` to `high` inclusive. It starts empty.
struct CellRange {
    Point low{INT32_MAX / 2, INT32_MAX / 2};
    Point high{INT32_MIN / 2, INT32_MIN / 2};

    [[nodiscard]] bool empty() const { return low.x > high.x || low.z > high.z; }
    [[nodiscard]] bool holds(Point cell) const {
        return cell.x >= low.x && cell.x <= high.x && cell.z >= low.z && cell.z <= high.z;
    }
    [[nodiscard]] CellRange within(const CellRange& other) const {
        return {{std::max(low.x, other.low.x), std::max(low.z, other.low.z)},
                {std::min(high.x, other.high.x), std::min(high.z, other.high.z)}};
    }
    [[nodiscard]] CellRange within(Interval rows) const {
        return {{low.x, std::max(low.z, rows.first)}, {high.x, std::min(high.z, rows.last)}};
    }
    [[nodiscard]] CellRange grown(std::int32_t cells) const {
        return {{low.x - cells, low.z - cells}, {high.x + cells, high.z + cells}};
    }
    [[nodiscard]] Rect extent() const { return {low.vec(), high.vec() + VecXZ{1, 1}}; }
    void include(const CellRange& other) {
        low = {std::min(low.x, other.low.x), std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.z, other.high.z)};
    }
    /// The cells of this range that a rectangle touches.
    [[nodiscard]] CellRange under(const Rect& rect) const {
        return {{floor_within(rect.min.x, low.x, high.x + 1), floor_within(rect.min.z, low.z, high.z + 1)},
                {floor_within(rect.max.x, low.x - 1, high.x), floor_within(rect.max.z, low.z - 1, high.z)}};
    }
};

inline constexpr CellRange every_tile{{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};

/// The columns that a tile is baked in. Plan positions are in cells from the tile's low corner.
struct Frame {
    explicit Frame(const Layout& mesh_layout)
        : layout(mesh_layout),
          climb(static_cast<float>(layout.settings.walker.climb) + height_slack),
          cells_per_metre(1 / layout.settings.cell),
          radius(layout.settings.walker.radius * cells_per_metre),
          clearance(std::max(radius + std::max(0.04, 0.16 - 0.03 * cells_per_metre), least_clearance)),
          tread(std::max(radius * 2 / 7, 1.0 / 16)),
          crack(std::max(std::min(radius / 2, 0.25 * cells_per_metre), 1.0)),
          longest_step(tread + std::clamp(layout.settings.walker.climb * cells_per_metre /
                                              std::max(layout.steepest, 0.01),
                                          crack, std::max(crack, 2 * radius))),
          lean(std::max(
              climb, static_cast<float>((clearance + pixel_reach) * layout.settings.cell * layout.steepest))),
          fringe(makes_links() ? ceil_to_int(2 * run_up() + longest_flight()) + 2 : 1),
          margin(ceil_to_int(clearance + longest_step + 0.25) + fringe - 1),
          tile{{0, 0}, {layout.tile_cells - 1, layout.tile_cells - 1}},
          columns(tile.grown(fringe)) {
        store_only(columns);
        set_height(layout.settings.walker.height);
    }

    /// Between tiles, to survey for a walker of another height in metres.
    void set_height(double metres) {
        height = static_cast<float>(metres) - height_slack;
        cover_height = std::max(height - lean, std::min(height, 2 * lean));
    }

    /// Numbers only some of the columns, so that a tile with little ground touches little memory.
    void store_only(const CellRange& some) {
        stored = some;
        stride = some.high.x - some.low.x + 2 + lanes;
        per_stride = 1.0 / stride;
    }

    [[nodiscard]] bool makes_links() const {
        return layout.settings.max_drop > 0 || layout.settings.max_jump > 0;
    }
    /// The most cells between the mesh's edge and the ledge that it keeps back from.
    [[nodiscard]] double run_up() const { return clearance + 3; }
    /// The cells by which the foot of a cliff may stand out, for a fall of so many metres.
    [[nodiscard]] double carry(double fall) const {
        return std::min(fall / 2, layout.settings.walker.height) * cells_per_metre;
    }
    /// Cells.
    [[nodiscard]] double longest_flight() const {
        return std::max(carry(layout.settings.max_drop), layout.settings.max_jump * cells_per_metre);
    }
    /// The tile and its margin.
    [[nodiscard]] Rect window() const { return tile.grown(margin).extent(); }
    /// Metres.
    [[nodiscard]] double margin_metres() const { return margin * layout.settings.cell; }
    /// Metres. A band must be a pixel's diagonal wide to hold a chain of pixels at any angle. The rest is
    /// for doors that are not quite straight.
    [[nodiscard]] double narrowest_door() const { return (2 * clearance + 0.32) * layout.settings.cell; }
    [[nodiscard]] VecXZ corner_of(MeshTilePos coord) const {
        return plan(layout.to_world(Point{coord.x, coord.z}.vec() * layout.tile_quanta, 0));
    }
    [[nodiscard]] VecXZ to_cells(VecXZ world) const { return (world - corner) * cells_per_metre; }

    /// The stored columns have a ring round them that stays empty, so every one has neighbours. More end each
    /// row, so that four from any of these are in one row.
    [[nodiscard]] std::uint32_t column(Point cell) const {
        return (cell.z - stored.low.z + 1) * stride + cell.x - stored.low.x + 1;
    }
    [[nodiscard]] Point cell_of(std::uint32_t column) const {
        const auto row = static_cast<std::int32_t>((column + 0.5) * per_stride);
        return {static_cast<std::int32_t>(column) - row * stride + stored.low.x - 1, row + stored.low.z - 1};
    }
    [[nodiscard]] std::int32_t column_step(int direction) const {
        return steps[direction].z * stride + steps[direction].x;
    }
    [[nodiscard]] std::uint32_t column_count() const {
        return column({stored.low.x + fringe, stored.high.z + 2});
    }

    const Layout& layout;
    float climb;       ///< With slack.
    float height = 0;  ///< With slack.
    /// Metres. Ground farther above an edge does not hide it, as a walker on lower ground may reach it.
    float cover_height = 0;
    double cells_per_metre;
    double radius;  ///< The walker's, in cells.
    /// Cells that a pixel's centre keeps from walls. Outlines may come 0.16 nearer, which must be within
    /// 3 cm of the radius.
    double clearance;
    double tread;         ///< The least depth of one, in cells.
    double crack;         ///< Cells. A narrower one is bridged.
    double longest_step;  ///< Cells from where a tread ends to the far side of the next.
    float lean;           ///< Metres that a walker can be above the ground at its rim.
    std::int32_t fringe;  ///< Cells round the tile in which it matters where a walker may stand.
    std::int32_t margin;  ///< Cells round the tile whose ground can affect it.
    CellRange tile;
    CellRange columns;  ///< The tile and its fringe.
    CellRange stored;
    std::int32_t stride = 0;
    double per_stride = 0;
    VecXZ corner;  ///< Of the tile being baked, in metres.
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }

}  // namespace wend::detail
