#pragma once

#include <set>

#include "mesh/tile.hpp"

namespace wend::detail {

struct MeshData;

/// A mesh's links, and the ground that their ends stand on. Edits reach searches through `publish`.
class LinkSet {
public:
    struct End {
        Place place;  ///< Its tile is null when no ground is in reach.
        VecXZ at;
        TileCoord tile;  ///< Of the place, which may be read after that tile has gone.
    };
    struct Entry {
        Link link;
        std::optional<TileCoord> owner;  ///< The tile that it was baked into.
        std::array<End, 2> ends{};
        bool open = true;

        [[nodiscard]] bool attached() const {
            return ends[0].place.tile != nullptr && ends[1].place.tile != nullptr;
        }
    };

    explicit LinkSet(Memory* memory)
        : entries_(memory), closed_(memory), dirty_(memory), shortcuts_(memory) {}

    /// In no order that may decide a result.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// By id, and then by all else.
    [[nodiscard]] Vector<const Entry*> in_order() const;
    [[nodiscard]] const std::pmr::set<std::uint64_t>& closed() const { return closed_; }
    /// The hops that leave a polygon and might be cheaper than a walk between their ends, for some filter.
    [[nodiscard]] std::span<const Hop> shortcuts() const { return shortcuts_; }

    void add(const MeshData& mesh, const Link& link);
    /// Removes the added links that `gone(link)` names. False if there were none.
    template <class Gone>
    bool remove(Gone gone) {
        return 0 != std::erase_if(entries_, [&](const Entry& entry) {
                   const bool removed = !entry.owner && gone(entry.link);
                   if (removed) soil(entry);
                   return removed;
               });
    }
    void set_open(std::uint64_t id, bool open);
    /// After the tiles at these places, which are sorted, have come, gone or changed.
    void follow_tiles(const MeshData& mesh, std::span<const TileCoord> changed);

    /// Writes the tiles' hops and the islands' ferries.
    void publish(MeshData& mesh);

private:
    void anchor(const MeshData& mesh, Entry& entry, int end);
    void soil(const Entry& entry);
    void write_hops(MeshData& mesh);
    void list_shortcuts(const MeshData& mesh);

    Vector<Entry> entries_;
    std::pmr::set<std::uint64_t> closed_;
    Vector<TileCoord> dirty_;  ///< Tiles whose hops are out of date.
    Vector<Hop> shortcuts_;
};

}  // namespace wend::detail
