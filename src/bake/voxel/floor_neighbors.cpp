// Joins each floor to the one that is nearest its height in each neighbouring column. That asks little, as
// erosion takes the pixels on both sides of whatever cannot be crossed.
#include "bake/voxel/floors.hpp"

namespace wend::detail {
namespace {

class FloorJoiner {
public:
    FloorJoiner(const Frame& frame, Floors& floors)
        : frame_(frame),
          floors_(floors),
          reach_(std::max(static_cast<float>(frame.layout.cell_rise) + height_slack, 2 * frame.climb)),
          plain_reach_(std::min(reach_, frame.height / 2)) {}

    /// Top floors, four at a time. Most pairs are plainly joined or plainly not.
    void join_tops(const CellRange& used, int direction) {
        const std::int32_t step = frame_.column_step(direction);
        const CellRange cells{used.low + steps[direction ^ 2], used.high};
        for (std::int32_t z = cells.low.z; z <= cells.high.z; ++z) {
            for (std::int32_t x = cells.low.x; x <= cells.high.x; x += lanes) {
                const std::uint32_t here = frame_.column({x, z});
                const std::uint32_t there = here + step;
                const Float4 y = load(&floors_.y[here]);
                const Float4 apart = abs(y - load(&floors_.y[there]));
                const Int4 near = (apart <= splat(reach_)) & (y < splat(open_sky)) &
                                  (counting_from(x) <= splat(cells.high.x));
                const Int4 plain = near & (apart < splat(plain_reach_));
                store(&floors_.neighbors[direction][here], select(plain, counting_from(there), splat(none)));
                store(&floors_.neighbors[direction ^ 2][there],
                      select(plain, counting_from(here), splat(none)));
                for_each_bit(bits(near & ~plain),
                             [&](int lane) { join_nearest(here + lane, here + lane, direction); });
            }
        }
    }

    void join_lower_floors() {
        for (std::uint32_t floor = floors_.first_lower; floor < floors_.count(); ++floor) {
            const std::uint32_t column = frame_.column(floors_.lower_cell(floor));
            for (int direction = 0; direction < 4; ++direction) {
                if (floors_.neighbors[direction][floor] == none) join_nearest(floor, column, direction);
            }
        }
    }

private:
    /// Only if each is the other's nearest.
    void join_nearest(std::uint32_t floor, std::uint32_t column, int direction) {
        const std::uint32_t beyond = column + frame_.column_step(direction);
        const float y = floors_.y[floor];
        const auto apart = [&](std::uint32_t other) { return std::abs(floors_.y[other] - y); };
        // Usually it is as many floors down as this one.
        std::uint32_t other = floors_.lower_starts[beyond] + (floor - floors_.lower_starts[column]);
        if (floor == column || other >= floors_.lower_starts[beyond + 1] || apart(other) >= plain_reach_) {
            other = floors_.nearest(beyond, y);
            if (other == none || apart(other) > reach_ || floors_.nearest(column, floors_.y[other]) != floor)
                return;
        }
        floors_.neighbors[direction][floor] = other;
        floors_.neighbors[direction ^ 2][other] = floor;
    }

    const Frame& frame_;
    Floors& floors_;
    float reach_;        ///< Metres. Two steps can lie between the centres of two cells.
    float plain_reach_;  ///< Metres within which no other floor can be nearer.
};

}  // namespace

void join_floors(const Frame& frame, const CellRange& used, Floors& floors) {
    for (RawVector<std::uint32_t>& direction : floors.neighbors)
        std::fill_n(&direction[floors.first_lower], floors.lower_cells.size(), none);
    FloorJoiner joiner(frame, floors);
    joiner.join_tops(used, plus_x);
    joiner.join_tops(used, plus_z);
    joiner.join_lower_floors();
}

}  // namespace wend::detail
