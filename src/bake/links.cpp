// Joins the floors of neighbouring columns that a walker can step between.
#include "bake/floors.hpp"
#include "base/simd.hpp"

namespace wend::detail {
namespace {

class FloorLinker {
public:
    FloorLinker(const Frame& frame, const Raster& raster, Floors& floors)
        : frame_(frame), raster_(raster), floors_(floors) {}

    /// Top floors, four at a time. Most pairs are plainly a step apart or plainly not.
    void link_tops(int direction) {
        const CellRange cells = raster_.used();
        const std::int32_t step = frame_.column_step(direction);
        const Point first = cells.low + steps[direction ^ 2];
        for (std::int32_t z = first.z; z <= cells.high.z; ++z) {
            for (std::int32_t x = first.x; x <= cells.high.x; x += lanes) {
                const std::uint32_t here = frame_.column({x, z});
                const std::uint32_t there = here + step;
                const Float4 y_here = load(&floors_.y[here]);
                const Float4 y_there = load(&floors_.y[there]);
                const Float4 headroom =
                    min(load(&floors_.ceiling[here]), load(&floors_.ceiling[there])) - max(y_here, y_there);
                const Float4 reach =
                    abs(y_here - y_there) + load(&floors_.spread[here]) + load(&floors_.spread[there]);
                const Int4 open =
                    (splat(frame_.height) <= headroom) & (counting_from(x) <= splat(cells.high.x));
                const Int4 plain = open & (reach <= splat(frame_.climb));
                store(&floors_.links[direction][here], select(plain, counting_from(there), splat(none)));
                store(&floors_.links[direction ^ 2][there], select(plain, counting_from(here), splat(none)));
                for_each_bit(bits(open & ~plain), [&](int lane) {
                    try_link(here + lane, there + lane, {x + lane, z}, direction);
                });
            }
        }
    }

    void link_lower_floors() {
        for (std::uint32_t i = 0; i < floors_.lower_cells.size(); ++i) {
            const std::uint32_t floor = floors_.first_lower + i;
            const Point cell = floors_.lower_cells[i];
            for (int direction = 0; direction < 4; ++direction) {
                if (floors_.links[direction][floor] != none) continue;
                floors_.for_each(frame_.column(cell + steps[direction]),
                                 [&](std::uint32_t other) { try_link(floor, other, cell, direction); });
            }
        }
    }

private:
    void try_link(std::uint32_t from, std::uint32_t to, Point cell, int direction) {
        const float headroom =
            std::min(floors_.ceiling[from], floors_.ceiling[to]) - std::max(floors_.y[from], floors_.y[to]);
        if (headroom < frame_.height || !is_step(from, to, cell, direction)) return;
        std::uint32_t& forth = floors_.links[direction][from];
        std::uint32_t& back = floors_.links[direction ^ 2][to];
        if (forth != none || back != none) return;
        forth = to;
        back = from;
    }

    /// Measures the step where the two surfaces meet, so that a slope does not add to it.
    [[nodiscard]] bool is_step(std::uint32_t from, std::uint32_t to, Point cell, int direction) const {
        const float apart = std::abs(floors_.y[from] - floors_.y[to]);
        const float spreads = floors_.spread[from] + floors_.spread[to];
        if (apart + spreads <= frame_.climb || apart <= spreads + height_slack) return true;
        if (apart - spreads > frame_.climb + frame_.layout.cell_rise) return false;
        VecXZ meeting = cell.vec() + VecXZ{0.5, 0.5} + steps[direction].vec() * 0.5;
        const auto [lower, upper] =
            floors_.y[from] < floors_.y[to] ? std::pair(from, to) : std::pair(to, from);
        if (floors_.tag[upper] != none) meeting = raster_.facet({floors_.tag[upper]}).nearest(meeting);
        const auto height = [&](std::uint32_t floor) -> double {
            if (floors_.tag[floor] == none) return floors_.y[floor];
            const Facet& facet = raster_.facet({floors_.tag[floor]});
            return std::clamp<double>(facet.plane_at(meeting), facet.low, facet.high);
        };
        return std::abs(height(upper) - height(lower)) <= frame_.climb;
    }

    const Frame& frame_;
    const Raster& raster_;
    Floors& floors_;
};

}  // namespace

void link_floors(const Frame& frame, const Raster& raster, Floors& floors) {
    FloorLinker linker(frame, raster, floors);
    linker.link_tops(plus_x);
    linker.link_tops(plus_z);
    linker.link_lower_floors();
}

}  // namespace wend::detail
