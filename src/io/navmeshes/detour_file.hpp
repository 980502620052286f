// Detour's tiles as bytes: the structures of DetourNavMesh.h, version 7, little-endian. All throw `Refusal`.
#pragma once

#include <wend/mesh/settings.hpp>

#include <span>
#include <vector>

#include "base/bytes.hpp"

namespace wend::io::detail {

/// One tile's data, whose sizes have been checked. Each index is checked as it is used.
class DetourTile {
public:
    static constexpr std::size_t max_corners = 6;

    struct Polygon {
        std::array<std::uint16_t, max_corners> vertices;
        /// For each side: 0 at a wall, `seam` and more on the tile's edge, and otherwise a polygon from 1.
        std::array<std::uint16_t, max_corners> beyond;
        std::uint16_t flags;
        std::uint8_t corners;
        std::uint8_t area;
        bool is_ground;  ///< The others stand for connections.
    };
    static constexpr std::uint16_t seam = 0x8000;

    /// The triangles that give a polygon its heights.
    struct Detail {
        std::uint32_t first_vertex = 0;
        std::uint32_t first_triangle = 0;
        std::uint8_t vertices = 0;
        std::uint8_t triangles = 0;
    };

    struct Connection {
        Vec3 from;
        Vec3 to;
        double radius;
        std::uint16_t polygon;
        bool two_way;
        std::uint32_t id;
    };

    /// `number` is what messages call it.
    DetourTile(std::span<const std::byte> data, std::size_t number);

    [[nodiscard]] const Walker& walker() const { return walker_; }
    /// Metres a side of the cells that it was baked in.
    [[nodiscard]] double cell() const { return cell_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// Whether it has a tree of bounding volumes.
    [[nodiscard]] bool has_tree() const { return has_tree_; }
    [[nodiscard]] std::uint32_t polygon_count() const { return polygons_.count; }
    [[nodiscard]] std::uint32_t vertex_count() const { return vertices_.count; }
    [[nodiscard]] std::uint32_t detail_vertex_count() const { return detail_vertices_.count; }
    [[nodiscard]] std::uint32_t connection_count() const { return connections_.count; }

    [[nodiscard]] Polygon polygon(std::uint32_t index) const;
    [[nodiscard]] Vec3 vertex(std::uint32_t index) const;
    [[nodiscard]] Detail detail(std::uint32_t polygon) const;
    [[nodiscard]] Vec3 detail_vertex(std::uint32_t index) const;
    /// Its corners count through the polygon's, and then through the detail's own vertices.
    [[nodiscard]] std::array<std::uint8_t, 3> detail_triangle(std::uint32_t index) const;
    [[nodiscard]] Connection connection(std::uint32_t index) const;

    [[noreturn]] void reject(std::string_view what) const;

private:
    struct Array {
        std::size_t stride;
        std::uint32_t count = 0;
        std::size_t start = 0;
    };

    void place_arrays(std::uint32_t links, std::uint32_t nodes);
    [[nodiscard]] wend::detail::FieldReader item(const Array& array, std::uint32_t index) const;

    std::span<const std::byte> data_;
    std::size_t number_;
    Walker walker_;
    Box bounds_;
    bool has_tree_ = false;
    double cell_ = 0;
    Array vertices_{12};
    Array polygons_{32};
    Array details_{12};
    Array detail_vertices_{12};
    Array detail_triangles_{4};
    Array connections_{36};
};

/// Whether a file starts like any that Detour or RecastDemo writes.
bool is_detour_file(std::span<const std::byte> file);

/// The tiles of a set, or a lone tile. They point into the file.
std::vector<DetourTile> read_detour_tiles(std::span<const std::byte> file);

}  // namespace wend::io::detail
