// Faces as a file or a caller gives them, and the stages that make them a mesh.
#pragma once

#include <wend/mesh/nav_mesh.hpp>

#include "base/containers.hpp"
#include "mesh/polygons/landing.hpp"

namespace wend::detail {

/// In metres. Counts and indices must be in range; the vertices need not be.
struct PolygonSoup {
    struct Face {
        std::uint32_t first_corner = 0;
        std::uint32_t corner_count = 0;
        std::uint32_t first_detail = 0;
        std::uint32_t detail_count = 0;  ///< 0 when its corners give its heights.
        std::uint8_t area = 1;           ///< 0 leaves it out.
        PolygonFlags flags = 0;
    };
    struct Corner {
        std::uint32_t vertex = 0;
        bool wall = false;  ///< The side that starts here joins nothing, whatever it touches.
    };

    explicit PolygonSoup(Memory* memory)
        : vertices(memory),
          faces(memory),
          corners(memory),
          details(memory),
          links(memory),
          landings(memory),
          stated_links(memory) {}

    [[nodiscard]] std::span<const Corner> corners_of(const Face& face) const {
        return std::span(corners).subspan(face.first_corner, face.corner_count);
    }
    [[nodiscard]] std::span<const std::array<std::uint32_t, 3>> details_of(const Face& face) const {
        return std::span(details).subspan(face.first_detail, face.detail_count);
    }

    Vector<Vec3> vertices;
    Vector<Face> faces;
    Vector<Corner> corners;
    Vector<std::array<std::uint32_t, 3>> details;  ///< Triangles that give heights and nothing else.
    Vector<Link> links;
    /// For both ends of each link, or of none.
    Vector<std::array<Landing, 2>> landings;
    Vector<Link> stated_links;  ///< With `needs_flags`, for `MeshData::stated_checksum`.
    bool needs_flags = false;
    std::uint32_t first_number = 0;  ///< What messages call the first face.
    /// Each side that is not a wall is known to lead on, but its heights are rough. It joins a side that
    /// comes within two climbs of it anywhere.
    bool rough = false;
    /// Where faces overlap in one plane, the later has the ground. Not for a file that states what joins.
    bool unites = false;
};

/// Changes the soup's faces as it mends them.
Result<NavMesh> mesh_from_soup(PolygonSoup& soup, const PolygonOptions& options);

}  // namespace wend::detail
