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

/// New heights for some of a heightmap's samples.
struct HeightmapPart {
    std::span<const float> heights{};  ///< Row by row, in metres above the heightmap's origin. NaN is a hole.
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::size_t first_column = 0;
    std::size_t first_row = 0;
    std::span<const std::uint8_t> areas{};  ///< One a square between four of these; when empty, they stay.
    std::size_t heightmap = 0;              ///< Which of the ground's, in the order that they were added.
};

/// Names a shape of one ground.
struct ShapeId {
    std::uint32_t number = 0;  ///< 0 names nothing.

    explicit operator bool() const { return number != 0; }
    friend bool operator==(const ShapeId&, const ShapeId&) = default;
};

/// A shape in one place. It is quickest to place when the transform only moves it and turns it about y.
struct Instance {
    ShapeId shape{};
    Transform transform{};
};

using GroundPiece = std::variant<Triangles, Instance, Cylinder, Footprint>;

/// Names a piece of one ground until it is removed; after that it is refused as stale.
struct PieceId {
    std::uint64_t serial = 0;  ///< 0 names nothing.

    explicit operator bool() const { return serial != 0; }
    friend bool operator==(const PieceId&, const PieceId&) = default;
};

/// A bake's source geometry, which may be edited in play; a `Rebaker` keeps meshes up to date with it. Each
/// call checks and copies what it is given, and a refusal changes nothing.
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
    /// This and `add_link` are refused while the ground has a `Rebaker`.
    Result<> add_heightmap(const Heightmap& heightmap);
    /// Where paints overlap, the one added later wins.
    Result<> add_cylinder(const Cylinder& cylinder);
    Result<> add_footprint(const Footprint& footprint);
    /// Off-mesh links may share an id, and are then opened and closed together.
    Result<> add_link(const Link& link);

    /// As the calls above, with a handle by which to change it.
    Result<PieceId> add_piece(const GroundPiece& piece);
    /// Gives it a new place, shape or area. Among paints it keeps its turn.
    Result<> move_piece(PieceId id, const GroundPiece& piece);
    Result<> remove_piece(PieceId id);
    /// Keeps triangles for instances. They are no ground by themselves.
    Result<ShapeId> add_shape(const Triangles& triangles);
    Result<> set_heights(const HeightmapPart& part);

    /// Heightmaps included.
    [[nodiscard]] std::size_t triangle_count() const;
    /// Of the triangles and heightmaps. It does not shrink when heights are set.
    [[nodiscard]] Box bounds() const;

private:
    friend struct detail::Access;

    detail::Owned<detail::GroundData> data_;
};

}  // namespace wend
