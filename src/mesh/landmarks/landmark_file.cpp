#include "mesh/landmarks/landmark_file.hpp"

#include "base/hash.hpp"
#include "mesh/landmarks/distance_codec.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t word_size = sizeof(std::uint64_t);
constexpr std::size_t directory_head_size = 24;

struct DirectoryHead {
    std::uint32_t count;
    std::uint32_t links;
    double unit;
    std::uint64_t hash;
};

DirectoryHead head_of(std::span<const std::byte> section) {
    ByteReader in(section);
    return {in.u32(), in.u32(), in.f64(), in.u64()};
}

}  // namespace

bool LandmarkDirectory::adopt(Vector<std::byte>& section, std::uint32_t tiles, std::uint64_t distances_size) {
    const DirectoryHead head = head_of(section);
    const bool unit_in_range = head.unit >= 0x1p-20 && head.unit <= 0x1p40;
    if ((head.count != landmark_count && head.count != landmark_count / 2) || !unit_in_range ||
        section.size() != directory_head_size + (std::uint64_t{head.links} + tiles) * word_size)
        return false;
    bytes_.swap(section);
    ends_start_ = directory_head_size + head.links * word_size;
    for (std::uint32_t entry = 0; entry < tiles; ++entry) {
        if (start_of(entry + 1) < start_of(entry)) return false;
    }
    return start_of(tiles) == distances_size;
}

LandmarkIndex LandmarkDirectory::index() const {
    LandmarkIndex landmarks(bytes_.get_allocator().resource());
    const DirectoryHead head = head_of(bytes_);
    landmarks.count = head.count;
    landmarks.unit = head.unit;
    landmarks.hash = head.hash;
    FieldReader in(bytes_, directory_head_size);
    landmarks.links.resize(head.links);
    for (std::uint64_t& key : landmarks.links) key = in.u64();
    std::ranges::sort(landmarks.links);
    return landmarks;
}

bool LandmarkDirectory::decode(std::span<const std::byte> record, std::uint64_t hash, Tile& tile) const {
    if (record.size() < word_size) return false;
    const std::span<const std::byte> coded = content_of(record);
    if (FieldReader(record, coded.size()).u64() != hash) return false;
    if (coded.empty()) return true;  // Version 0.1 left out those of the tiles that discarding rewrote.
    tile.distances.resize(tile.corner_vertex_count);
    return decode_distances(coded, FieldReader(bytes_, 0).u32(), tile.distances);
}

void write_landmarks(const LandmarkIndex& landmarks, const MeshTileStore& tiles, Vector<std::byte>& directory,
                     Vector<std::byte>& distances) {
    ByteWriter out(directory);
    out.u32(landmarks.count);
    out.u32(count_of(landmarks.links));
    out.f64(landmarks.unit);
    out.u64(landmarks.hash);
    for (const std::uint64_t key : landmarks.links) out.u64(key);
    for (const Tile* tile : tiles.in_order()) {
        const std::size_t start = distances.size();
        encode_distances(tile->distances, landmarks.count, ByteWriter(distances));
        ByteWriter(distances).u64(hash_bytes(std::span(distances).subspan(start)));
        out.u64(distances.size());
    }
}

}  // namespace wend::detail
