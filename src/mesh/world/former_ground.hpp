#pragma once

#include "base/heap.hpp"
#include "mesh/world/rim.hpp"

namespace wend::detail {

/// The mesh as it was just before an edit, for a watcher that is being told of it.
class FormerGround {
public:
    FormerGround(const MeshData& mesh, const MeshChanges& changes, Memory* memory);

    /// Holds every tile that was cut, baked again or removed for good. It is empty if none was.
    [[nodiscard]] const TileSpan& span() const { return span_; }
    /// Null unless one of those is at that place.
    [[nodiscard]] const TileChange* change_at(MeshTilePos coord) const {
        return span_.holds(coord) ? find_change(coord) : nullptr;
    }

    /// Null if there was none.
    [[nodiscard]] const Tile* tile_at(MeshTilePos coord) const;
    /// As `spot_underfoot`, under no filter.
    [[nodiscard]] Spot underfoot(Vec3 position) const;
    /// Whether a solid that the edit brought stands on a position.
    [[nodiscard]] bool is_under_solid(Vec3 position) const;

    /// For a former spot that the mesh has lost: points on the rim of what is left, which could have been
    /// walked to within `metres`. They are about `spacing` metres apart, and the nearest comes first. There
    /// are none if the floor itself is gone. They last until the next call.
    std::span<const Exit> exits(const Spot& lost, const QueryFilter& filter, double metres, double spacing);

private:
    /// A former polygon, and where the walk enters it.
    struct Stop {
        Place place;
        VecXZ at;
        double quanta;
    };

    [[nodiscard]] const TileChange* find_change(MeshTilePos coord) const;
    template <class Visit>
    void for_each_portal(Place place, Visit visit) const;
    void list_rim(const Stop& stop, const MeshView& view, double limit, double spacing);
    [[nodiscard]] bool has_floor(Vec3 position) const;

    const MeshData& mesh_;
    const MeshChanges& changes_;
    Vector<const TileChange*> sorted_;
    TileSpan span_{{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    Vector<Stop> stops_;
    Vector<Place> visited_;
    Heap open_;
    Vector<Exit> exits_;
};

}  // namespace wend::detail
