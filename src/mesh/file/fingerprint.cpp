#include "mesh/file/fingerprint.hpp"

#include <bit>
#include <concepts>

#include "mesh/codec/link_record.hpp"
#include "mesh/codec/tile_codec.hpp"

namespace wend::detail {
namespace {

std::uint64_t mixed_in(std::uint64_t hash, double value) {
    return mix(hash + 1 + std::bit_cast<std::uint64_t>(value));
}

template <std::integral Whole>
std::uint64_t mixed_in(std::uint64_t hash, Whole value) {
    return mix(hash + 1 + static_cast<std::uint64_t>(value));
}

/// A link with no value for its flags adds nothing, as stored hashes require.
std::uint64_t with_flags(std::uint64_t hash, std::optional<PolygonFlags> flags) {
    return flags ? mixed_in(hash, *flags) : hash;
}

/// Nor does one that any body may use.
template <class Sized>
std::uint64_t with_sizes(std::uint64_t hash, const Sized& link) {
    return has_size(link) ? mixed_in(mixed_in(hash, link.max_radius), link.max_height) : hash;
}

/// Keeps the terms of a sum apart.
enum class InputKind : std::uint8_t { tile = 1, stamp, flags, link, closed_link, link_flags, needs_flags };

template <class... Values>
std::uint64_t input_term(InputKind kind, Values... values) {
    auto hash = static_cast<std::uint64_t>(kind);
    ((hash = mixed_in(hash, values)), ...);
    return hash;
}

/// `place` is its number in the order of cutting, which decides whose paint is on top.
std::uint64_t input_term(const Stamp& stamp, std::uint64_t place) {
    const std::uint64_t hash =
        input_term(InputKind::stamp, place, stamp.area, stamp.flags, stamp.floors.low, stamp.floors.high);
    std::uint64_t sum = 0;  // Unlike a chain, a sum lets the corners be worked on side by side.
    for (std::size_t i = 0; i < stamp.ring.size(); ++i)
        sum += mixed_in(mixed_in(hash + i, stamp.ring[i].x), stamp.ring[i].z);
    return sum;
}

std::uint64_t input_term(const Link& link) {
    const std::uint64_t hash =
        input_term(InputKind::link, link.id, link.two_way, link.area, link.from.x, link.from.y, link.from.z,
                   link.to.x, link.to.y, link.to.z, link.reach, link.cost.value_or(-1.0));
    return with_sizes(with_flags(hash, link.flags), link);
}

/// What holds for the whole mesh.
std::uint64_t hash_of_kind(const MeshData& mesh) {
    return hash_of(mesh.layout.settings) +
           (mesh.filters().needs_flags() ? input_term(InputKind::needs_flags, 1) : 0);
}

std::uint64_t hash_of_ground(const Tile& tile, Vector<std::byte>& bytes) {
    bytes.clear();
    ByteWriter out(bytes);
    encode_tile(tile.baked(), out);
    for (std::uint32_t polygon = 0; tile.uncut && polygon < tile.faces.size(); ++polygon) {
        out.varint(tile.faces[polygon].area + 128U * tile.faces[polygon].lowness);
        for (const Corner& corner : tile.shape.corners_of(tile.shape.polygons[polygon])) {
            for (const std::int32_t value : {corner.at.x, corner.at.z}) out.varint(value);
        }
    }
    out.u8(tile.uncut ? 1 : 0);
    return hash_bytes(bytes);
}

}  // namespace

std::uint64_t hash_of(const MeshSettings& settings) {
    std::uint64_t hash = 0;
    for (const double value :
         {settings.walker.radius, settings.walker.height, settings.walker.climb, settings.walker.slope,
          settings.cell, settings.cell_height, settings.tile_size, settings.origin.x, settings.origin.z})
        hash = mixed_in(hash, value);
    for (const double height : settings.more_heights) hash = height == 0 ? hash : mixed_in(hash, height);
    return hash;
}

std::uint64_t Fingerprint::of(const MeshData& mesh) {
    // Only on a mesh of polygons do ordinary paths go by the landmarks.
    std::uint64_t sum = hash_of_kind(mesh) + (mesh.layout.is_baked() ? 0 : mesh.landmarks().hash);
    grow_to(tiles_, mesh.tiles().slot_count());
    mesh.tiles().for_each([&](const Tile& tile) {
        Known& known = tiles_[tile.slot];
        if (known.generation != tile.generation) known = {tile.generation, hash_of_ground(tile, bytes_)};
        std::uint64_t hash = mix(known.hash + tile.flags_hash);
        for (const LinkArc& link : tile.link_arcs) {
            hash = mix(hash + link.id) + (link.leaves ? 1 : 0) + (link.arrives ? 2 : 0) +
                   4 * std::uint64_t{link.area};
            for (const double value : {link.at.x, link.at.z, link.other_at.x, link.other_at.z, link.cost})
                hash = mixed_in(hash, value);
            hash = with_flags(hash, link.flags);
            // A generated link's are in its tile's record, unless that is too old to have any.
            if (link.id < Link::first_generated_id) hash = with_sizes(hash, link);
        }
        sum += hash;
    });
    return sum;
}

std::uint64_t Fingerprint::of_inputs(const MeshData& mesh) {
    std::uint64_t sum = hash_of_kind(mesh);
    grow_to(records_, mesh.tiles().slot_count());
    mesh.tiles().for_each([&](const Tile& tile) {
        Known& known = records_[tile.slot];
        if (known.generation != tile.generation)
            known = {tile.generation, input_term(InputKind::tile, checksum_of(tile, bytes_))};
        sum += known.hash;
    });
    std::uint64_t place = 0;
    for (const auto& [serial, stamp] : mesh.overlay().stamps()) sum += input_term(stamp, place++);
    for (const auto& [key, flags] : mesh.overlay().flags())
        sum += input_term(InputKind::flags, key.first.x, key.first.z, key.second, flags);
    for (const AnchoredLink& entry : mesh.links().all()) sum += entry.owner ? 0 : input_term(entry.link);
    for (const std::uint64_t id : mesh.links().closed()) sum += input_term(InputKind::closed_link, id);
    for (const auto& [id, flags] : mesh.links().flags()) sum += input_term(InputKind::link_flags, id, flags);
    return sum;
}

bool Fingerprint::has_inputs(const MeshData& mesh, std::uint64_t hash) {
    const std::uint64_t now = of_inputs(mesh);
    const Tile* const tile = mesh.tiles().find({0, 0});
    if (hash == now || !mesh.stated_checksum || tile == nullptr) return hash == now;
    return hash == now - input_term(InputKind::needs_flags, 1) - records_[tile->slot].hash +
                       input_term(InputKind::tile, *mesh.stated_checksum);
}

}  // namespace wend::detail
