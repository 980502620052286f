#include "bake/floors.hpp"

#include <utility>

#include "bake/burial.hpp"

namespace wend::detail {
namespace {

constexpr float open_sky = 1e30F;

struct Floor {
    float y = 0;
    float spread = 0;
    float ceiling = -open_sky;
    std::uint32_t tag = none;
    std::uint16_t area = 0;
};

Floor floor_on(const Fragment& fragment, float ceiling) {
    return {(fragment.low + fragment.high) / 2, (fragment.high - fragment.low) / 2, ceiling,
            fragment.tag.word, fragment.tag.area()};
}

void set(Floors& floors, std::uint32_t index, const Floor& floor) {
    floors.y[index] = floor.y;
    floors.spread[index] = floor.spread;
    floors.ceiling[index] = floor.ceiling;
    floors.tag[index] = floor.tag;
    floors.area[index] = floor.area;
    floors.below[index] = none;
    floors.pixels[index] = floor.area != 0 ? all_pixels : 0;
}

std::uint32_t add_lower_floor(Floors& floors, Point cell) {
    const std::uint32_t index = floors.first_lower + count_of(floors.lower_cells);
    floors.lower_cells.push_back(cell);
    if (index == floors.y.size()) floors.resize(index + index / 4);
    for (Vector<std::uint32_t>& links : floors.links) links[index] = none;
    return index;
}

/// Works down a column, one standable level at a time.
class ColumnReader {
public:
    ColumnReader(const Frame& frame, const Raster& raster, Point cell)
        : frame_(frame), raster_(raster), cell_(cell), column_(frame.column(cell)) {
        raster.for_each(column_, [&](const Fragment& fragment) { consider(fragment); });
    }

    [[nodiscard]] bool done() const { return next_ == nullptr; }
    /// Another column with the same fragments would have the same floors.
    [[nodiscard]] bool repeatable() const { return repeatable_; }

    /// Its area is 0 if that level cannot be stood on.
    Floor read() {
        Fragment ground = *std::exchange(next_, nullptr);
        float top = ground.high;
        float ceiling = open_sky;
        bool under_lid = false;
        bool mixed = false;
        limit_ = ground.low - frame_.height;
        raster_.for_each(column_, [&](const Fragment& other) {
            if (other.high > ground.high + frame_.climb) {
                ceiling = std::min(ceiling, other.low);
                under_lid = under_lid || (other.tag.is(Tag::in_shell) && !other.tag.is(Tag::downward));
                return;
            }
            top = std::max(top, other.high);
            consider(other);
            mixed = mixed || (is_part_of(ground, other) &&
                              (other.low < ground.low || other.tag.area() != ground.tag.area()));
        });
        if (ceiling - top < frame_.height || (under_lid && is_buried(frame_, raster_, cell_, top))) return {};
        const std::uint8_t area = mixed ? gather(ground) : ground.tag.area();
        Floor floor = top > ground.high + level_slack ? Floor{top, 0, ceiling} : floor_on(ground, ceiling);
        floor.area = area;
        return floor;
    }

private:
    /// Metres within which surfaces count as one level.
    static constexpr float level_slack = 0.01F;

    static bool is_part_of(const Fragment& ground, const Fragment& other) {
        return other.tag.is(Tag::standable) && other.high >= ground.low - level_slack &&
               other.high <= ground.high;
    }

    void consider(const Fragment& fragment) {
        if (!fragment.tag.is(Tag::standable) || fragment.high >= limit_) return;
        if (next_ == nullptr || fragment.high > next_->high) next_ = &fragment;
    }

    /// Extends the ground down over the fragments that continue it, and gives the cell's area: 0 if any of
    /// them blocks, and otherwise that of the last to be added that holds the cell's centre.
    std::uint8_t gather(Fragment& ground) {
        constexpr int max_passes = 8;
        float reached = open_sky;
        for (int pass = 0; pass < max_passes && ground.low < reached; ++pass) {
            reached = ground.low;
            raster_.for_each(column_, [&](const Fragment& other) {
                if (is_part_of(ground, other)) ground.low = std::min(ground.low, other.low);
            });
        }
        std::uint8_t area = ground.tag.area();
        bool decided = area == 0;
        raster_.for_each(column_, [&](const Fragment& other) {
            if (!is_part_of(ground, other)) return;
            repeatable_ = repeatable_ && other.tag.area() == ground.tag.area();
            if (other.tag.area() != 0 && (decided || !raster_.facet(other.tag).covers(probe_point(cell_))))
                return;
            area = other.tag.area();
            decided = true;
        });
        return area;
    }

