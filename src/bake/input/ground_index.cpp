#include "bake/input/ground_index.hpp"

#include "bake/input/ground_data.hpp"

namespace wend::detail {
namespace {

constexpr double square_metres = 16;
constexpr std::int64_t most_listings = 64;

}  // namespace

GroundIndex::Block GroundIndex::block_under(const Rect& rect) {
    const auto square = [](double metres) {
        return floor_within(metres / square_metres, -(1 << 24), 1 << 24);
    };
    return {{square(rect.min.x), square(rect.min.z)}, {square(rect.max.x), square(rect.max.z)}};
}

/// Calls `visit` with an iterator to each square of a block that lists anything, which it may erase.
template <class Self, class Visit>
void GroundIndex::for_each_square(Self& self, const Block& block, Visit visit) {
    const auto& [low, high] = block;
    for (auto at = self.squares_.lower_bound(low); at != self.squares_.end() && at->first.x <= high.x;) {
        const Point square = at->first;
        if (square.z >= low.z && square.z <= high.z) {
            visit(at++);
        } else {
            at = self.squares_.lower_bound({square.z < low.z ? square.x : square.x + 1, low.z});
        }
    }
}

void GroundIndex::list(const Block& block, const Entry& entry) {
    const auto& [low, high] = block;
    if (std::int64_t{high.x - low.x + 1} * (high.z - low.z + 1) > most_listings) {
        large_.emplace_back(entry, block);
        return;
    }
    for (Point square = low; square.x <= high.x; ++square.x) {
        for (square.z = low.z; square.z <= high.z; ++square.z) {
            Vector<Entry>& entries = squares_[square];
            const bool goes_on = !entries.empty() && entry.kind == Entry::Kind::faces &&
                                 entries.back().kind == entry.kind && entries.back().serial == entry.serial &&
                                 entries.back().end == entry.first;
            (goes_on ? entries.back() : entries.emplace_back(entry)).end = entry.end;
        }
    }
}

/// Faces in a row mostly lie in the same squares, and are then listed together.
void GroundIndex::add(const TriangleSet& set) {
    Entry run{Entry::Kind::faces, set.serial};
    Block block;
    for (const IndexTriple& face : set.faces) {
        Rect bounds;
        for (const std::uint32_t corner : face) bounds.include(plan(set.vertices[corner]));
        const Block next = block_under(bounds);
        if (next != block && run.first != run.end) {
            list(block, run);
            run.first = run.end;
        }
        block = next;
        ++run.end;
    }
    if (run.first != run.end) list(block, run);
}

void GroundIndex::add(const Volume& volume) {
    if (!volume.removed) list(block_under(volume.bounds), {Entry::Kind::volume, volume.serial});
}

void GroundIndex::add(const Link& link, std::size_t place) {
    list(block_under(Rect::around(plan(link.from), link.reach)), {Entry::Kind::link, place});
}

void GroundIndex::remove(std::uint64_t serial, const Rect& bounds) {
    const auto is_its = [&](const Entry& entry) {
        return entry.serial == serial && entry.kind != Entry::Kind::link;
    };
    for_each_square(*this, block_under(bounds), [&](auto square) {
        std::erase_if(square->second, is_its);
        if (square->second.empty()) squares_.erase(square);
    });
    std::erase_if(large_, [&](const auto& listed) { return is_its(listed.first); });
}

Vector<GroundIndex::Entry> GroundIndex::near(const Rect& rect, Memory* memory) const {
    Vector<Entry> found(memory);
    const Block block = block_under(rect);
    for_each_square(*this, block, [&](auto square) {
        found.insert(found.end(), square->second.begin(), square->second.end());
    });
    for (const auto& [entry, its] : large_) {
        if (its.first.x <= block.second.x && block.first.x <= its.second.x && its.first.z <= block.second.z &&
            block.first.z <= its.second.z)
            found.push_back(entry);
    }
    std::ranges::sort(found);
    std::size_t kept = 0;
    for (const Entry& entry : found) {
        Entry* const last = kept == 0 ? nullptr : &found[kept - 1];
        if (last != nullptr && last->kind == entry.kind && last->serial == entry.serial &&
            entry.first <= last->end) {
            last->end = std::max(last->end, entry.end);
        } else {
            found[kept++] = entry;
        }
    }
    found.resize(kept);
    return found;
}

const GroundIndex& index_of(const GroundData& ground) {
    const std::scoped_lock lock(ground.index_mutex);
    if (ground.index) return *ground.index;
    GroundIndex& index = ground.index.emplace(ground.memory);
    for (const TriangleSet& set : ground.sets) index.add(set);
    for (const Volume& volume : ground.volumes) index.add(volume);
    for (std::size_t place = 0; place < ground.links.size(); ++place) index.add(ground.links[place], place);
    return index;
}

}  // namespace wend::detail
