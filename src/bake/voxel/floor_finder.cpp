// Reads each column from the top. A floor is ground that is not buried and has room over its centre.
#include "bake/voxel/burial.hpp"
#include "bake/voxel/floors.hpp"

namespace wend::detail {
namespace {

class FloorFinder {
public:
    FloorFinder(const Frame& frame, const Raster& raster, Facets& facets, Floors& floors)
        : frame_(frame), raster_(raster), facets_(facets), floors_(floors), room_(floors.memory) {
        point_at_floors();
    }

    void add_row(const CellRange& row) {
        const std::uint32_t* const heads = raster_.heads();
        const Sample* const samples = raster_.samples();
        const std::uint32_t first = frame_.column(row.low);
        const std::uint32_t end = frame_.column(row.high) + 1;
        for (std::uint32_t column = first; column < end;) {
            const auto lane = [&](int i) { return std::bit_cast<Int4>(samples[heads[column + i]]); };
            const auto [y, tags, nexts, spreads] = transpose(lane(0), lane(1), lane(2), lane(3));
            const Int4 alone = nexts == splat(no_sample);
            set_tops(column, std::bit_cast<Float4>(y), std::bit_cast<Float4>(spreads), tags,
                     alone & (splat(0) < (tags & splat(Tag::standable))));
            if (bits(alone) == 15) {
                column += lanes;
                continue;
            }
            for (column += std::countr_one(bits(alone)); samples[heads[column]].next != no_sample;)
                column +=
                    add_columns({row.low.x + static_cast<std::int32_t>(column - first), row.low.z}, column);
        }
        floors_.lower_starts[end] = floors_.count();
    }

private:
    /// For four columns, of which those that are `open` have one sample that is standable.
    void set_tops(std::uint32_t column, Float4 y, Float4 spreads, Int4 tags, Int4 open) {
        const Int4 areas = tags & splat(Tag::area_bits) & open;
        const Int4 exists = splat(0) < areas;
        const std::array pixels{shuffle<0, 0, 1, 1>(exists, exists), shuffle<2, 2, 3, 3>(exists, exists)};
        y = select(exists, y, splat(open_sky));
        store(y_ + column, y);
        store(crests_ + column, select(exists, y + spreads, splat(-open_sky)));
        store(tags_ + column, tags);
        store(areas_ + column, areas);
        std::memcpy(pixels_ + column, pixels.data(), sizeof pixels);
        store(floors_.lower_starts.data() + column, splat(floors_.count()));
    }

    /// Whether a column has the samples of the one before, as most have among level floors and ceilings.
    [[nodiscard]] bool is_like_last(std::uint32_t column) const {
        const Sample* const samples = raster_.samples();
        std::uint32_t one = raster_.heads()[column];
        std::uint32_t other = raster_.heads()[column - 1];
        for (; one != no_sample; one = samples[one].next, other = samples[other].next) {
            if (samples[one].y != samples[other].y || samples[one].tag.word != samples[other].tag.word)
                return false;
        }
        return other == no_sample;
    }

    /// Adds one that has several samples, and those after it that are like it. Gives how many that is.
    std::uint32_t add_columns(Point cell, std::uint32_t column) {
        const std::uint32_t first_lower = floors_.lower_starts[column] = floors_.count();
        const std::size_t bumps = floors_.bumps.size();
        y_[column] = open_sky;
        crests_[column] = -open_sky;
        areas_[column] = 0;
        pixels_[column] = 0;
        add_column(cell, column);
        std::uint32_t count = 1;
        while (floors_.bumps.size() == bumps && is_like_last(column + count)) ++count;
        if (count == 1) return 1;
        const std::uint32_t lower = floors_.count() - first_lower;
        repeat(column, 1, count);
        make_room(first_lower + count * lower);
        repeat(first_lower, lower, count);
        for (std::uint32_t i = 1; i < count; ++i) {
            floors_.lower_starts[column + i] = first_lower + i * lower;
            for (std::uint32_t storey = 0; storey < lower; ++storey)
                floors_.lower_cells.push_back({cell.x + static_cast<std::int32_t>(i), cell.z});
        }
        return count;
    }

    /// Makes `times` in all of some floors, one lot after another.
    void repeat(std::size_t first, std::size_t size, std::size_t times) {
        for (std::size_t floor = first + size; floor < first + size * times; ++floor) {
            y_[floor] = y_[floor - size];
            crests_[floor] = crests_[floor - size];
            tags_[floor] = tags_[floor - size];
            areas_[floor] = areas_[floor - size];
            pixels_[floor] = pixels_[first];
        }
    }

    void make_room(std::size_t floors) {
        if (floors + lanes < floors_.y.size()) return;
        floors_.resize(floors + floors / 2);
        point_at_floors();
    }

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
            if (area == 0 || burial.holds(ground.y) ||
                is_under_low_ceiling(frame_, facets_, samples_.subspan(over), ground.y))
                continue;
            const Sample& top = samples_[over];
            if (!top.tag.is_steep()) {
                add_floor(cell, column, ground, area);
            } else {
                Sample foot = lowest_ground(i, top.y - frame_.climb);
                foot.spread = std::min(top.y + top.spread - foot.y, frame_.climb);
                floors_.bumps.push_back({add_floor(cell, column, foot, area), top.y});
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
    std::uint32_t add_floor(Point cell, std::uint32_t column, const Sample& ground, std::uint16_t area) {
        std::uint32_t floor = column;
        if (areas_[column] != 0) {
            floor = floors_.count();
            floors_.lower_cells.push_back(cell);
            make_room(floor);
        }
        y_[floor] = ground.y;
        crests_[floor] = ground.y + ground.spread;
        tags_[floor] = ground.tag.word;
        areas_[floor] = area;
        pixels_[floor] = all_pixels;
        return floor;
    }

    void point_at_floors() {
        y_ = floors_.y.data();
        crests_ = floors_.crest.data();
        tags_ = floors_.tag.data();
        areas_ = floors_.area.data();
        pixels_ = floors_.pixels.data();
    }

    const Frame& frame_;
    const Raster& raster_;
    Facets& facets_;
    Floors& floors_;
    float* y_ = nullptr;
    float* crests_ = nullptr;
    std::uint32_t* tags_ = nullptr;
    std::uint16_t* areas_ = nullptr;
    Pixels* pixels_ = nullptr;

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
