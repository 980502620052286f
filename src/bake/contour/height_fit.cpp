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

}  // namespace

/// Fits one block. Cells are counted from its corner.
class HeightFit::Block {
public:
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
            if (std::ranges::any_of(spacings, fits)) {
                write_smooth(shape.heights);
            } else {
                write_rough(shape.heights);
            }
        }
        shape.patches.push_back(patch_);
    }

private:
    [[nodiscard]] bool has(std::int32_t x, std::int32_t z) const { return (rows_[z] >> x & 1U) != 0; }
    [[nodiscard]] const float* row(std::int32_t z) const {
        return &fit_.y_[fit_.index_of(corner_ + Point{0, z})];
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
        if (has(low_x, low_z) && has(high_x, low_z) && has(low_x, high_z) && has(high_x, high_z)) {
            const float near = row(low_z)[low_x] + (row(low_z)[high_x] - row(low_z)[low_x]) * part_x;
            const float far = row(high_z)[low_x] + (row(high_z)[high_x] - row(high_z)[low_x]) * part_x;
            return near + (far - near) * part_z;
        }
        const Point cell = nearest_cell(low_x, low_z);
        const VecXZ rise = fit_.floors_.rise(fit_.floor_at_[fit_.index_of(corner_ + cell)], fit_.facets_);
        return row(cell.z)[cell.x] + static_cast<float>(dot(rise, VecXZ{x, z} - cell.vec()));
    }

    /// Samples a row of nodes, and interpolates it across the block's cells.
    void sample_row(std::int32_t node_row, std::span<Float4, 4> across) {
        const float z = static_cast<float>(smooth_.z.first) + pitch(smooth_.z) * static_cast<float>(node_row);
        const float step = pitch(smooth_.x);
        float* const nodes = &nodes_[std::size_t{smooth_.x.nodes} * node_row];
        for (std::int32_t i = 0; i < smooth_.x.nodes; ++i)
            nodes[i] = height_at(static_cast<float>(smooth_.x.first) + step * static_cast<float>(i), z);
        for (std::int32_t group = 0; group < 4; ++group) {
            const Float4 node =
                (Float4{0, 1, 2, 3} + splat(static_cast<float>(lanes * group - smooth_.x.first))) *
                splat(1 / step);
            across[group] = splat(nodes[0]);
            for (std::int32_t i = 1; i < smooth_.x.nodes; ++i) {
                const Float4 part =
                    min(max(node - splat(static_cast<float>(i - 1)), splat(0.0F)), splat(1.0F));
                across[group] = across[group] + part * splat(nodes[i] - nodes[i - 1]);
            }
        }
    }

    /// No cell may be out by more than the allowed error, nor the mean by a third of it.
    bool fits_at(std::int32_t spacing) {
        smooth_ = {patch_.first_height, with_spacing(patch_.x, spacing), with_spacing(patch_.z, spacing)};
        const auto allowed = static_cast<float>(fit_.frame_.layout.settings.height_error) + height_slack;
        const float rows_per_node = 1 / pitch(smooth_.z);
        std::array<Float4, 4> near{};
        std::array<Float4, 4> far{};
        sample_row(0, far);
        std::int32_t sampled = 0;
        Float4 excess = splat(0.0F);
        for (std::int32_t z = 0; z < smooth_.z.cells; ++z) {
            const float node = static_cast<float>(z) * rows_per_node;
            if (node >= static_cast<float>(sampled) && sampled + 1 < smooth_.z.nodes) {
                near = far;
                sample_row(++sampled, far);
            }
            const Float4 back = splat(static_cast<float>(sampled) - node);
            const Int4 present = splat(std::int32_t{rows_[smooth_.z.first + z]});
            Float4 worst = splat(0.0F);
            for (std::int32_t group = 0; group < 4; ++group) {
                const Int4 absent = (present & Int4{1 << 4 * group, 2 << 4 * group, 4 << 4 * group,
                                                    8 << 4 * group}) == splat(0);
                const Float4 error = abs(far[group] + (near[group] - far[group]) * back -
                                         load(row(smooth_.z.first + z) + std::ptrdiff_t{lanes} * group));
                const Float4 over = select(absent, splat(0.0F), error - splat(allowed / 3));
                worst = max(worst, over);
                excess = excess + over;
            }
            if (bits(worst > splat(allowed * 2 / 3)) != 0) return false;
        }
        return excess[0] + excess[1] + excess[2] + excess[3] <= 0;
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

    /// The cell, or else one beside it that has a height, or null. The mesh enters no cell farther out.
    [[nodiscard]] const float* height_by(std::int32_t x, std::int32_t z) const {
        for (const Point step : {Point{}, steps[0], steps[1], steps[2], steps[3]}) {
            const Point cell = Point{x, z} + step;
            if (CellRange{{}, {block_cells - 1, block_cells - 1}}.holds(cell) && has(cell.x, cell.z))
                return row(cell.z) + cell.x;
        }
        return nullptr;
    }

    /// Cells whose height does not matter repeat the one before.
    void write_rough(Vector<std::int32_t>& heights) const {
        const Point first = nearest_cell(patch_.x.first, patch_.z.first);
        std::int32_t height = fit_.quantise(row(first.z)[first.x]);
        for (std::int32_t z = patch_.z.first; z < patch_.z.first + patch_.z.cells; ++z) {
            for (std::int32_t x = patch_.x.first; x < patch_.x.first + patch_.x.cells; ++x) {
                if (const float* y = height_by(x, z)) height = fit_.quantise(*y);
                heights.push_back(height);
            }
        }
    }

    const HeightFit& fit_;
    Point corner_;
    std::array<std::uint16_t, block_cells> rows_{};
    HeightPatch patch_;
    HeightPatch smooth_;
    std::array<float, std::size_t{max_smooth_nodes} * max_smooth_nodes> nodes_{};
};