    const Frame& frame_;
    const Raster& raster_;
    Point cell_;
    std::uint32_t column_;
    const Fragment* next_ = nullptr;
    float limit_ = open_sky;
    bool repeatable_ = true;
};

/// Writes a column's floors from the top down.
class ColumnWriter {
public:
    ColumnWriter(Floors& floors, Point cell, std::uint32_t column)
        : floors_(floors), cell_(cell), column_(column) {}

    void add(const Floor& floor) {
        if (floor.area == 0) return;
        const std::uint32_t index = above_ == none ? column_ : add_lower_floor(floors_, cell_);
        set(floors_, index, floor);
        if (above_ != none) floors_.below[above_] = index;
        above_ = index;
    }

    void finish() {
        if (above_ == none) set(floors_, column_, {});
    }

private:
    Floors& floors_;
    Point cell_;
    std::uint32_t column_;
    std::uint32_t above_ = none;
};

/// Under level floors and ceilings, one column is like the next.
bool have_same_fragments(const Raster& raster, std::uint32_t one, std::uint32_t other) {
    while (one != none && other != none) {
        const Fragment& a = raster.fragment(one);
        const Fragment& b = raster.fragment(other);
        if (a.tag.word != b.tag.word || a.low != b.low || a.high != b.high) return false;
        one = a.next;
        other = b.next;
    }
    return one == other;
}

/// `repeatable` is the last column whose floors follow from its fragments alone.
void read_column(const Frame& frame, const Raster& raster, Point cell, Floors& floors,
                 std::uint32_t& repeatable) {
    const std::uint32_t column = frame.column(cell);
    raster.look_ahead(column + frame.stride);
    ColumnWriter writer(floors, cell, column);
    if (repeatable == column - 1 &&
        have_same_fragments(raster, raster.head(repeatable), raster.head(column))) {
        floors.for_each(repeatable++, [&](std::uint32_t floor) {
            writer.add({floors.y[floor], floors.spread[floor], floors.ceiling[floor], floors.tag[floor],
                        floors.area[floor]});
        });
    } else {
        ColumnReader reader(frame, raster, cell);
        while (!reader.done()) writer.add(reader.read());
        if (reader.repeatable()) repeatable = column;
    }
    writer.finish();
}

/// The floor of a column that holds only ground of one area and one level, as most do.
bool read_plain_column(const Raster& raster, std::uint32_t head, Floor& floor) {
    constexpr std::uint32_t kind = std::uint32_t{Tag::standable} | Tag::area_bits;
    Fragment ground = raster.fragment(head);
    if (!ground.tag.is(Tag::standable)) return false;
    while (ground.next != none) {
        const Fragment& other = raster.fragment(ground.next);
        if (((other.tag.word ^ ground.tag.word) & kind) != 0 || other.low > ground.high + height_slack ||
            other.high < ground.low - height_slack)
            return false;
        ground = {std::min(ground.low, other.low), std::max(ground.high, other.high),
                  other.high > ground.high ? other.tag : ground.tag, other.next};
    }
    if (ground.tag.area() != 0) floor = floor_on(ground, open_sky);
    return true;
}

}  // namespace

Floors::Floors(const Frame& frame, Memory* memory)
    : y(memory),
      spread(memory),
      ceiling(memory),
      tag(memory),
      below(memory),
      links{Vector<std::uint32_t>(memory), Vector<std::uint32_t>(memory), Vector<std::uint32_t>(memory),
            Vector<std::uint32_t>(memory)},
      area(memory),
      pixels(memory),
      lower_cells(memory),
      first_lower(frame.column_count()) {
    resize(first_lower);
}

void Floors::resize(std::size_t count) {
    y.resize(count);
    spread.resize(count);
    ceiling.resize(count, -open_sky);
    tag.resize(count);
    below.resize(count);
    for (Vector<std::uint32_t>& direction : links) direction.resize(count);
    area.resize(count);
    pixels.resize(count);
}

void find_floors(const Frame& frame, const Raster& raster, Floors& floors) {
    floors.lower_cells.clear();
    std::uint32_t repeatable = none;
    const CellRange cells = raster.used().grown(1);
    for (Point cell = cells.low; cell.z <= cells.high.z; ++cell.z) {
        std::uint32_t column = frame.column({cells.low.x, cell.z});
        for (cell.x = cells.low.x; cell.x <= cells.high.x; ++cell.x, ++column) {
            Floor floor;
            const std::uint32_t head = raster.head(column);
            if (head == none || read_plain_column(raster, head, floor)) {
                set(floors, column, floor);
            } else {
                read_column(frame, raster, cell, floors, repeatable);
            }
        }
    }
}

}  // namespace wend::detail
