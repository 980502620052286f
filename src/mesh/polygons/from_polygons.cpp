// Checks what a caller gives as polygons.
#include "mesh/geometry/vertices.hpp"
#include "mesh/polygons/soup.hpp"

namespace wend {

using namespace detail;

namespace {

constexpr std::size_t max_corners = 1U << 26U;

Result<> copy_faces(const Polygons& polygons, std::size_t corners, PolygonSoup& soup) {
    if (polygons.sizes.empty() && corners % 3 != 0)
        return Error(ErrorCode::bad_argument, corners,
                     " indices are not three a triangle, and no sizes are given");
    const std::size_t count = polygons.sizes.empty() ? corners / 3 : polygons.sizes.size();
    if (count > Polygons::max_faces || corners > max_corners) {
        return Error(ErrorCode::over_limit, count, " faces with ", corners, " corners are over the limit of ",
                     Polygons::max_faces, " with ", max_corners);
    }
    if (auto areas = check_areas(polygons.areas, polygons.area, count, "faces"); !areas) return areas;
    if (!polygons.flags.empty() && polygons.flags.size() != count)
        return Error(ErrorCode::bad_argument, "there are ", polygons.flags.size(), " flags for ", count,
                     " faces");
    std::uint64_t total = 0;
    for (std::size_t face = 0; face < count; ++face) {
        const std::uint32_t size = polygons.sizes.empty() ? 3 : polygons.sizes[face];
        if (size < 3 || size > Polygons::max_face_corners) {
            return Error(ErrorCode::bad_data, "face ", face, " has ", size, " corners, not from 3 to ",
                         Polygons::max_face_corners);
        }
        soup.faces.push_back(
            {.first_corner = static_cast<std::uint32_t>(total),
             .corner_count = size,
             .area = polygons.areas.empty() ? static_cast<std::uint8_t>(polygons.area) : polygons.areas[face],
             .flags = polygons.flags.empty() ? PolygonFlags{0} : polygons.flags[face]});
        total += size;
    }
    if (total == corners) return {};
    return Error(ErrorCode::bad_argument, "the sizes add up to ", total, ", but there are ", corners,
                 " indices");
}

template <class Index>
Result<> copy_corners(const Polygons& polygons, std::span<const Index> indices, PolygonSoup& soup) {
    if (auto copied = copy_faces(polygons, indices.size(), soup); !copied) return copied;
    for (std::size_t face = 0; face < soup.faces.size(); ++face) {
        for (const std::uint32_t index :
             indices.subspan(soup.corners.size(), soup.faces[face].corner_count)) {
            if (index >= soup.vertices.size()) {
                return Error(ErrorCode::bad_data, "face ", face, " has index ", index, ", but there are ",
                             soup.vertices.size(), " vertices");
            }
            soup.corners.push_back({index});
        }
    }
    return {};
}

}  // namespace

Result<NavMesh> NavMesh::from_polygons(const Polygons& polygons, const PolygonOptions& options) {
    PolygonSoup soup(options.memory);
    Result<> copied = copy_vertices(polygons.positions, polygons.stride, polygons.transform, soup.vertices);
    if (!copied) return copied.error();
    copied =
        std::visit([&](auto indices) { return copy_corners(polygons, indices, soup); }, polygons.indices);
    if (!copied) return copied.error();
    soup.links.assign(polygons.links.begin(), polygons.links.end());
    soup.unites = true;
    return mesh_from_soup(soup, options);
}

}  // namespace wend