HeightFit::HeightFit(const Frame& frame, const Facets& facets, const Floors& floors, Memory* memory)
    : frame_(frame),
      facets_(facets),
      floors_(floors),
      blocks_((frame.layout.tile_cells + block_cells - 1) / block_cells),
      y_(index_of({0, blocks_ * block_cells}), memory),
      floor_at_(y_.size(), memory),
      rows_(y_.size() / block_cells, memory) {}

std::int32_t HeightFit::quantise(float y) const {
    return floor_within((facets_.base() + y) / frame_.layout.settings.cell_height + 0.5, -INT32_MAX,
                        INT32_MAX);
}

/// False if it is all at one height, and so needs no grid.
bool HeightFit::copy_region(const Regions& regions, std::uint32_t region) {
    const float first = floors_.y[regions.first_floor(region)];
    bool varies = false;
    regions.for_each_run(region, [&](Point, std::span<const std::uint32_t> floors) {
        varies = varies || std::ranges::any_of(floors, [&](std::uint32_t floor) {
                     return std::abs(floors_.y[floor] - first) > height_slack;
                 });
    });
    if (!varies) return false;
    cells_ = {};
    regions.for_each_run(region, [&](Point start, std::span<const std::uint32_t> floors) {
        const std::int32_t end = start.x + static_cast<std::int32_t>(floors.size());
        cells_.include({start, {end - 1, start.z}});
        std::ranges::copy(floors, &floor_at_[index_of(start)]);
        std::ranges::transform(floors, &y_[index_of(start)],
                               [&](std::uint32_t floor) { return floors_.y[floor]; });
        for (std::int32_t x = start.x; x < end; x = (x / block_cells + 1) * block_cells) {
            row_of({x, start.z}) |=
                static_cast<std::uint16_t>(((1U << std::min(end - x, block_cells)) - 1) << x % block_cells);
        }
    });
    return true;
}

/// Takes in the floor beside one of the region's, unless it is past a ledge or wall.
void HeightFit::add_cell(Point cell, std::uint32_t from, int direction) {
    const std::uint32_t floor = floors_.neighbors[direction][from];
    if (floor == none || !frame_.tile.holds(cell) || floors_.pixels[floor] == 0) return;
    const auto bit = static_cast<std::uint16_t>(1U << cell.x % block_cells);
    if ((row_of(cell) & bit) != 0) return;
    row_of(cell) |= bit;
    floor_at_[index_of(cell)] = floor;
    y_[index_of(cell)] = floors_.y[floor];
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

/// Straightened portals stray up to a cell from the region, so the floors round it count too.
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
    if (copy_region(regions, region)) {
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
