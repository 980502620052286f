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
        const float* const heights = floors_.y.data();
        std::uint32_t* const forth = floors_.neighbors[direction].data();
        std::uint32_t* const back = floors_.neighbors[direction ^ 2].data();
        const Float4 reach = splat(reach_);
        const Float4 plain_reach = splat(plain_reach_);
        for (std::int32_t z = cells.low.z; z <= cells.high.z; ++z) {
            const std::uint32_t end = frame_.column({cells.high.x, z}) + 1;
            for (std::uint32_t here = frame_.column({cells.low.x, z}); here < end; here += lanes) {
                const Float4 y = load(heights + here);
                const Float4 apart = abs(y - load(heights + here + step));
                const Int4 index = counting_from(here);
                const Int4 near = (apart <= reach) & (y < splat(open_sky)) & (index < splat(end));
                const Int4 plain = near & (apart < plain_reach);
                store(forth + here, (index + splat(step)) | ~plain);
                store(back + here + step, index | ~plain);
                for_each_bit(bits(near & ~plain),
                             [&](int lane) { join_nearest(here + lane, here + lane, direction); });
            }
        }
    }

    void join_lower_floors() {
        const float* const heights = floors_.y.data();
        const std::uint32_t* const starts = floors_.lower_starts.data();
        for (const int direction : {plus_z, plus_x, minus_z, minus_x}) {
            const std::int32_t step = frame_.column_step(direction);
            std::uint32_t* const forth = floors_.neighbors[direction].data();
            std::uint32_t* const back = floors_.neighbors[direction ^ 2].data();
            for (std::uint32_t floor = floors_.first_lower, end = floors_.count(); floor < end; ++floor) {
                if (forth[floor] != none) continue;
                const std::uint32_t column = frame_.column(floors_.lower_cell(floor));
                // Usually it is as many floors down as this one.
                const std::uint32_t other = starts[column + step] + (floor - starts[column]);
                if (other < starts[column + step + 1] &&
                    std::abs(heights[other] - heights[floor]) < plain_reach_) {
                    forth[floor] = other;
                    back[other] = floor;
                } else {
                    join_nearest(floor, column, direction);
                }
            }
        }
    }

private:
    /// Only if each is the other's nearest.
    void join_nearest(std::uint32_t floor, std::uint32_t column, int direction) {
        const std::uint32_t beyond = column + frame_.column_step(direction);
        const float y = floors_.y[floor];
        const std::uint32_t other = floors_.nearest(beyond, y);
        if (other == none) return;
        const float apart = std::abs(floors_.y[other] - y);
        if (apart > reach_ || (apart >= plain_reach_ && floors_.nearest(column, floors_.y[other]) != floor))
            return;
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
