#pragma once

#include "grid/bucket_queue.hpp"
#include "grid/grid_data.hpp"
#include "grid/search.hpp"

namespace wend::detail {

/// A* for a unit of one tile over the whole of a stored square grid, whose weights are all alike or fit a
/// byte. Open uniform ground is crossed by jump point search (Harabor and Grastien, 2011 and 2014).
class StoredSearch final : public GridSearch {
public:
    explicit StoredSearch(Memory* memory);

    static bool suits(const GridData& grid, const Terrain& terrain);
    /// Whether the search would use the grid's `boards`.
    static bool jumps(const GridData& grid, const GridOptions& options);

    void start(const GridData& grid, const Terrain& terrain, TilePos from, TilePos to);
    SearchEnd run(std::uint64_t& expanded, std::uint64_t limit) override;

    [[nodiscard]] std::uint32_t visit_count() const override { return count_of(queue_.entries()); }
    [[nodiscard]] Visit visit(std::uint32_t index) const override;
    void trace(std::uint32_t index, Vector<TilePos>& tiles) const override;

private:
    /// A local tile as one number, the row above the column, so that a step is one addition.
    using Place = std::uint32_t;

    struct Entry {
        Place place;
        std::uint32_t cost_and_way;  ///< The way that the tile was entered by is in the low four bits.
        std::uint32_t parent;
        std::uint32_t next;
    };
    struct Landing {
        Place place;
        std::uint32_t cost_and_way;
    };
    class Runner;

    void choose_moves(const Terrain& terrain, bool canonical_only);

    const Cells* cells_ = nullptr;
    const JumpBoards* boards_ = nullptr;  ///< Null when it does not jump.
    TilePos goal_;                        ///< Local.
    std::uint32_t straight_ = 0;
    std::uint32_t diagonal_ = 0;
    bool diagonals_ = true;
    std::uint32_t uniform_weight_ = 0;  ///< 0 when weights differ. Otherwise the search counts each as 1.
    int key_shift_ = 0;                 ///< Estimates are queued without this many low bits.
    std::uint64_t last_key_ = 0;        ///< No key from here on can better the way found.

    BucketQueue<Entry> queue_;
    Vector<std::uint32_t> best_;  ///< Each tile's least cost so far.
    std::uint32_t best_columns_ = 0;
    Vector<Landing> landings_;
    /// The ways worth taking, by the way that a tile was entered by and the ways open from it.
    std::array<std::array<Ways, 256>, way_count + 1> moves_{};
    int moves_kind_ = -1;
};

}  // namespace wend::detail
