#pragma once

#include <wend/base/debug_draw.hpp>
#include <wend/base/memory.hpp>
#include <wend/mesh/filter.hpp>
#include <wend/mesh/link.hpp>
#include <wend/mesh/polygons.hpp>
#include <wend/mesh/settings.hpp>
#include <wend/mesh/streaming.hpp>
#include <wend/mesh/volumes.hpp>
#include <wend/motion/search.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace wend {

namespace detail {
struct MeshData;
}

/// Names a polygon until its tile is carved, replaced, removed or evicted; after that it is refused as stale.
struct PolygonRef {
    std::uint64_t bits = 0;  ///< 0 names nothing.

    explicit operator bool() const { return bits != 0; }
    friend bool operator==(const PolygonRef&, const PolygonRef&) = default;
};

/// One side of a polygon. The sides go counter-clockwise seen from above.
struct PolygonSide {
    Vec3 from;
    Vec3 to;
    PolygonRef neighbor;  ///< Across a portal; nothing at a wall.
};

/// A navigation mesh: the walkable surface for a walker and any larger body, as convex polygons in square
/// tiles, with heights. Any number of threads may read it, each through its own `MeshQuery`. An edit needs
/// exclusive access. Its queries and crowds follow it when it is moved. Destroying it or assigning over it
/// ends its crowds.
class NavMesh {
public:
    /// An empty tiled map, for `bake_tile` to fill.
    static Result<NavMesh> create(const MeshSettings& settings,
                                  std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    /// The faces themselves as a mesh, with no voxels. It is one tile, which cannot be baked again or merged,
    /// and its `cell` is 0. A face that crosses itself is refused.
    static Result<NavMesh> from_polygons(const Polygons& polygons, const PolygonOptions& options = {});
    /// Reads a whole `.wend` file, refusing any damage. The bytes are not needed afterwards.
    static Result<NavMesh> load(std::span<const std::byte> file,
                                std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    /// Reads only a file's index, with no tile in; `keep_tiles` brings them. The reader ends with the mesh.
    static Result<NavMesh> open(std::unique_ptr<MeshReader> reader,
                                std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    NavMesh(NavMesh&& other) noexcept;
    NavMesh& operator=(NavMesh&& other) noexcept;
    ~NavMesh();

    /// The bytes of a `.wend` file, allocated like the mesh. It has the obstacles, flags, links and filters
    /// too. An opened mesh reads its absent tiles for this, which can fail.
    [[nodiscard]] Result<std::pmr::vector<std::byte>> save() const;

    /// Loads each tile that is within `load_radius` metres of some point, nearest first up to a budget of
    /// tiles, and evicts each that is over `evict_radius` from them all. Distances are in plan, to a tile's
    /// nearest edge. A tile that fails is listed, and is no error. A mesh that was not opened stays as it is.
    Result<TileChanges> keep_tiles(std::span<const Vec3> points, double load_radius, double evict_radius,
                                   Budget tiles = {});
    [[nodiscard]] Residency residency() const;
    [[nodiscard]] bool is_resident(MeshTilePos tile) const;

    /// With `cell` and `tile_size` resolved.
    [[nodiscard]] const MeshSettings& settings() const;
    /// Moves with every edit.
    [[nodiscard]] std::uint64_t version() const;
    /// Tiles that hold polygons. Like the counts, bounds and lists below, it covers only resident ones.
    [[nodiscard]] std::size_t tile_count() const;
    [[nodiscard]] std::size_t polygon_count() const;
    /// Connected components: pieces that no walk joins.
    [[nodiscard]] std::size_t island_count() const;
    /// Square metres in plan: of one area, or of all for 0.
    [[nodiscard]] double walkable_area(int area = 0) const;
    /// Holds every walkable point; empty when there is none.
    [[nodiscard]] Box bounds() const;
    /// The tile that a point falls in, whether or not it has been baked.
    [[nodiscard]] Result<MeshTilePos> tile_at(Vec3 point) const;

    /// Replaces `out` with every polygon, ordered by tile.
    void polygons(std::pmr::vector<PolygonRef>& out) const;
    /// Replaces `out` with the polygon's sides.
    Result<> polygon_sides(PolygonRef polygon, std::pmr::vector<PolygonSide>& out) const;
    [[nodiscard]] Result<int> polygon_area(PolygonRef polygon) const;

    /// Does now the work that searches would otherwise do as they come to it: the search index for each
    /// filter, after edits or new filters. It also makes again the landmarks of exact searches, which a
    /// rebake discards. No game has to call it, and it changes no ordinary path.
    Result<> prepare(Jobs* jobs = nullptr);
    /// Whether the mesh has an index or landmarks. A small one has neither.
    [[nodiscard]] bool prepared() const;

    /// Later queries that name filter `index` use these costs and bans.
    Result<> set_filter(int index, const Filter& filter);
    [[nodiscard]] Result<Filter> filter(int index) const;

    /// False when there was no such tile. After this or `bake_tile`, streaming leaves that place alone.
    bool remove_tile(MeshTilePos tile);

    // Dynamic obstacles, which are carved into the mesh. These three only queue the change; `update` makes
    // it. Where paints overlap, the one added later wins.
    Result<ObstacleId> add_obstacle(const Obstacle& obstacle);
    /// Gives it a new place, shape or area.
    Result<> move_obstacle(ObstacleId id, const Obstacle& obstacle);
    Result<> remove_obstacle(ObstacleId id);
    /// Makes queued changes, oldest first and each one whole, for as long as they fit a budget of tiles to
    /// carve; but always one, unless the budget is 0. Gives how many are still queued.
    std::size_t update(Budget tiles = {});

    /// At once, and with no carving. The flags last through a rebake. They are shared by all the
    /// pieces that obstacles cut a polygon into, and by all the ground that one obstacle paints.
    Result<> set_flags(PolygonRef polygon, PolygonFlags flags);
    /// The same for each polygon of an area that touches a box. Gives how many there were.
    Result<std::size_t> set_flags(const Box& box, int area, PolygonFlags flags);
    [[nodiscard]] Result<PolygonFlags> polygon_flags(PolygonRef polygon) const;
    /// Whether flags of 0 ban a polygon or a link under every filter that does not allow the unflagged. That
    /// is Detour's rule, and holds on a mesh that came from it.
    [[nodiscard]] bool needs_flags() const;

    // Off-mesh links.

    /// At once. An id that an added link already has is refused. An end with no ground in reach waits for it.
    Result<> add_link(const Link& link) { return add_links({&link, 1}); }
    /// All or none. Much quicker for many.
    Result<> add_links(std::span<const Link> links);
    /// One that was added; a baked link can only be closed.
    Result<> remove_link(std::uint64_t id);
    /// Switches every link with that id, including those that are yet to be loaded or added.
    void set_link_open(std::uint64_t id, bool open);
    /// Replaces the flags of every link with that id, likewise. With no value, each has its own again.
    void set_link_flags(std::uint64_t id, std::optional<PolygonFlags> flags);
    /// Replaces `out` with the added links and those of the resident tiles, ordered by id.
    void links(std::pmr::vector<LinkStatus>& out) const;

    /// Replaces `out` with all that has changed since the mesh was made: obstacles, queued changes, flags,
    /// links, filters and rebaked tiles.
    Result<> snapshot(std::pmr::vector<std::byte>& out) const;
    /// Goes back to a snapshot of this mesh or a copy of it, and refuses another's. Its obstacles have their
    /// old ids again.
    Result<> restore(std::span<const std::byte> snapshot);
    /// Of all that queries see: the settings, the resident tiles as carved, their flags and the links.
    [[nodiscard]] std::uint64_t hash() const;

private:
    friend struct detail::Access;
    friend struct detail::MeshData;
    explicit NavMesh(detail::Owned<detail::MeshData> data);

    detail::Owned<detail::MeshData> data_;
};

/// Draws the ground, then portals and walls, all cut finely enough to follow the heights.
void draw(const NavMesh& mesh, DebugDraw& out);
/// The same for a body, sized as in `QueryOptions`: ground where its centre cannot be is `Feature::cramped`.
Result<> draw(const NavMesh& mesh, DebugDraw& out, double radius, double height = 0);

}  // namespace wend
