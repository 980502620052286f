#pragma once

#include <wend/bake/ground.hpp>

#include <array>
#include <optional>

#include "bake/input/ground_index.hpp"
#include "base/containers.hpp"
#include "base/geometry.hpp"
#include "base/raw_vector.hpp"

namespace wend::detail {

using IndexTriple = std::array<std::uint32_t, 3>;

/// The triangles of one `add_triangles`, in world space.
struct TriangleSet {
    explicit TriangleSet(Memory* memory)
        : vertices(memory), faces(memory), areas(memory), shells(memory), shell_bottoms(memory) {}
    TriangleSet(const TriangleSet&) = delete;  // A copy would not have the ground's memory.
    TriangleSet(TriangleSet&&) = default;
    TriangleSet& operator=(const TriangleSet&) = default;
    TriangleSet& operator=(TriangleSet&&) noexcept = default;
    ~TriangleSet() = default;

    [[nodiscard]] std::uint32_t shell_of(std::uint32_t face) const {
        return face - first_in_shell < shells.size() ? shells[face - first_in_shell] : none;
    }

    Vector<Vec3> vertices;
    RawVector<IndexTriple> faces;
    Vector<std::uint8_t> areas;  ///< For each face.
    std::uint32_t first_in_shell = 0;
    Vector<std::uint32_t> shells;  ///< For the faces from that one on, their closed shell or `none`.
    Vector<double> shell_bottoms;  ///< For each shell, its lowest y.
    std::uint64_t serial = 0;
    bool removed = false;  ///< It is empty, and only holds its serial's place.
    Box bounds;
    Instance instance;  ///< What it was placed from, if that has a shape.
};

struct HeightGrid {
    explicit HeightGrid(Memory* memory) : heights(memory), areas(memory) {}

    Vector<float> heights;
    Vector<std::uint8_t> areas;  ///< For each square; empty when all have `area`.
    std::uint8_t area = 1;
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    VecXZ spacing;
    Vec3 origin;
    Point
        first{};  ///< The first sample's column and row, counted from `origin`. Only an excerpt starts later.
    Box bounds;
};

/// An upright solid or paint: everything within `radius` of a point or of a convex polygon.
struct Volume {
    explicit Volume(Memory* memory) : points(memory) {}

    Vector<VecXZ> points;  ///< Counter-clockwise.
    double radius = 0;
    double y_min = 0;
    double y_max = 0;
    Rect bounds;
    std::uint8_t area = 0;
    std::uint64_t serial = 0;
    bool removed = false;
};

/// What a handle names, or nothing.
using PieceData = std::variant<std::monostate, TriangleSet, Volume>;

/// Triangles that instances are placed from.
struct Shape {
    explicit Shape(Memory* memory) : given(memory), double_sided(memory), upright(memory) {}

    TriangleSet given;                  ///< With no shells.
    Vector<std::uint8_t> double_sided;  ///< Empty, or a flag for each face.
    TriangleSet upright;                ///< With the shells that it has as it stands.
};

/// Hears of a ground's edits and its end.
class GroundWatcher {
public:
    /// Whether ground may come to be in a box.
    [[nodiscard]] virtual Result<> allows(const Box& box) const = 0;
    virtual void piece_changed(std::uint64_t serial, PieceData before) = 0;
    /// The samples from `low` to `high` inclusive, and the squares between them, are about to change.
    virtual void heights_changing(std::uint32_t grid, Point low, Point high) = 0;
    virtual void ground_ended() = 0;

protected:
    ~GroundWatcher() = default;
};

struct GroundData {
    explicit GroundData(Memory* resource) : memory(resource) {}
    GroundData(const GroundData&) = delete;
    GroundData& operator=(const GroundData&) = delete;
    ~GroundData() {
        if (watcher != nullptr) watcher->ground_ended();
    }

    Memory* memory;
    Vector<TriangleSet> sets{memory};  ///< By serial, as the volumes are.
    Vector<HeightGrid> grids{memory};
    Vector<Volume> volumes{memory};
    Vector<Link> links{memory};
    Vector<Shape> shapes{memory};
    std::uint64_t last_serial = 0;
    std::size_t removed_count = 0;  ///< Among the sets and the volumes.
    std::size_t triangle_count = 0;
    Box bounds;
    bool is_excerpt = false;  ///< It was cut from a larger ground, whose `bounds` it keeps.
    GroundWatcher* watcher = nullptr;
    /// Made by `index_of` when it is first needed, and then kept up to date.
    mutable std::optional<GroundIndex> index;
    mutable std::mutex index_mutex;
};

/// Safe from any number of readers.
const GroundIndex& index_of(const GroundData& ground);

/// The set or the volume with a serial, which may have been removed, or else null.
template <class Pieces>
auto* find_serial(Pieces& pieces, std::uint64_t serial) {
    const auto found = std::ranges::lower_bound(pieces, serial, {}, &Pieces::value_type::serial);
    return found != pieces.end() && found->serial == serial ? &*found : nullptr;
}

}  // namespace wend::detail
