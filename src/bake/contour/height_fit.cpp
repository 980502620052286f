#include "bake/contour/height_fit.hpp"

#include <utility>

#include "base/simd.hpp"

namespace wend::detail {
namespace {

/// Cells between nodes, in the order that they are tried. When none will do, every cell gets a node.
constexpr std::array<std::int32_t, 4> spacings{15, 8, 5, 3};
constexpr std::int32_t max_smooth_nodes = 6;

PatchAxis axis_over(unsigned cells) {
    const int first = std::countr_zero(cells);
    const auto count = static_cast<std::uint8_t>(static_cast<int>(std::bit_width(cells)) - first);
    return {static_cast<std::uint8_t>(first), count, count};
}

PatchAxis with_spacing(PatchAxis axis, std::int32_t spacing) {
    axis.nodes = static_cast<std::uint8_t>((axis.cells - 1 + spacing - 1) / spacing + 1);
    return axis;
}

/// Cells from one node to the next.
float pitch(PatchAxis axis) {
    return axis.nodes == 1 ? 1 : static_cast<float>(axis.cells - 1) / static_cast<float>(axis.nodes - 1);
}

/// Of four floors in a list.
inline Float4 heights_of(const float* y, const std::uint32_t* floors) {
    return are_consecutive(floors) ? load(y + *floors)
                                   : Float4{y[floors[0]], y[floors[1]], y[floors[2]], y[floors[3]]};
}

/// For each set of four cells, 1 for those that it has and 0 for the rest.
constexpr auto weights = [] {
    std::array<std::array<float, lanes>, 16> all{};
    for (unsigned set = 0; set < all.size(); ++set) {
        for (unsigned lane = 0; lane < lanes; ++lane) all[set][lane] = static_cast<float>(set >> lane & 1U);
    }
    return all;
}();

}  // namespace

/// Fits one block. Cells are counted from its corner.
class HeightFit::Block {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the arrays are written before they are read.
    Block(HeightFit& fit, Point block) : fit_(fit), corner_{block.x * block_cells, block.z * block_cells} {
        unsigned columns = 0;
        unsigned rows = 0;
        for (std::int32_t z = 0; z < block_cells; ++z) {
            rows_[z] = std::exchange(fit.row_of(corner_ + Point{0, z}), 0);
            columns |= rows_[z];
            rows |= unsigned{rows_[z] != 0} << z;
        }
        if (rows != 0) patch_ = {0, axis_over(columns), axis_over(rows)};
    }

    void write(TileShape& shape) {
        if (patch_.x.cells != 0) {
            patch_.first_height = count_of(shape.heights);
            const auto fits = [&](std::int32_t spacing) { return fits_at(spacing); };
            if (const auto [low, high] = read_heights(); high - low <= height_slack) {
                shape.heights.push_back(fit_.quantise(low));
                patch_.x.nodes = patch_.z.nodes = 1;
            } else if (std::ranges::any_of(spacings, fits)) {
                write_smooth(shape.heights);
            } else {
                write_rough(shape.heights);
            }
        }
        shape.patches.push_back(patch_);
    }

private:
    using Row = std::array<Float4, block_cells / lanes>;

    [[nodiscard]] const float* row(std::int32_t z) const { return y_[z].data(); }

    /// Fills the patch's rows, and gives their range. A cell with no height gets that of one that has.
    Levels read_heights() {
        const float* const y = fit_.floors_.y.data();
        const auto floors_in = [&](std::int32_t z) {
            return &fit_.floor_at_[fit_.index_of(corner_ + Point{0, z})];
        };
        const Float4 first = splat(y[floors_in(patch_.z.first)[std::countr_zero(rows_[patch_.z.first])]]);
        Float4 low = first;
        Float4 high = first;
        for (std::int32_t z = patch_.z.first; z < patch_.z.first + patch_.z.cells; ++z) {
            const std::uint32_t* const floors = floors_in(z);
            for (std::int32_t x = 0; x < block_cells; x += lanes) {
                const unsigned present = rows_[z] >> x & 15U;
                Float4 four = first;
                if (present == 15) {
                    four = heights_of(y, floors + x);
                    cell_count_ += lanes;
                } else if (present != 0) {
                    const std::uint32_t* const one = floors + x + std::countr_zero(present);
                    const auto height = [&](int lane) {
                        return y[*((present >> lane & 1U) != 0 ? floors + x + lane : one)];
                    };
                    four = Float4{height(0), height(1), height(2), height(3)};
                    cell_count_ += std::popcount(present);
                }
                store(&y_[z][x], four);
                low = min(low, four);
                high = max(high, four);
            }
        }
        return {std::min({low[0], low[1], low[2], low[3]}), std::max({high[0], high[1], high[2], high[3]})};
    }

