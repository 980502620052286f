// Where the game's edits have made a streamed world differ from its file's atlas.
#pragma once

#include <set>

#include "mesh/stream/tile_summary.hpp"

namespace wend::detail {

/// A link that the atlas lacks, or whose ground has been edited.
struct LooseLink {
    struct End {
        Cluster cluster;  ///< It does not exist if no ground is in reach.
        Vec3 position;
    };

    Link link;
    std::uint32_t owner = none;  ///< For one from the atlas, the entry of the tile that holds it.
    std::array<End, 2> ends{};
};

/// It follows from the file and the edits alone, and not from which tiles are resident. So an edit reads each
/// absent tile that it touches.
class Amendments {
public:
    Amendments(const MeshData& mesh, std::size_t entries);

    // An edit calls these three, and then `follow` once the tiles are as it leaves them.
    void note_ground(TileSpan tiles) { noted_.push_back(tiles); }
    void add_link(const Link& link) { put_link({added, link.id, 0}, link); }
    void remove_link(std::uint64_t id);
    void follow();
    /// Takes note of the places that could not be read and have come in since, and of one other.
    void retry();

    /// Null where the atlas holds.
    [[nodiscard]] const TileSummary* summary(MeshTilePos tile) const;
    [[nodiscard]] bool has_summaries() const { return !summaries_.empty(); }
    [[nodiscard]] bool is_summarised(std::uint32_t entry) const { return summarised_[entry]; }
    /// The tile that holds it has a summary, and so has the last word on its links.
    [[nodiscard]] bool is_superseded(const LooseLink& link) const {
        return link.owner != none && is_summarised(link.owner);
    }
    /// Calls `visit` with each link that may have an end on a tile, in a fixed order.
    template <class Visit>
    void for_each_link_near(MeshTilePos tile, Visit visit) const {
        for (const MeshTilePos place : {tile, TileSpan::everywhere}) {
            for (auto at = listings_.lower_bound({place, {TileSpan::everywhere, 0, 0}});
                 at != listings_.end() && at->first.first == place; ++at)
                visit(*at->second);
        }
    }
    /// Calls `visit` with each link that costs less than the distance between its ends.
    template <class Visit>
    void for_each_shortcut(Visit visit) const {
        for (const auto& [key, loose] : shortcuts_) visit(*loose);
    }

    /// A hash of how the amendments join clusters.
    [[nodiscard]] std::uint64_t wiring() const { return wiring_; }
    /// Counts the edits of the ground.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    /// The summarised tile that a link came with, its id, and a number that tells apart that tile's links.
    using LinkKey = std::tuple<MeshTilePos, std::uint64_t, std::uint32_t>;
    using Links = std::pmr::map<LinkKey, LooseLink>;

    /// In place of a tile, for a link that the game has added.
    static constexpr MeshTilePos added = TileSpan::everywhere;

    void put_link(const LinkKey& key, const Link& link, std::uint32_t owner = none);
    Links::iterator erase_link(Links::iterator link);
    void anchor(LooseLink& loose, Preview& preview);
    bool show(Preview& preview, TileSpan tiles);
    void list_noted(Vector<MeshTilePos>& places) const;
    [[nodiscard]] bool needs_summary(MeshTilePos tile, std::uint32_t entry, Preview& preview);
    void drop_summary(MeshTilePos tile, std::uint32_t entry);
    void put_summary(MeshTilePos tile, std::uint32_t entry, TileSummary&& summary);
    void summarise(MeshTilePos tile, Preview& preview);
    void loosen_links(MeshTilePos coord, std::uint32_t entry, Preview& preview);

    const MeshData& mesh_;
    std::pmr::map<MeshTilePos, TileSummary> summaries_;
    Vector<bool> summarised_;  ///< For each entry of the file.
    Links links_;
    /// Each link under each tile in reach of its ends, or under `everywhere` if there are many.
    std::pmr::map<std::pair<MeshTilePos, LinkKey>, LooseLink*> listings_;
    std::pmr::map<LinkKey, const LooseLink*> shortcuts_;
    Vector<TileSpan> noted_;
    std::pmr::set<LinkKey> unanchored_;
    Vector<MeshTilePos> unread_;  ///< In the order in which they are to be tried again.
    std::uint64_t wiring_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace wend::detail
