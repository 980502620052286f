#include <wend/mesh/nav_mesh.hpp>

#include "base/access.hpp"
#include "mesh/stream/stream.hpp"
#include "mesh/world/checks.hpp"

namespace wend {

using namespace detail;

namespace {

template <class Visit>
void for_each_kept_group(const MeshData& mesh, Visit visit) {
    mesh.tiles().for_each([&](const Tile& tile) {
        for (std::uint32_t group = 0; group < tile.groups.size(); ++group) {
            if (mesh.is_kept(tile, group)) visit(tile, group);
        }
    });
}

}  // namespace

NavMesh::NavMesh(Owned<MeshData> data) : data_(std::move(data)) {}
NavMesh::NavMesh(NavMesh&& other) noexcept = default;
NavMesh& NavMesh::operator=(NavMesh&& other) noexcept = default;
NavMesh::~NavMesh() = default;

Result<NavMesh> NavMesh::create(const MeshSettings& settings, std::pmr::memory_resource* memory) {
    const Result<MeshSettings> resolved = resolve(settings);
    if (!resolved) return resolved.error();
    return NavMesh(make_owned<MeshData>(memory, *resolved, memory));
}

const MeshSettings& NavMesh::settings() const { return data_->layout.settings; }

std::uint64_t NavMesh::version() const { return data_->version(); }

std::size_t NavMesh::tile_count() const { return data_->tiles().size(); }

std::size_t NavMesh::polygon_count() const {
    std::size_t count = 0;
    for_each_kept_group(*data_,
                        [&](const Tile& tile, std::uint32_t group) { count += tile.groups[group].polygons; });
    return count;
}

std::size_t NavMesh::island_count() const {
    std::size_t count = 0;
    for_each_kept_group(*data_, [&](const Tile& tile, std::uint32_t group) {
        if (data_->connectivity().unfiltered().leads_island(tile, group)) ++count;
    });
    return count;
}

double NavMesh::walkable_area(int area) const {
    std::int64_t size = 0;
    for_each_kept_group(*data_, [&](const Tile& tile, std::uint32_t group) {
        if (area == 0 || area == tile.groups[group].area) size += tile.groups[group].size;
    });
    return static_cast<double>(size) / 2 * data_->layout.quantum * data_->layout.quantum;
}

Box NavMesh::bounds() const {
    Box box;
    data_->for_each_kept_polygon([&](Place place) {
        const Rect rect = place.face().bounds();
        const HeightRange range = place.heights(rect, data_->layout);
        box.include(data_->layout.to_world(rect.min, range.low));
        box.include(data_->layout.to_world(rect.max, range.high));
    });
    return box;
}

Result<MeshTilePos> NavMesh::tile_at(Vec3 point) const {
    const Layout& layout = data_->layout;
    if (!is_finite(point)) return not_finite(point);
    const MeshTilePos tile = layout.tile_at(layout.to_lattice(point));
    if (layout.holds(tile)) return tile;
    return Error(ErrorCode::over_limit, point, " is over ", layout.max_tile, " tiles from the mesh's origin");
}

void NavMesh::polygons(std::pmr::vector<PolygonRef>& out) const {
    out.clear();
    data_->for_each_kept_polygon([&](Place place) { out.push_back(MeshTileStore::ref_to(place)); });
}

Result<> NavMesh::polygon_sides(PolygonRef polygon, std::pmr::vector<PolygonSide>& out) const {
    const Place place = data_->tiles().place_of(polygon);
    if (place.tile == nullptr) return stale_reference();
    out.clear();
    for (const Edge& edge : place.edges()) {
        out.push_back({data_->position(place, edge.start()), data_->position(place, edge.end()),
                       edge.area == 0 ? PolygonRef{} : MeshTileStore::ref_to(data_->tiles().beyond(edge))});
    }
    return {};
}

Result<int> NavMesh::polygon_area(PolygonRef polygon) const {
    const Place place = data_->tiles().place_of(polygon);
    if (place.tile == nullptr) return stale_reference();
    return place.face().area;
}

Result<> NavMesh::set_filter(int index, const Filter& filter) {
    if (!is_filter(index)) return no_such_filter(index);
    MeshEdit edit(*data_);
    edit.set_filter(index, filter);
    edit.commit();
    return {};
}

Result<Filter> NavMesh::filter(int index) const {
    if (!is_filter(index)) return no_such_filter(index);
    return data_->filters().given(index);
}

bool NavMesh::remove_tile(MeshTilePos tile) {
    if (!is_resident(tile) && !(data_->source && stream_of(*data_)->is_absent(tile))) return false;
    MeshEdit edit(*data_);
    edit.remove_tile(tile);
    edit.commit();
    return true;
}

}  // namespace wend