    [[nodiscard]] Point nearest_cell(std::int32_t x, std::int32_t z) const {
        Point best;
        std::int32_t least = INT32_MAX;
        for (std::int32_t other = patch_.z.first; other < patch_.z.first + patch_.z.cells; ++other) {
            const unsigned cells = rows_[other];
            const std::int32_t after = std::countr_zero(cells >> x);
            const std::int32_t before = std::countl_zero(cells << (31 - x));
            const std::int32_t across = after <= before ? after : -before;
            const std::int32_t squared = across * across + (other - z) * (other - z);
            if (squared < least) best = {x + across, other};
            least = std::min(least, squared);
        }
        return best;
    }

    /// Between cells where they all have heights; otherwise the nearest one's slope is carried on.
    [[nodiscard]] float height_at(float x, float z) const {
        const auto low_x = static_cast<std::int32_t>(x + 0.01F);
        const auto low_z = static_cast<std::int32_t>(z + 0.01F);
        const float part_x = x - static_cast<float>(low_x);
        const float part_z = z - static_cast<float>(low_z);
        const std::int32_t high_x = low_x + (part_x > 0.01F ? 1 : 0);
        const std::int32_t high_z = low_z + (part_z > 0.01F ? 1 : 0);
        const unsigned both = rows_[low_z] & rows_[high_z];
        if ((both >> low_x & both >> high_x & 1U) != 0) {
            const float near = row(low_z)[low_x] + (row(low_z)[high_x] - row(low_z)[low_x]) * part_x;
            const float far = row(high_z)[low_x] + (row(high_z)[high_x] - row(high_z)[low_x]) * part_x;
            return near + (far - near) * part_z;
        }
        const Point cell = nearest_cell(low_x, low_z);
        const VecXZ rise = fit_.floors_.rise(fit_.floor_at_[fit_.index_of(corner_ + cell)], fit_.facets_);
        return row(cell.z)[cell.x] + static_cast<float>(dot(rise, VecXZ{x, z} - cell.vec()));
    }

    /// Samples a row of nodes, and interpolates it across the block's cells.
    void sample_row(std::int32_t node_row, Row& across) {
        const float z = static_cast<float>(smooth_.z.first) + pitch(smooth_.z) * static_cast<float>(node_row);
        const float step = pitch(smooth_.x);
        float* const nodes = &nodes_[std::size_t{smooth_.x.nodes} * node_row];
        for (std::int32_t i = 0; i < smooth_.x.nodes; ++i)
            nodes[i] = height_at(static_cast<float>(smooth_.x.first) + step * static_cast<float>(i), z);
        Row heights;
        heights.fill(splat(nodes[0]));
        for (std::int32_t i = 1; i < smooth_.x.nodes; ++i) {
            const Float4 rise = splat(nodes[i] - nodes[i - 1]);
            for (std::size_t group = 0; group < heights.size(); ++group)
                heights[group] = heights[group] + ramps_[i - 1][group] * rise;
        }
        across = heights;
    }

    void set_spacing(std::int32_t spacing) {
        smooth_ = {patch_.first_height, with_spacing(patch_.x, spacing), with_spacing(patch_.z, spacing)};
        const Float4 per_cell = splat(1 / pitch(smooth_.x));
        Row node;
        for (std::int32_t group = 0; group < block_cells / lanes; ++group)
            node[group] =
                (Float4{0, 1, 2, 3} + splat(static_cast<float>(lanes * group - smooth_.x.first))) * per_cell;
        for (std::int32_t i = 0; i + 1 < smooth_.x.nodes; ++i) {
            for (std::size_t group = 0; group < node.size(); ++group)
                ramps_[i][group] =
                    min(max(node[group] - splat(static_cast<float>(i)), splat(0.0F)), splat(1.0F));
        }
    }

    /// How far a row's heights are from `far` plus a part of `back`; 0 where it has none.
    [[nodiscard]] Row errors(std::int32_t z, const Row& far, const Row& back, float part) const {
        Row error;
        for (std::size_t group = 0; group < error.size(); ++group)
            error[group] = abs(far[group] + back[group] * splat(part) - load(row(z) + lanes * group));
        if (rows_[z] == UINT16_MAX) return error;
        for (std::size_t group = 0; group < error.size(); ++group)
            error[group] = error[group] * load(weights[rows_[z] >> lanes * group & 15U].data());
        return error;
    }

