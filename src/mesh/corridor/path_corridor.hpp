// The polygons between a walker and its goal. A corridor holds no pointer, slot or generation, and is only
// ever read along edges that the mesh has now, so no edit can make it unsafe: at worst it is broken.
#pragma once

#include "mesh/query/raycast.hpp"
#include "mesh/stream/world_graph.hpp"

namespace wend::detail {

/// Names a polygon in a way that outlasts reloading its tile.
struct PolygonKey {
    MeshTilePos tile;
    std::uint32_t polygon = 0;

    static PolygonKey of(Place place) { return {place.tile->shape.coord, place.polygon}; }
    /// Its tile is null if the mesh has no such polygon.
    [[nodiscard]] Place in(const MeshData& mesh) const {
        const Tile* found = mesh.tiles().find(tile);
        return found != nullptr && polygon < found->faces.size() ? Place{found, polygon} : Place{};
    }
    friend bool operator==(const PolygonKey&, const PolygonKey&) = default;
};

/// A point well inside a polygon.
VecXZ middle_of(Place place);

/// The polygon of that name, if it still holds the position. Otherwise its tile is null.
Spot find_again(const MeshView& view, PolygonKey key, Vec3 position);

/// A place where the taut path turns or ends.
struct Bend {
    enum class Kind : std::uint8_t {
        corner,
        crossing,  ///< The cost changes here.
        end,
        horizon,  ///< The path runs on straight for longer than was looked.
        broken,   ///< The corridor stops here, short of its end.
    };

    Kind kind = Kind::end;
    VecXZ at;
    VecXZ across;             ///< At a corner, from it to the other end of its portal.
    Place place;              ///< A polygon that touches it, from which the path goes on.
    std::uint32_t index = 0;  ///< That polygon's index in the corridor.
};

class PathCorridor {
public:
    struct Entry {
        PolygonKey key;
        /// Where the cost changes: one more than the number of the point at which to cross into the next.
        std::uint8_t crossing = 0;
    };

    explicit PathCorridor(Memory* memory) : polygons(memory) {}

    [[nodiscard]] bool empty() const { return polygons.empty(); }
    [[nodiscard]] bool ends_at_link() const { return link_id != RoutePoint::no_link; }
    /// The off-mesh link at the end, if it is still there to be taken.
    [[nodiscard]] const LinkArc* find_link(const MeshView& view) const;
    /// The same for one that the mesh cannot take until more of it is resident.
    [[nodiscard]] std::optional<FarLink> find_far_link(const MeshView& view) const;
    [[nodiscard]] bool has_lost_link(const MeshView& view) const {
        return ends_at_link() && find_link(view) == nullptr && !find_far_link(view);
    }
    /// Makes it end at such a link, if that exists and it leads to the link's `entrance`.
    void go_on_by(const FarLink& link, Vec3 entrance) {
        if (!link.exists() || ends_at_link() || plan(end) != plan(entrance)) return;
        link_id = link.id;
        landing = link.landing;
    }
    /// The walker as a bend to look on from. It must be in the last polygon.
    [[nodiscard]] Bend start(Place place, VecXZ at) const {
        return {Bend::Kind::corner, at, {}, place, count_of(polygons) - 1};
    }
    [[nodiscard]] Bend bend_after(const MeshView& view, const Bend& from) const;

    /// The walker has stepped into a neighbouring polygon. False if that was not on its path.
    bool enter(Place place, std::uint8_t crossing = 0);
    /// The same for a wide body, which skips nothing: a pinch may part it from where the path comes by later.
    bool enter_next(Place place);
    bool enter(const MeshView& view, Place place) {
        return view.is_wide() ? enter_next(place) : enter(place);
    }
    /// Drops the path from one of its last polygons to where it comes back to that, wherever
    /// `is_whole(place)` says that nothing parts the two.
    template <class IsWhole>
    void drop_loops_near_start(const MeshData& mesh, IsWhole is_whole) {
        constexpr std::size_t most_starts = 4;
        constexpr std::ptrdiff_t longest = 32;
        for (std::size_t back = 1; back <= most_starts && back < polygons.size(); ++back) {
            const auto visit = polygons.end() - static_cast<std::ptrdiff_t>(back);
            const auto again = std::ranges::find(visit - std::min(visit - polygons.begin(), longest), visit,
                                                 visit->key, &Entry::key);
            const auto crosses = [](const Entry& entry) { return entry.crossing != 0; };
            if (again == visit || std::any_of(again + 1, visit + 1, crosses)) continue;
            if (const Place place = visit->key.in(mesh); place.tile != nullptr && is_whole(place))
                polygons.erase(again + 1, visit + 1);
        }
    }
    /// The walker's first bend, after cutting any corners that it has a clear line past. The search is
    /// spared when the bend is at `known`, which could not be cut before.
    Bend straighten(const MeshView& view, Raycaster& raycaster, Place place, VecXZ at,
                    VecXZ known = {infinity, infinity});
    /// Takes the path round the other side of a corner that stands in the open, which is shorter and passes
    /// everything as before. False, with nothing changed, if a wall or another cost touches it.
    bool swing_round(const MeshView& view, Fan& fan, const Bend& corner);

    /// Extends the path in a straight line to a new end. False, with nothing changed, if a wall is between
    /// or the corridor ends at a link.
    bool move_end(const MeshView& view, Raycaster& raycaster, const Spot& goal);
    /// The same for a new start, when the last polygon holds `from`.
    bool move_start(const MeshView& view, Raycaster& raycaster, VecXZ from, const Spot& start);
    /// The middle of the portal from one polygon to the next on the path, as a spot of the first with no
    /// height. Its tile is null if they are not both there, allowed and joined. The last polygon's is the
    /// end.
    [[nodiscard]] Spot exit_of(const MeshView& view, std::uint32_t index) const;
    /// Puts another corridor in place of the stretch between that one's first and last polygons. False, with
    /// nothing changed, if they are not on the path in that order.
    bool splice(const PathCorridor& patch);
    /// Drops each short stretch that comes back to the polygon that it left, unless the cost changes on it.
    /// It looks only about the entries from `first` up to `last`.
    void drop_loops(std::size_t first, std::size_t last);
    /// How many polygons, counted from the end of the path, are still joined up and allowed.
    [[nodiscard]] std::size_t sound_polygons(const MeshView& view) const;

    Vector<Entry> polygons;  ///< First the polygon of `end`, last the walker's.
    Vec3 end;
    /// A corridor is one walk. If the path goes on from its end by an off-mesh link, this is that link's id
    /// and far end; the path from there is searched for when it has been crossed.
    std::uint64_t link_id = RoutePoint::no_link;
    Vec3 landing;

private:
    void pass_crossing(const MeshView& view, Place place, VecXZ at);
    bool cut_corner(const MeshView& view, Raycaster& raycaster, const Bend& start, const Bend& first);
};

/// A corridor leads past a corner that the walker has all but reached, so the walker must move on from there.
Spot onto_reached_corner(const MeshView& view, const Spot& walker);

}  // namespace wend::detail
