// The `.wend` container; docs/wend-format.md gives the layout.
#pragma once

#include <wend/mesh/streaming.hpp>

#include "mesh/codec/coverage.hpp"
#include "mesh/file/atlas.hpp"
#include "mesh/landmarks/landmark_file.hpp"

namespace wend::detail {

/// All of a file but its tiles, checked. Tiles are numbered by their entries in the index, which are in the
/// order of their coordinates.
class MeshFile {
public:
    explicit MeshFile(Memory* memory)
        : index_(memory),
          offsets_(memory),
          columns_(memory),
          atlas_(memory),
          landmarks_(memory),
          coverage_(memory),
          edits_(memory) {}

    /// With `every_section`, those that this build has no use for are checked too.
    Result<> open(MeshReader& reader, bool every_section);

    [[nodiscard]] const MeshSettings& settings() const { return settings_; }
    [[nodiscard]] bool needs_flags() const { return needs_flags_; }
    [[nodiscard]] const Atlas& atlas() const { return atlas_; }
    [[nodiscard]] const LandmarkDirectory& landmarks() const { return landmarks_; }
    [[nodiscard]] const Coverage& coverage() const { return coverage_; }
    /// The snapshot of what the game had changed, or nothing. The file keeps no copy.
    Vector<std::byte> take_edits() { return std::move(edits_); }
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] std::uint32_t tile_count() const { return count_of(offsets_) - 1; }
    [[nodiscard]] MeshTilePos coord(std::uint32_t entry) const {
        FieldReader in(index_, entry * tile_entry_size);
        return {in.i32(), in.i32()};
    }
    /// Of a tile's record.
    [[nodiscard]] std::uint64_t checksum(std::uint32_t entry) const;
    /// `none` if there is no such tile.
    [[nodiscard]] std::uint32_t find(MeshTilePos tile) const;

    /// Calls `visit(first, end)` with each run of the entries that are within `radius` metres of a point.
    template <class Visit>
    void for_each_run(Vec3 point, double radius, Visit visit) const {
        const Indices columns(0, count_of(columns_) - 1);
        const auto across = [&](std::uint32_t column) { return offset(point, columns_[column]).x; };
        for (std::uint32_t column =
                 first_not(columns, [&](std::uint32_t at) { return across(at) < -radius; });
             column < columns.size() && across(column) <= radius; ++column) {
            const auto outside = [&](std::uint32_t entry, double direction) {
                const VecXZ away = offset(point, entry);
                return away.z * direction > 0 && length_squared(away) > radius * radius;
            };
            std::uint32_t first = columns_[column];
            std::uint32_t end = columns_[column + 1];
            if (outside(first, -1))
                first = first_not({first, end}, [&](std::uint32_t at) { return outside(at, -1); });
            if (outside(end - 1, 1))
                end = first_not({first, end}, [&](std::uint32_t at) { return !outside(at, 1); });
            if (first < end) visit(first, end);
        }
    }

    /// Replaces `record` with a tile's bytes, and then those of its landmark distances.
    Result<> read_record(MeshReader& reader, std::uint32_t entry, Vector<std::byte>& record) const;
    /// The tile that they spell, in the mesh's memory, unless they are damaged. `shape` is scratch.
    Result<Owned<Tile>> decode(std::uint32_t entry, std::span<const std::byte> bytes, const MeshData& mesh,
                               TileShape& shape) const;

private:
    /// Metres from a point to the nearest point of a tile.
    [[nodiscard]] VecXZ offset(Vec3 point, std::uint32_t entry) const {
        const MeshTilePos tile = coord(entry);
        const VecXZ at = plan(point) - settings_.origin;
        const double size = settings_.tile_size;
        const Rect extent{Point{tile.x, tile.z}.vec() * size, Point{tile.x + 1, tile.z + 1}.vec() * size};
        return extent.nearest(at) - at;
    }
    Result<> check_index(std::uint64_t records_start, std::uint64_t records_size);

    MeshSettings settings_;
    bool needs_flags_ = false;
    Vector<std::byte> index_;
    Vector<std::uint64_t> offsets_;  ///< Where each record starts in the file, and the last one ends.
    Vector<std::uint32_t> columns_;  ///< The first entry with each x, and then the number of entries.
    Atlas atlas_;
    LandmarkDirectory landmarks_;
    Coverage coverage_;
    Vector<std::byte> edits_;
    std::uint64_t distances_start_ = 0;
};

/// Replaces `file` with the bytes of a mesh that no obstacle cuts and no flag marks, and a snapshot of its
/// edits or none.
void write_mesh_file(const MeshData& mesh, std::span<const std::byte> edits, Vector<std::byte>& file);

}  // namespace wend::detail