    /// No cell may be out by more than the allowed error, nor the mean by a third of it.
    bool fits_at(std::int32_t spacing) {
        set_spacing(spacing);
        const auto allowed = static_cast<float>(fit_.frame_.layout.settings.height_error) + height_slack;
        const float rows_per_node = 1 / pitch(smooth_.z);
        Row back{};  // From the last row of nodes that was sampled to the one before.
        Row far{};
        sample_row(0, far);
        std::int32_t sampled = 0;
        Float4 sum = splat(0.0F);
        for (std::int32_t z = 0; z < smooth_.z.cells; ++z) {
            const float node = static_cast<float>(z) * rows_per_node;
            if (node >= static_cast<float>(sampled) && sampled + 1 < smooth_.z.nodes) {
                back = far;
                sample_row(++sampled, far);
                for (std::size_t group = 0; group < far.size(); ++group)
                    back[group] = back[group] - far[group];
            }
            const Row error = errors(smooth_.z.first + z, far, back, static_cast<float>(sampled) - node);
            if (any(max(max(error[0], error[1]), max(error[2], error[3])) > splat(allowed))) return false;
            sum = sum + ((error[0] + error[1]) + (error[2] + error[3]));
        }
        return sum[0] + sum[1] + sum[2] + sum[3] <= allowed / 3 * static_cast<float>(cell_count_) &&
               is_gentle(allowed);
    }

    /// Nodes on different storeys can suit every cell's centre, and still be far out at its rim.
    [[nodiscard]] bool is_gentle(float allowed) const {
        const Layout& layout = fit_.frame_.layout;
        const float steepest = static_cast<float>(layout.steepest * layout.settings.cell) + allowed;
        const std::size_t width = smooth_.x.nodes;
        for (std::size_t i = 1; i < smooth_.node_count(); ++i) {
            if (i % width != 0 && std::abs(nodes_[i] - nodes_[i - 1]) > steepest * pitch(smooth_.x))
                return false;
            if (i >= width && std::abs(nodes_[i] - nodes_[i - width]) > steepest * pitch(smooth_.z))
                return false;
        }
        return true;
    }

    void write_smooth(Vector<std::int32_t>& heights) {
        patch_ = smooth_;
        for (const float y : std::span(nodes_).first(patch_.node_count()))
            heights.push_back(fit_.quantise(y));
        const auto written = std::span(heights).subspan(patch_.first_height);
        if (std::ranges::count(written, written[0]) != std::ssize(written)) return;
        heights.resize(patch_.first_height + 1);
        patch_.x.nodes = patch_.z.nodes = 1;
    }

    /// A cell with no height takes that of one beside it; the mesh enters no cell farther out. The rest
    /// repeat the one before.
    void write_rough(Vector<std::int32_t>& heights) const {
        const Point first = nearest_cell(patch_.x.first, patch_.z.first);
        float y = row(first.z)[first.x];
        heights.resize(heights.size() + patch_.node_count());
        std::int32_t* out = &heights[patch_.first_height];
        for (std::int32_t z = patch_.z.first; z < patch_.z.first + patch_.z.cells; ++z) {
            const unsigned own = rows_[z];
            const unsigned after = z + 1 < block_cells ? rows_[z + 1] : 0;
            const unsigned before = z > 0 ? rows_[z - 1] : 0;
            const unsigned near = own | after | own >> 1U | before | own << 1U;
            for (std::int32_t x = patch_.x.first; x < patch_.x.first + patch_.x.cells; ++x) {
                const auto in = [x](unsigned cells) { return (cells >> x & 1U) != 0; };
                if (in(own)) {
                    y = row(z)[x];
                } else if (in(after | own >> 1U)) {
                    y = in(after) ? row(z + 1)[x] : row(z)[x + 1];
                } else if (in(near)) {
                    y = in(before) ? row(z - 1)[x] : row(z)[x - 1];
                }
                *out++ = fit_.quantise(y);
            }
        }
    }

