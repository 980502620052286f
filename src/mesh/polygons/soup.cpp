// Checks a soup, chooses its lattice and takes it through the stages.
#include "base/access.hpp"
#include "base/checks.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/geometry/prism.hpp"
#include "mesh/polygons/overlaps.hpp"
#include "mesh/world/mesh_edit.hpp"

namespace wend::detail {
namespace {

/// Of the vertices that are used, which must be in range.
Result<Box> bounds_of(const PolygonSoup& soup) {
    Box bounds;
    for (std::uint32_t index = 0; index < soup.faces.size(); ++index) {
        const PolygonSoup::Face& face = soup.faces[index];
        if (face.area == 0) continue;
        std::optional<Vec3> stray;
        const auto include = [&](std::uint32_t vertex) {
            if (!in_range(soup.vertices[vertex])) stray = soup.vertices[vertex];
            bounds.include(soup.vertices[vertex]);
        };
        for (const PolygonSoup::Corner& corner : soup.corners_of(face)) include(corner.vertex);
        for (const auto& triangle : soup.details_of(face)) std::ranges::for_each(triangle, include);
        if (stray) return out_of_range(*stray, "a corner of face ", index + soup.first_number);
    }
    if (bounds.empty()) return Error(ErrorCode::no_ground, "there is no walkable face");
    return bounds;
}

void write_warnings(const Draft& draft, std::pmr::vector<std::pmr::string>& out) {
    constexpr std::array<std::string_view, static_cast<std::size_t>(Doubt::count)> texts{
        "has no area, and is left out",
        "is upright, and is left out",
        "is wound against the rest, and is walked on all the same",
        "repeats an earlier face, and is left out",
        "is a third face on an edge, and has a wall there; the upper two are joined",
        "is a sliver that crosses itself, and is left out"};
    for (std::size_t kind = 0; kind < texts.size(); ++kind) {
        const auto [count, first] = draft.doubts[kind];
        if (count == 0) continue;
        std::pmr::string& line = out.emplace_back(draft.name_of(first).message());
        line.append(" ").append(texts[kind]);
        if (count > 1)
            line.append(Error(ErrorCode::bad_data, " (and ", count - 1, " more like it)").message());
    }
}

Result<> unite_overlaps(Draft& draft) {
    if (!draft.soup.unites) return {};
    Overlaps overlaps(draft.memory);
    if (auto found = find_overlaps(draft, overlaps); !found || overlaps.plates.empty()) return found;
    trim_overlaps(draft, overlaps);
    ring_faces_again(draft);
    return join_faces(draft);
}

Result<> load_shape(const TileShape& shape, MeshData& mesh) {
    MeshEdit edit(mesh);
    if (auto loaded = edit.load_tile(mesh.make_tile(shape)); !loaded) return loaded;
    edit.commit();
    return {};
}

/// Where a link lands depends on the mesh, so the tile must be in it first.
void add_links_and_index(const PolygonSoup& soup, MeshTilePos tile, MeshData& mesh) {
    MeshEdit edit(mesh);
    for (std::size_t i = 0; i < soup.links.size(); ++i) {
        const std::optional<Link> link =
            soup.landings.empty() ? soup.links[i] : landed(mesh, soup.links[i], soup.landings[i]);
        if (link) edit.add_link(*link, tile);
    }
    edit.make_landmarks();
    edit.commit();
}

}  // namespace

Error Draft::name_of(std::uint32_t face) const {
    if (face >= ranks.size()) face = origins[face - ranks.size()];
    const std::span<const PolygonSoup::Corner> corners = soup.corners_of(soup.faces[face]);
    Vec3 sum;
    for (const PolygonSoup::Corner& corner : corners) sum = sum + soup.vertices[corner.vertex];
    return Error(ErrorCode::bad_data, "face ", face + soup.first_number, ", at ",
                 sum * (1.0 / count_of(corners)), ",");
}

Result<NavMesh> mesh_from_soup(PolygonSoup& soup, const PolygonOptions& options) {
    if (auto weld = check_ranges({{"weld", options.weld, 0, 1, " m"}}); !weld) return weld.error();
    for (const Link& link : soup.links) {
        if (auto checked = check_link(link); !checked) return checked.error();
    }
    const Result<Box> bounds = bounds_of(soup);
    if (!bounds) return bounds.error();
    MeshSettings settings = settings_for_polygons(options.walker, *bounds);
    if (auto checked = check_resolved(settings); !checked) return checked.error();
    settings.more_heights = options.more_heights;
    if (auto heights = order_heights(settings); !heights) return heights.error();
    Owned<MeshData> mesh = make_owned<MeshData>(options.memory, settings, options.memory, soup.needs_flags);

    Draft draft(soup, mesh->layout, options.weld, options.memory);
    weld_vertices(draft);
    ring_faces(draft);
    if (auto joined = join_faces(draft); !joined) return joined.error();
    if (auto united = unite_overlaps(draft); !united) return united.error();
    TileShape shape(options.memory);
    if (auto shaped = shape_faces(draft, options.merge, shape); !shaped) return shaped.error();
    if (shape.polygons.empty())
        return Error(ErrorCode::no_ground, "no face has any area seen from above; is y the up axis?");
    if (!has_countable_area(shape))
        return Error(ErrorCode::over_limit, "its faces lie over 500 deep on one another");
    if (auto loaded = load_shape(shape, *mesh); !loaded) return loaded.error();
    add_links_and_index(soup, shape.coord, *mesh);
    if (soup.needs_flags) {
        Vector<std::byte> record(options.memory);
        shape.links = soup.stated_links;
        mesh->stated_checksum = checksum_of(shape, record);
    }
    if (options.warnings != nullptr) write_warnings(draft, *options.warnings);
    return MeshData::publish(std::move(mesh));
}

}  // namespace wend::detail
