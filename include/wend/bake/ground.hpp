#pragma once

#include <wend/base/memory.hpp>
#include <wend/base/result.hpp>
#include <wend/mesh/link.hpp>
#include <wend/mesh/volumes.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>

namespace wend {

namespace detail {
struct GroundData;
}

/// Triangles as an engine holds them. One that is counter-clockwise seen from above can be walked on.
struct Triangles {
    std::variant<std::span<const float>, std::span<const Vec3>> positions{};
    std::size_t stride = 3;  ///< Floats from one vertex to the next; x, y and z come first.
    /// Three a triangle.
    std::variant<std::span<const std::uint32_t>, std::span<const std::uint16_t>> indices{};
    std::span<const std::uint8_t> areas{};  ///< One a triangle; when empty, all have `area`.
    int area = 1;                           ///< 1 to 62, or 0 to block.
    Transform transform{};                  ///< One that mirrors keeps the faces' sides.
    /// For all triangles, or 0 or 1 for each. Such a floor can be walked on whichever way it faces.
    std::variant<bool, std::span<const std::uint8_t>> double_sided = false;
};

/// Heights on a regular grid. Sample (column, row) lies at `origin` + (column, 0, row) times `spacing`.
struct Heightmap {
    std::span<const float> heights{};  ///< Row by row, in metres above `origin`. NaN is a hole.
    std::size_t columns = 0;
    std::size_t rows = 0;
    VecXZ spacing{1, 1};  ///< Metres between samples.
    Vec3 origin{};
    std::span<const std::uint8_t> areas{};  ///< One a square between four samples; when empty, `area`.
    int area = 1;
};

/// A bake's source geometry. Each `add` checks and copies what it is given; a refusal changes nothing.
class Ground {
public:
    static constexpr double max_coordinate = 1e7;            ///< Metres from 0, on each axis.
    static constexpr std::size_t max_triangles = 1U << 30U;  ///< A heightmap's square counts as two.

    explicit Ground(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Ground(Ground&& other) noexcept;
    Ground& operator=(Ground&& other) noexcept;
    ~Ground();

    /// A solid has no floor inside, provided that one call brings all its faces and whatever closes it.
    Result<> add_triangles(const Triangles& triangles);
    Result<> add_heightmap(const Heightmap& heightmap);
    /// Where paints overlap, the one added later wins.
    Result<> add_cylinder(const Cylinder& cylinder);
    Result<> add_footprint(const Footprint& footprint);
    /// Off-mesh links may share an id, and are then opened and closed together.
    Result<> add_link(const Link& link);

    /// Heightmaps included.
    [[nodiscard]] std::size_t triangle_count() const;
    /// Of the triangles and heightmaps.
    [[nodiscard]] Box bounds() const;

private:
    friend struct detail::Access;

    detail::Owned<detail::GroundData> data_;
};

}  // namespace wend
