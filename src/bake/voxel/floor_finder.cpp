// Reads each column from the top. A floor is ground that is not buried and has room over its centre.
#include "bake/voxel/burial.hpp"
#include "bake/voxel/floors.hpp"

namespace wend::detail {
namespace {

class FloorFinder {
public:
    FloorFinder(const Frame& frame, const Raster& raster, Facets& facets, Floors& floors)
        : frame_(frame), raster_(raster), facets_(facets), floors_(floors), room_(floors.memory) {}

    void add_row(const CellRange& row) {
        std::uint32_t column = frame_.column(row.low);
        std::uint32_t count = floors_.count();
        for (Point cell = row.low; cell.x <= row.high.x; ++cell.x, ++column) {
            floors_.lower_starts[column] = count;
            const Sample& first = raster_.first(column);
            const bool open = first.next == no_sample && first.tag.is_walkable();
            floors_.y[column] = floors_.open_y[column] = open ? first.y : open_sky;
            floors_.tag[column] = first.tag.word;
            floors_.area[column] = open ? first.tag.area() : 0;
            floors_.pixels[column] = open ? all_pixels : 0;
            if (first.next == no_sample) continue;
            add_column(cell, column);
            count = floors_.count();
        }
        floors_.lower_starts[column] = count;
    }

private:
    void add_column(Point cell, std::uint32_t column) {
        samples_ = raster_.read(column, room_);
        Burial burial(frame_, facets_);
        std::size_t over = 0;  // Those before it are more than a step above the ground in hand.
        float last_ground = open_sky;
        for (std::size_t i = 0; i < samples_.size(); ++i) {
            const Sample& ground = samples_[i];
            if (!ground.tag.is(Tag::standable)) continue;
            while (samples_[over].y > ground.y + frame_.climb) burial.pass(samples_[over++]);
            const float headroom = over == 0 ? open_sky : samples_[over - 1].y - ground.y;
            if (headroom < frame_.height + frame_.lean && samples_[over - 1].tag.is(Tag::standable))
                facets_.mark_overhead(samples_[over - 1].tag);
            const bool covered = std::exchange(last_ground, ground.y) <= ground.y + frame_.climb;
            if (covered || headroom < frame_.height) continue;
            const std::uint8_t area = area_at(i);
            if (area == 0 || burial.holds(ground.y)) continue;
            const Sample& top = samples_[over];
            if (!top.tag.is_steep() || top.y <= ground.y + level_slack) {
                add_floor(cell, column, ground, area);
            } else {
                floors_.bumps.push_back(
                    {add_floor(cell, column, lowest_ground(i, top.y - frame_.climb), area), top.y});
            }
        }
    }

    /// Of a sample and those after it that are above a height. A heap may be of many layers.
    [[nodiscard]] const Sample& lowest_ground(std::size_t first, float least) const {
        std::size_t lowest = first;
        for (std::size_t i = first; i < samples_.size() && samples_[i].y >= least; ++i)
            lowest = samples_[i].tag.is_walkable() ? i : lowest;
        return samples_[lowest];
    }

    /// Of a sample and the ground that coincides with it: 0 if any blocks, and otherwise the last one's.
    [[nodiscard]] std::uint8_t area_at(std::size_t first) const {
        Tag latest = samples_[first].tag;
        for (const Sample& other : samples_.subspan(first)) {
            if (other.y < samples_[first].y - level_slack) break;
            if (other.tag.is_blocked()) return 0;
            if (other.tag.is(Tag::standable) && other.tag.word > latest.word) latest = other.tag;
        }
        return latest.area();
    }

    /// Gives its index.
    std::uint32_t add_floor(Point cell, std::uint32_t column, const Sample& ground, std::uint8_t area) {
        std::uint32_t floor = column;
        if (floors_.area[column] != 0) {
            floor = floors_.count();
            floors_.lower_cells.push_back(cell);
            if (floor + lanes >= floors_.y.size()) floors_.resize(floor + floor / 4);
        }
        floors_.y[floor] = floors_.open_y[floor] = ground.y;
        floors_.tag[floor] = ground.tag.word;
        floors_.area[floor] = area;
        floors_.pixels[floor] = all_pixels;
        return floor;
    }

    const Frame& frame_;
    const Raster& raster_;
    Facets& facets_;
    Floors& floors_;
    Vector<Sample> room_;
    std::span<const Sample> samples_;  ///< Of the column in hand.
};

}  // namespace

void find_floors(const Frame& frame, const Raster& raster, Facets& facets, Floors& floors) {
    floors.lower_cells.clear();
    floors.bumps.clear();
    FloorFinder finder(frame, raster, facets, floors);
    const CellRange cells = raster.used().grown(1);
    for (std::int32_t z = cells.low.z; z <= cells.high.z; ++z) finder.add_row(cells.within(Interval{z, z}));
}

}  // namespace wend::detail