    const HeightFit& fit_;
    Point corner_;
    std::array<std::uint16_t, block_cells> rows_{};
    std::array<std::array<float, block_cells>, block_cells> y_;  ///< Only the patch's rows are set.
    std::int32_t cell_count_ = 0;                                ///< Of those that have heights.
    HeightPatch patch_;
    HeightPatch smooth_;
    /// How far each cell of a row is from each node to the next, from 0 to 1.
    std::array<Row, max_smooth_nodes - 1> ramps_;
    std::array<float, std::size_t{max_smooth_nodes} * max_smooth_nodes> nodes_{};
};

HeightFit::HeightFit(const Frame& frame, const Facets& facets, const Floors& floors, Memory* memory)
    : frame_(frame),
      facets_(facets),
      floors_(floors),
      blocks_((frame.layout.tile_cells + block_cells - 1) / block_cells),
      floor_at_(index_of({0, blocks_ * block_cells}), memory),
      rows_(floor_at_.size() / block_cells, memory) {}

std::int32_t HeightFit::quantise(float y) const {
    return floor_within((facets_.base() + y) / frame_.layout.settings.cell_height + 0.5, -INT32_MAX,
                        INT32_MAX);
}

/// If so, it needs no grid.
bool HeightFit::is_level(const Regions& regions, std::uint32_t region) const {
    const float* const y = floors_.y.data();
    const Float4 first = splat(y[regions.first_floor(region)]);
    Float4 apart = splat(0.0F);
    const auto varies = [&] { return any(apart > splat(height_slack)); };
    regions.for_each_run(region, [&](Point, std::span<const std::uint32_t> floors) {
        if (varies()) return;
        std::size_t i = 0;
        for (; i + lanes <= floors.size(); i += lanes)
            apart = max(apart, abs(heights_of(y, &floors[i]) - first));
        for (; i < floors.size(); ++i) apart = max(apart, abs(splat(y[floors[i]]) - first));
    });
    return !varies();
}

void HeightFit::copy_region(const Regions& regions, std::uint32_t region) {
    cells_ = {};
    regions.for_each_run(region, [&](Point start, std::span<const std::uint32_t> floors) {
        const std::int32_t end = start.x + static_cast<std::int32_t>(floors.size());
        cells_.include({start, {end - 1, start.z}});
        std::ranges::copy(floors, &floor_at_[index_of(start)]);
        for (std::int32_t x = start.x; x < end; x = (x / block_cells + 1) * block_cells) {
            row_of({x, start.z}) |=
                static_cast<std::uint16_t>(((1U << std::min(end - x, block_cells)) - 1) << x % block_cells);
        }
    });
}

/// Takes in the cell beside one of the region's floors, if its pixels reach that.
void HeightFit::add_cell(Point cell, std::uint32_t from, int direction) {
    std::uint32_t floor = floors_.neighbors[direction][from];
    const bool goes_on = floor != none && floors_.pixels[floor] != 0;
    if (!frame_.tile.holds(cell) || (!goes_on && (floors_.pixels[from] & rims[direction]) == 0)) return;
    if (floor == none) floor = from;
    const auto bit = static_cast<std::uint16_t>(1U << cell.x % block_cells);
    if ((row_of(cell) & bit) != 0) return;
    row_of(cell) |= bit;
    floor_at_[index_of(cell)] = floor;
}

void HeightFit::add_apron_row(std::int32_t z, int direction) {
    const std::int32_t beyond = z + steps[direction].z;
    if (beyond < 0 || beyond >= frame_.layout.tile_cells) return;
    for (std::int32_t x = cells_.low.x / block_cells * block_cells; x <= cells_.high.x; x += block_cells) {
        for_each_bit(row_of({x, z}) & ~unsigned{row_of({x, beyond})}, [&](int bit) {
            add_cell({x + bit, beyond}, floor_at_[index_of({x + bit, z})], direction);
        });
    }
}

/// Straightened outlines stray from the region, so the floors round it count too.
void HeightFit::add_apron(const Regions& regions, std::uint32_t region) {
    regions.for_each_run(region, [&](Point start, std::span<const std::uint32_t> floors) {
        add_cell(start + steps[minus_x], floors.front(), minus_x);
        add_cell(start + Point{static_cast<std::int32_t>(floors.size()), 0}, floors.back(), plus_x);
    });
    const CellRange own = std::exchange(cells_, cells_.grown(1).within(frame_.tile));
    // Each pass meets a row before anything is added to it, so the apron does not spread.
    for (std::int32_t z = own.high.z; z >= own.low.z; --z) add_apron_row(z, plus_z);
    for (std::int32_t z = own.low.z; z <= own.high.z; ++z) add_apron_row(z, minus_z);
}

void HeightFit::add_surface(const Regions& regions, std::uint32_t region, TileShape& shape) {
    const std::uint32_t floor = regions.first_floor(region);
    Surface surface{.blocks = {1, 1},
                    .first_patch = count_of(shape.patches),
                    .area = static_cast<std::uint8_t>(floors_.area[floor])};
    if (!is_level(regions, region)) {
        copy_region(regions, region);
        add_apron(regions, region);
        const Point low{cells_.low.x / block_cells, cells_.low.z / block_cells};
        const Point high{cells_.high.x / block_cells, cells_.high.z / block_cells};
        surface.first_block = low;
        surface.blocks = {high.x - low.x + 1, high.z - low.z + 1};
        for (Point block = low; block.z <= high.z; ++block.z) {
            for (block.x = low.x; block.x <= high.x; ++block.x) Block(*this, block).write(shape);
        }
    } else {
        shape.patches.push_back({count_of(shape.heights), {0, block_cells, 1}, {0, block_cells, 1}});
        shape.heights.push_back(quantise(floors_.y[floor]));
    }
    shape.surfaces.push_back(surface);
}

}  // namespace wend::detail
