#include "bake/regions.hpp"

#include <utility>

namespace wend::detail {
namespace {

bool continues(const Floors& floors, std::uint32_t floor, std::uint8_t area) {
    return floor != none && floors.pixels[floor] != 0 && floors.area[floor] == area;
}

std::int32_t overlap(const Run& a, const Run& b) {
    return std::min(a.end(), b.end()) - std::max(a.start.x, b.start.x);
}

}  // namespace

void Regions::add_run(const Floors& floors, std::uint32_t floor, Point start) {
    const std::uint8_t area = floors.area[floor];
    const std::uint32_t index = count_of(runs_);
    const std::int32_t room = cells_.high.x - start.x + 1;
    std::int32_t length = 0;
    for (; length < room && continues(floors, floor, area); floor = floors.links[plus_x][floor]) {
        floors_[floor_count_ + length++] = floor;
        run_of_[floor] = index;
    }
    runs_.push_back({start, floor_count_, length});
    floor_count_ += length;
    if (start.z > cells_.low.z) add_contacts(floors, index);
}

void Regions::add_contacts(const Floors& floors, std::uint32_t index) {
    const std::span<const std::uint32_t> own =
        std::span(floors_).subspan(runs_[index].first, runs_[index].length);
    const std::uint8_t area = floors.area[own[0]];
    for (std::size_t i = 0; i < own.size();) {
        const std::uint32_t behind = floors.links[minus_z][own[i]];
        if (!continues(floors, behind, area)) {
            ++i;
            continue;
        }
        const std::uint32_t other = run_of_[behind];
        const Run& theirs = runs_[other];
        const std::uint32_t* facing = &floors_[theirs.first + (runs_[index].start.x + i - theirs.start.x)];
        const std::size_t most = std::min<std::size_t>(own.size(), theirs.end() - runs_[index].start.x) - i;
        std::size_t linked = 1;
        while (linked < most && floors.links[minus_z][own[i + linked]] == facing[linked]) ++linked;
        i += linked;
        if (std::cmp_not_equal(linked, overlap(runs_[index], theirs))) continue;
        contacts_.push_back({other, std::exchange(runs_[index].first_contact, count_of(contacts_))});
        contacts_.push_back({index, std::exchange(runs_[other].first_contact, count_of(contacts_))});
    }
}

void Regions::add_row(const Floors& floors, std::int32_t z) {
    std::uint32_t column = frame_.column({cells_.low.x, z});
    for (std::int32_t x = cells_.low.x; x <= cells_.high.x; ++x, ++column) {
        floors.for_each(column, [&](std::uint32_t floor) {
            if (floors.pixels[floor] == 0) return;
            if (x == cells_.low.x || !continues(floors, floors.links[minus_x][floor], floors.area[floor]))
                add_run(floors, floor, {x, z});
        });
    }
    row_starts_.push_back(count_of(runs_));
}

/// Cells of a region that touch in plan must be linked, so that it can be traced like a flat picture.
bool Regions::fits(const Run& run, std::uint32_t region) const {
    int unlinked = 0;
    const std::int32_t row = run.start.z - cells_.low.z;
    const std::uint32_t first = row_starts_[std::max(row - 1, 0)];
    const std::uint32_t end = row_starts_[std::min<std::size_t>(row + 2, row_starts_.size() - 1)];
    for (const Run& other : std::span(runs_).subspan(first, end - first)) {
        if (other.region == region && overlap(run, other) >= (other.start.z == run.start.z ? 0 : 1))
            ++unlinked;
    }
    for (std::uint32_t contact = run.first_contact; contact != none; contact = contacts_[contact].next) {
        if (runs_[contacts_[contact].run].region == region) --unlinked;
    }
    return unlinked == 0;
}

void Regions::grow(std::uint32_t seed) {
    const std::uint32_t region = count();
    runs_[seed].region = region;
    members_.push_back(seed);
    for (std::size_t i = starts_.back(); i < members_.size(); ++i) {
        for (std::uint32_t contact = runs_[members_[i]].first_contact; contact != none;
             contact = contacts_[contact].next) {
            Run& next = runs_[contacts_[contact].run];
            if (next.region != none || !fits(next, region)) continue;
            next.region = region;
            members_.push_back(contacts_[contact].run);
        }
    }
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
    row_starts_.assign(1, 0);
    starts_.assign(1, 0);
    if (cells_.empty()) return;
    for (std::int32_t z = cells_.low.z; z <= cells_.high.z; ++z) add_row(floors, z);
    for (std::uint32_t run = 0; run < runs_.size(); ++run) {
        if (runs_[run].region == none) grow(run);
    }
}

}  // namespace wend::detail
