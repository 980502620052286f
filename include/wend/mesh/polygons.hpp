#pragma once

#include <wend/mesh/filter.hpp>
#include <wend/mesh/link.hpp>
#include <wend/mesh/settings.hpp>

#include <memory_resource>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace wend {

/// A navmesh as an artist or another tool has modelled it: the ground that a walker's centre may be on.
/// Faces may be wound either way, concave or bent.
struct Polygons {
    static constexpr std::size_t max_faces = 1U << 22U;
    static constexpr std::size_t max_face_corners = 10'000;

    std::variant<std::span<const float>, std::span<const Vec3>> positions{};
    std::size_t stride = 3;  ///< Floats from one vertex to the next; x, y and z come first.
    /// Each face's corners in turn.
    std::variant<std::span<const std::uint32_t>, std::span<const std::uint16_t>> indices{};
    std::span<const std::uint32_t> sizes{};  ///< The corners of each face; when empty, all are triangles.
    std::span<const std::uint8_t> areas{};   ///< One a face; when empty, all have `area`.
    int area = 1;                            ///< 1 to 62, or 0 to leave a face out.
    std::span<const PolygonFlags> flags{};   ///< One a face, or none. They are saved with the mesh.
    Transform transform{};                   ///< Of the positions.
    std::span<const Link> links{};           ///< Saved with the mesh, like those of a bake.
};

struct PolygonOptions {
    /// Its radius widens obstacles and not walls. Sides that meet in plan join if they are within its climb.
    Walker walker{};
    double weld = 0.001;  ///< Metres in plan within which corners and sides meet. At most 1.
    bool merge = true;    ///< Faces of one plane, area and flags may become fewer polygons.
    /// Receives a line for each kind of doubtful face, which names the first.
    std::pmr::vector<std::pmr::string>* warnings = nullptr;
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    /// As in `MeshSettings`. Polygons have no ceilings, so only obstacles make ground too low for these.
    std::array<double, 7> more_heights{};
};

}  // namespace wend
