#include "bake/contour/regions.hpp"

#include <utility>

namespace wend::detail {
namespace {

bool continues(const Floors& floors, std::uint32_t floor, std::uint16_t area) {
    return floor != none && floors.pixels[floor] != 0 && floors.area[floor] == area;
}

std::int32_t overlap(const Run& a, const Run& b) {
    return std::min(a.end(), b.end()) - std::max(a.start.x, b.start.x);
}

/// How many floors after this one by index, up to `most`, continue it along x and have the same pixels.
inline std::int32_t count_alike(const Floors& floors, std::uint32_t floor, std::int32_t most) {
    const std::uint32_t* const onward = &floors.neighbors[plus_x][floor];
    const std::uint16_t* const areas = &floors.area[floor];
    const Pixels* const pixels = &floors.pixels[floor];
    const Int4 area = splat(std::int32_t{*areas});
    const auto pair = std::bit_cast<Int4>(std::array{*pixels, *pixels});
    const auto same_halves = [&](std::ptrdiff_t i) {
        return load(reinterpret_cast<const std::uint32_t*>(pixels + i)) == pair;
    };
    Int4 next = counting_from(floor + 1);
    for (std::ptrdiff_t i = 0; i < most; i += lanes, next = next + splat(lanes)) {
        const Int4 low = same_halves(i + 1);
        const Int4 high = same_halves(i + 3);
        const unsigned alike = bits((load(onward + i) == next) & (load(areas + i + 1) == area) &
                                    shuffle<0, 2, 4, 6>(low, high) & shuffle<1, 3, 5, 7>(low, high));
        if (alike != 15) return std::min(static_cast<std::int32_t>(i) + std::countr_one(alike), most);
    }
    return most;
}

/// How many floors from the first, up to `most`, have those that are `facing` behind them. The first `dense`
/// have consecutive indices.
std::size_t count_joined(const std::uint32_t* behind, const std::uint32_t* own, const std::uint32_t* facing,
                         std::size_t most, std::size_t dense) {
    const auto all_face = [&](std::size_t i, std::size_t floor) {
        return bits(load(behind + floor) == load(facing + i)) == 15;
    };
    std::size_t joined = 0;
    while (joined + lanes <= std::min(dense, most) && all_face(joined, *own + joined)) joined += lanes;
    while (joined + lanes <= most && are_consecutive(own + joined) && all_face(joined, own[joined]))
        joined += lanes;
    while (joined < most && behind[own[joined]] == facing[joined]) ++joined;
    return joined;
}

}  // namespace

/// Gives how many of the run's floors, from its first, have consecutive indices.
std::int32_t Regions::add_run(const Floors& floors, std::uint32_t floor, Point start) {
    const std::uint16_t area = floors.area[floor];
    const std::uint32_t index = count_of(runs_);
    const std::uint32_t first_left_sides = count_of(left_sides_);
    const std::int32_t room = cells_.high.x - start.x + 1;
    const std::uint32_t* const onward = floors.neighbors[plus_x].data();
    std::uint32_t* const listed = &floors_[floor_count_];
    std::uint32_t* const run_of = run_of_.data();
    std::int32_t length = 0;
    std::int32_t dense = room;
    Pixels before = 0;
    do {
        const Pixels pixels = floors.pixels[floor];
        if (const Pixels edges = left_edges(pixels, std::exchange(before, pixels)); edges != 0)
            left_sides_.push_back({edges & ~(edges << cell_pixels), floor, start.x + length});
        const bool repeats = onward[floor] == floor + 1 && left_edges(pixels, pixels) == 0;
        const std::int32_t count = repeats ? 1 + count_alike(floors, floor, room - length - 1) : 1;
        if (count < lanes) {
            for (std::int32_t i = 0; i < count; ++i) run_of[listed[length + i] = floor + i] = index;
        } else {
            for (std::int32_t i = 0; i < count; i += lanes) {
                const std::int32_t first = std::min(i, count - lanes);
                store(listed + length + first, counting_from(floor + first));
                store(run_of + floor + first, splat(index));
            }
        }
        length += count;
        floor += count - 1;
        dense = onward[floor] == floor + 1 ? dense : std::min(dense, length);
        floor = onward[floor];
    } while (length < room && continues(floors, floor, area));
    runs_.push_back({start, floor_count_, length, first_left_sides, count_of(left_sides_)});
    floor_count_ += length;
    dense = std::min(dense, length);
    if (start.z > cells_.low.z) add_contacts(floors, index, dense);
    return dense;
}

void Regions::add_contacts(const Floors& floors, std::uint32_t index, std::size_t dense) {
    const std::span<const std::uint32_t> own =
        std::span(floors_).subspan(runs_[index].first, runs_[index].length);
    const std::uint16_t area = floors.area[own[0]];
    for (std::size_t i = 0; i < own.size();) {
        const std::uint32_t behind = floors.neighbors[minus_z][own[i]];
        if (!continues(floors, behind, area)) {
            ++i;
            continue;
        }
        const std::uint32_t other = run_of_[behind];
        const Run& theirs = runs_[other];
        const std::uint32_t* facing = &floors_[theirs.first + (runs_[index].start.x + i - theirs.start.x)];
        const std::size_t most = std::min<std::size_t>(own.size(), theirs.end() - runs_[index].start.x) - i;
        const std::size_t joined =
            count_joined(floors.neighbors[minus_z].data(), &own[i], facing, most, dense - std::min(i, dense));
        i += joined;
        if (std::cmp_not_equal(joined, overlap(runs_[index], theirs))) continue;
        contacts_.push_back({other, std::exchange(runs_[index].first_contact, count_of(contacts_))});
        contacts_.push_back({index, std::exchange(runs_[other].first_contact, count_of(contacts_))});
    }
}

/// `lower` is the first lower floor that no earlier row has.
void Regions::add_row(const Floors& floors, std::int32_t z, std::uint32_t& lower) {
    const auto starts_run = [&](std::uint32_t floor, std::int32_t x) {
        return floors.pixels[floor] != 0 &&
               (x == cells_.low.x ||
                !continues(floors, floors.neighbors[minus_x][floor], floors.area[floor]));
    };
    // How many floors from one that starts no run are plainly in the same one.
    const auto passed = [&](std::uint32_t floor, std::int32_t x) {
        if (floors.pixels[floor] == 0 || floors.neighbors[plus_x][floor] != floor + 1) return 1;
        return 1 + count_alike(floors, floor, cells_.high.x - x);
    };
    const std::uint32_t row = frame_.column({0, z});  // It may have wrapped round, until x is added.
    const auto are_bare = [pixels = floors.pixels.data()](std::uint32_t column) {
        const Pixels* const four = pixels + column;
        return (four[0] | four[1] | four[2] | four[3]) == 0;
    };
    for (std::int32_t x = cells_.low.x; x <= cells_.high.x;) {
        while (x + lanes <= cells_.high.x && are_bare(row + x)) x += lanes;
        x += starts_run(row + x, x) ? add_run(floors, row + x, {x, z}) : passed(row + x, x);
    }
    while (lower < floors.lower_cells.size() && floors.lower_cells[lower].z <= z) {
        const Point cell = floors.lower_cells[lower];
        const std::uint32_t floor = floors.first_lower + lower;
        if (cells_.holds(cell)) {
            lower += starts_run(floor, cell.x) ? add_run(floors, floor, cell) : passed(floor, cell.x);
        } else {
            ++lower;
        }
    }
}

/// Cells of a region that touch in plan must be neighbours, so that it can be traced like a flat picture.
bool Regions::fits(const Run& run, std::uint32_t region) const {
    int unjoined = 0;
    for (std::size_t row = row_of(run) - 1; row <= row_of(run) + 1; ++row) {
        const std::int32_t least = row == row_of(run) ? 0 : 1;
        for (std::uint32_t other = rows_[row]; other != none; other = runs_[other].next_in_row)
            unjoined += overlap(run, runs_[other]) >= least ? 1 : 0;
    }
    for (std::uint32_t contact = run.first_contact; contact != none; contact = contacts_[contact].next)
        unjoined -= runs_[contacts_[contact].run].region == region ? 1 : 0;
    return unjoined == 0;
}

void Regions::admit(std::uint32_t index, std::uint32_t region) {
    Run& run = runs_[index];
    run.region = region;
    run.next_in_row = std::exchange(rows_[row_of(run)], index);
    members_.push_back(index);
}

void Regions::grow(std::uint32_t seed) {
    const std::uint32_t region = count();
    admit(seed, region);
    for (std::size_t i = starts_.back(); i < members_.size(); ++i) {
        for (std::uint32_t contact = runs_[members_[i]].first_contact; contact != none;
             contact = contacts_[contact].next) {
            const std::uint32_t next = contacts_[contact].run;
            if (runs_[next].region == none && fits(runs_[next], region)) admit(next, region);
        }
    }
    for (std::size_t i = starts_.back(); i < members_.size(); ++i) rows_[row_of(runs_[members_[i]])] = none;
    starts_.push_back(count_of(members_));
}

void Regions::find(const Floors& floors, const CellRange& used) {
    cells_ = used.within(frame_.tile);
    grow_to(floors_, floors.y.size());
    grow_to(run_of_, floors.y.size());
    floor_count_ = 0;
    runs_.clear();
    contacts_.clear();
    members_.clear();
    left_sides_.clear();
    starts_.assign(1, 0);
    if (cells_.empty()) return;
    rows_.assign(cells_.high.z - cells_.low.z + 3, none);
    std::uint32_t lower = 0;
    for (std::int32_t z = cells_.low.z; z <= cells_.high.z; ++z) add_row(floors, z, lower);
    for (std::uint32_t run = 0; run < runs_.size(); ++run) {
        if (runs_[run].region == none) grow(run);
    }
}

}  // namespace wend::detail
