#pragma once

#include <wend/bake/rebaker.hpp>

#include <deque>
#include <set>

#include "bake/edit/ground_journal.hpp"
#include "bake/job_batch.hpp"

namespace wend::detail {

/// A mesh's place among a rebaker's, and one of its tiles.
using DirtyTile = std::pair<std::uint32_t, MeshTilePos>;

/// Tiles that wait, oldest first and each once.
class DirtyTiles {
public:
    explicit DirtyTiles(Memory* memory) : order_(memory), listed_(memory) {}

    [[nodiscard]] const std::pmr::deque<DirtyTile>& all() const { return order_; }
    void push(DirtyTile tile) {
        if (listed_.insert(tile).second) order_.push_back(tile);
    }
    DirtyTile pop() {
        const DirtyTile oldest = order_.front();
        order_.pop_front();
        listed_.erase(oldest);
        return oldest;
    }

private:
    std::pmr::deque<DirtyTile> order_;
    std::pmr::set<DirtyTile> listed_;
};

struct RebakerData final : GroundWatcher {
    /// Holds a mesh for as long as that lasts.
    struct MeshTie final : MeshWatcher {
        void mesh_changed(const MeshChanges& /*changes*/) override {}
        void mesh_ended() override { owner->forget(*this); }

        RebakerData* owner = nullptr;
        MeshData* mesh = nullptr;
    };

    RebakerData(GroundData& source, std::span<NavMesh* const> meshes, const RebakeSettings& chosen);
    RebakerData(const RebakerData&) = delete;
    RebakerData& operator=(const RebakerData&) = delete;
    ~RebakerData();

    [[nodiscard]] Result<> allows(const Box& box) const override;
    void piece_changed(std::uint64_t serial, PieceData before) override;
    void heights_changing(std::uint32_t grid, Point low, Point high) override;
    void ground_ended() override;

    void mark_dirty(const Rect& rect);
    void forget(MeshTie& tie);
    [[nodiscard]] std::uint32_t number_of(const MeshData& mesh) const;
    [[nodiscard]] Vector<Owned<TileJob>> no_jobs() { return Vector<Owned<TileJob>>(&memory); }
    void commit(RebakeReport& report);

    mutable LockedResource memory;
    RebakeSettings settings;
    GroundData* ground;            ///< Null once it has ended.
    Owned<GroundJournal> journal;  ///< Likewise.
    Vector<MeshTie> ties;
    DirtyTiles dirty{&memory};
    JobBatch batch{&memory};
    std::uint32_t calls_left = 0;  ///< Of `update`, until the batch is committed.
    Vector<RebakeFault> faults{&memory};
};

}  // namespace wend::detail
