#include "mesh/codec/extensions.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/codec/tile_codec.hpp"
#include "mesh/file/fingerprint.hpp"
#include "mesh/snapshot/mesh_snapshot.hpp"

namespace wend::detail {
namespace {

void write_stamp(const Stamp& stamp, ByteWriter& out) {
    out.u8(stamp.area);
    out.varint(stamp.flags);
    out.f64(stamp.floors.low);
    out.f64(stamp.floors.high);
    out.varint(stamp.ring.size());
    for (const VecXZ point : stamp.ring) {
        out.f64(point.x);
        out.f64(point.z);
    }
}

void write_flags(const MeshData& mesh, ByteWriter& out) {
    const Overlay::Flags& flags = mesh.overlay().flags();
    const auto end_of_tile = [&](Overlay::Flags::const_iterator first) {
        return std::find_if(first, flags.end(),
                            [&](const auto& one) { return one.first.first != first->first.first; });
    };
    std::size_t tiles = 0;
    for (auto next = flags.begin(); next != flags.end(); next = end_of_tile(next)) ++tiles;
    out.varint(tiles);
    for (auto next = flags.begin(); next != flags.end();) {
        const MeshTilePos tile = next->first.first;
        const auto end = end_of_tile(next);
        out.u32(static_cast<std::uint32_t>(tile.x));
        out.u32(static_cast<std::uint32_t>(tile.z));
        out.u64(checksum_at(mesh, tile).value_or(0));  // A tile's flags go when it does.
        out.varint(static_cast<std::uint64_t>(std::distance(next, end)));
        for (; next != end; ++next) {
            out.varint(next->first.second);
            out.varint(next->second);
        }
    }
}

void write_links(const MeshData& mesh, ByteWriter& out) {
    const LinkSet& links = mesh.links();
    const Vector<Link> added = links.added();
    out.varint(added.size());
    for (const Link& link : added) write_link(link, out);
    out.varint(links.closed().size());
    for (const std::uint64_t id : links.closed()) out.u64(id);
    if (links.flags().empty() && !any_has_flags(added)) return;
    Vector<std::byte> content(&mesh.memory);
    ByteWriter content_out(content);
    write_link_flags(added, content_out);
    content_out.varint(links.flags().size());
    for (const auto& [id, flags] : links.flags()) {
        content_out.u64(id);
        content_out.varint(flags);
    }
    write_extension(flags_extension, content, out);
}

void write_filters(const FilterTable& filters, ByteWriter& out) {
    const Indices all(0, filter_count);
    const auto is_set = [&](int index) { return filters.given(index) != Filter{}; };
    out.varint(std::ranges::count_if(all, is_set));
    for (int index = 0; index < filter_count; ++index) {
        if (!is_set(index)) continue;
        const Filter& filter = filters.given(index);
        out.varint(index);
        out.varint(filter.include());
        out.varint(filter.exclude());
        out.u8(filter.allows_unflagged() ? 1 : 0);
        out.varint(std::ranges::count_if(Indices(1, max_area + 1),
                                         [&](int area) { return filter.cost(area) != 1; }));
        for (int area = 1; area <= max_area; ++area) {
            if (filter.cost(area) == 1) continue;
            out.varint(area);
            out.f64(filter.allows(area) ? filter.cost(area) : 0);
        }
    }
}

void write_rules(std::span<const FlagRule> rules, ByteWriter& out) {
    out.varint(rules.size());
    for (const auto& [box, area, flags] : rules) {
        for (const double value : {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z})
            out.f64(value);
        out.u8(area);
        out.varint(flags);
    }
}

void write_ground(const MeshData& mesh, ByteWriter& out) {
    std::uint64_t sum = original_sum(mesh);
    // In a streamed mesh even the same ground again stays resident.
    const auto differs = [&](const auto& entry) {
        return checksum_at(mesh, entry.first) != entry.second.checksum || mesh.source;
    };
    for (const auto& [coord, original] : mesh.originals())
        sum += checksum_at(mesh, coord).value_or(0) - original.checksum.value_or(0);
    out.u64(release_mark());
    out.u64(sum);
    out.u64(mesh.landmarks().hash);
    out.varint(std::ranges::count_if(mesh.originals(), differs));
    for (const auto& entry : mesh.originals()) {
        if (!differs(entry)) continue;
        out.signed_varint(entry.first.x);
        out.signed_varint(entry.first.z);
        out.sized([&] {
            if (const Tile* const tile = mesh.tiles().find(entry.first)) encode_tile(tile->baked(), out);
        });
    }
}

std::span<const Link> indexed_links(const MeshData& mesh) {
    return mesh.landmarks().count == 0 ? std::span<const Link>() : mesh.indexed_links;
}

void write_ground_extension(const MeshData& mesh, SnapshotScope scope, ByteWriter& out) {
    write_filters(mesh.filters(), out);
    write_rules(mesh.overlay().rules(), out);
    out.varint(indexed_links(mesh).size());
    for (const Link& link : indexed_links(mesh)) write_link(link, out);
    write_link_flags(indexed_links(mesh), out);
    if (scope == SnapshotScope::whole) write_ground(mesh, out);
}

void write_sizes_extension(const MeshData& mesh, ByteWriter& out) {
    const auto is_sized = [](const AnchoredLink& entry) { return !entry.owner && has_size(entry.link); };
    if (std::ranges::none_of(mesh.links().all(), is_sized) && !any_has_size(indexed_links(mesh))) return;
    out.varint(link_sizes_extension);
    out.sized([&] {
        write_link_sizes(mesh.links().added(), out);
        write_link_sizes(indexed_links(mesh), out);
    });
}

}  // namespace

std::optional<std::uint64_t> checksum_at(const MeshData& mesh, MeshTilePos coord) {
    Vector<std::byte> bytes(&mesh.memory);
    if (const Tile* const tile = mesh.tiles().find(coord)) return checksum_of(*tile, bytes);
    if (!mesh.source || !stream_of(mesh)->is_absent(coord)) return std::nullopt;
    return stream_of(mesh)->file().checksum(stream_of(mesh)->file().find(coord));
}

std::optional<std::uint64_t> original_checksum_at(const MeshData& mesh, MeshTilePos coord) {
    const auto found = mesh.originals().find(coord);
    return found == mesh.originals().end() ? checksum_at(mesh, coord) : found->second.checksum;
}

std::uint64_t original_sum(const MeshData& mesh) {
    const std::scoped_lock lock(mesh.original_sum_mutex);
    if (mesh.original_sum) return *mesh.original_sum;
    std::uint64_t sum = 0;
    if (const Stream* const stream = stream_of(mesh)) {
        for (const std::uint32_t entry : Indices(0, stream->file().tile_count()))
            sum += stream->file().checksum(entry);
    } else {
        Vector<std::byte> record(&mesh.memory);
        mesh.tiles().for_each([&](const Tile& tile) {
            if (!mesh.originals().contains(tile.shape.coord)) sum += checksum_of(tile, record);
        });
        for (const auto& [coord, original] : mesh.originals()) sum += original.checksum.value_or(0);
    }
    return mesh.original_sum.emplace(sum);
}

bool has_edits(const MeshData& mesh) {
    const Overlay& overlay = mesh.overlay();
    const LinkSet& links = mesh.links();
    const auto is_added = [](const AnchoredLink& link) { return !link.owner; };
    const auto is_set = [&](int index) { return mesh.filters().given(index) != Filter{}; };
    return !overlay.stamps().empty() || !overlay.flags().empty() || !overlay.rules().empty() ||
           !mesh.obstacle_queue.changes().empty() || !links.closed().empty() || !links.flags().empty() ||
           !indexed_links(mesh).empty() || std::ranges::any_of(links.all(), is_added) ||
           std::ranges::any_of(Indices(0, filter_count), is_set);
}

void write_snapshot(const MeshData& mesh, SnapshotScope scope, Vector<std::byte>& out) {
    const Overlay& overlay = mesh.overlay();
    const ObstacleQueue& queue = mesh.obstacle_queue;
    out.clear();
    ByteWriter bytes(out);
    bytes.u32(mesh_snapshot_magic);
    bytes.u32(mesh_snapshot_version);
    bytes.u64(hash_of(mesh.layout.settings));
    bytes.varint(queue.last_serial);
    bytes.varint(overlay.stamps().size());
    for (const auto& [serial, stamp] : overlay.stamps()) {
        bytes.varint(serial);
        write_stamp(stamp, bytes);
    }
    bytes.varint(queue.changes().size());
    for (const auto& [turn, change] : queue.changes()) {
        bytes.varint(change.serial);
        bytes.u8(change.stamp ? 1 : 0);
        if (change.stamp) write_stamp(*change.stamp, bytes);
    }
    write_flags(mesh, bytes);
    write_links(mesh, bytes);
    bytes.varint(ground_extension);
    bytes.sized([&] { write_ground_extension(mesh, scope, bytes); });
    write_sizes_extension(mesh, bytes);
    bytes.u64(hash_bytes(out));
}

}  // namespace wend::detail
