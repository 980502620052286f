// The two sections of a file that hold the landmarks.
#pragma once

#include "base/bytes.hpp"
#include "mesh/landmarks/landmarks.hpp"

namespace wend::detail {

/// The first section: the index's own fields, and where each tile's distances lie in the second.
class LandmarkDirectory {
public:
    explicit LandmarkDirectory(Memory* memory) : bytes_(memory) {}

    /// Takes the section's bytes. False if a field is out of range.
    bool adopt(Vector<std::byte>& section, std::uint32_t tiles, std::uint64_t distances_size);

    [[nodiscard]] bool empty() const { return bytes_.empty(); }
    [[nodiscard]] std::size_t bytes() const { return held_bytes(bytes_); }
    /// For a directory that is not empty.
    [[nodiscard]] LandmarkIndex index() const;
    /// Where a tile's distances start in the second section. They end where the next tile's start.
    [[nodiscard]] std::uint64_t start_of(std::uint32_t entry) const {
        return entry == 0 ? 0 : FieldReader(bytes_, ends_start_ + (entry - 1) * sizeof(std::uint64_t)).u64();
    }
    /// A tile's distances without the checksum that ends them.
    [[nodiscard]] static std::span<const std::byte> content_of(std::span<const std::byte> record) {
        return record.first(record.size() - std::min(record.size(), sizeof(std::uint64_t)));
    }
    /// Gives the tile its distances. False if they are damaged. `hash` is that of their content.
    [[nodiscard]] bool decode(std::span<const std::byte> record, std::uint64_t hash, Tile& tile) const;

private:
    Vector<std::byte> bytes_;
    std::size_t ends_start_ = 0;
};

/// For an index that is not empty, and tiles that no obstacle cuts.
void write_landmarks(const LandmarkIndex& landmarks, const MeshTileStore& tiles, Vector<std::byte>& directory,
                     Vector<std::byte>& distances);

}  // namespace wend::detail
