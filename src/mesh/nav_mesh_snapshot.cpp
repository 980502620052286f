// What a game has changed on a mesh, as bytes; docs/wend-format.md gives the layout.
#include "mesh/codec/extensions.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/file/fingerprint.hpp"
#include "mesh/stream/stream.hpp"

namespace wend {

using namespace detail;

namespace {

constexpr std::uint32_t snapshot_magic = 0x4853'4d57;  // "WMSH"
constexpr std::uint32_t snapshot_version = 1;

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

/// Of the baked record at a place, resident or yet to be streamed in. Nothing if the mesh has no tile there.
std::optional<std::uint64_t> checksum_at(const MeshData& mesh, MeshTilePos coord) {
    Vector<std::byte> bytes(&mesh.memory);
    if (const Tile* const tile = mesh.tiles().find(coord)) return checksum_of(*tile, bytes);
    if (!mesh.source || !stream_of(mesh)->is_absent(coord)) return std::nullopt;
    return stream_of(mesh)->file().checksum(stream_of(mesh)->file().find(coord));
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
    Vector<Link> added(&mesh.memory);
    for (const AnchoredLink& entry : links.all()) {
        if (!entry.owner) added.push_back(entry.link);
    }
    std::ranges::sort(added, {}, &Link::id);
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

/// A snapshot, read and checked whole before anything is changed.
class Saved {
public:
    Saved(std::span<const std::byte> fields, const MeshData& mesh)
        : stamps(&mesh.memory),
          queue(&mesh.memory),
          flags(&mesh.memory),
          links(&mesh.memory),
          closed(&mesh.memory),
          link_flags(&mesh.memory),
          in_(fields),
          memory_(&mesh.memory) {
        last_serial = in_.varint();
        repeat([&] {
            const std::uint64_t serial = read_serial();
            sound_ = stamps.emplace(serial, read_stamp()).second && sound_;
        });
        repeat([&] {
            queue.push_back({read_serial()});
            if (in_.u8() != 0) queue.back().stamp.emplace(read_stamp());
        });
        repeat([&] { read_flagged_tile(mesh); });
        repeat([&] {
            const std::optional<Link> link = read_link(in_);
            sound_ = sound_ && link && check_link(*link) && (links.empty() || links.back().id < link->id);
            if (link) links.push_back(*link);
        });
        repeat([&] { closed.insert(in_.u64()); });
        unread = fields.last(in_.remaining());
        if (!sound()) return;
        if (const auto content = take_extension(flags_extension, unread)) read_flags_of_links(*content);
    }

    [[nodiscard]] bool sound() const { return sound_ && !in_.failed() && last_serial < UINT64_MAX / 2; }

    std::uint64_t last_serial = 0;
    Overlay::Stamps stamps;
    Vector<ObstacleQueue::Change> queue;
    Overlay::Flags flags;
    Vector<Link> links;  ///< By id.
    std::pmr::set<std::uint64_t> closed;
    LinkSet::Flags link_flags;
    std::span<const std::byte> unread;        ///< Extensions that this build does not know.
    std::optional<MeshTilePos> foreign_tile;  ///< The first that has flags for other ground than the mesh's.

private:
    template <class Read>
    void repeat(Read read) {
        for (std::uint32_t left = in_.bounded(in_.remaining()); left > 0 && sound_ && !in_.failed(); --left)
            read();
    }
    std::uint64_t read_serial() {
        const std::uint64_t serial = in_.varint();
        sound_ = sound_ && serial != 0 && serial <= last_serial;
        return serial;
    }
    double read_number() {
        const double value = in_.f64();
        sound_ = sound_ && std::abs(value) <= 1e17;
        return value;
    }
    Stamp read_stamp() {
        Stamp stamp{.ring = Vector<VecXZ>(memory_),
                    .area = in_.u8(),
                    .flags = static_cast<PolygonFlags>(in_.bounded(UINT16_MAX))};
        stamp.floors = {read_number(), read_number()};
        repeat([&] { stamp.ring.push_back({read_number(), read_number()}); });
        sound_ = sound_ && stamp.area <= max_area && !stamp.ring.empty();
        stamp.seal();
        return stamp;
    }
    void read_flagged_tile(const MeshData& mesh) {
        const MeshTilePos tile{static_cast<std::int32_t>(in_.u32()), static_cast<std::int32_t>(in_.u32())};
        const std::uint64_t stored = in_.u64();
        const std::optional<std::uint64_t> checksum = checksum_at(mesh, tile);
        const bool same = checksum == stored || (checksum && mesh.stated_checksum == stored);
        if (!same && !foreign_tile) foreign_tile = tile;
        repeat([&] {
            const std::uint32_t polygon = in_.bounded(max_index_count);
            flags[{tile, polygon}] = static_cast<PolygonFlags>(in_.bounded(UINT16_MAX));
        });
    }
    void read_flags_of_links(std::span<const std::byte> content) {
        in_ = ByteReader(content);
        read_link_flags(in_, links);
        repeat([&] {
            const std::uint64_t id = in_.u64();
            link_flags[id] = static_cast<PolygonFlags>(in_.bounded(UINT16_MAX));
        });
        sound_ = sound_ && in_.remaining() == 0;
    }

    ByteReader in_;
    Memory* memory_;
    bool sound_ = true;
};

Error flags_of_other_ground(const MeshData& mesh, MeshTilePos tile) {
    return Error(ErrorCode::stale, "the snapshot has flags for tile (", tile.x, ", ", tile.z, "), which ",
                 checksum_at(mesh, tile) ? "is different in this mesh" : "this mesh does not have",
                 "; it is of another level, or the tile has changed since");
}

/// Only the tiles under an obstacle that differs are cut again, so a rollback of a few ticks is cheap.
void restore_overlay(const Overlay& overlay, Saved& saved, MeshEdit& edit) {
    for (const auto& [serial, stamp] : overlay.stamps()) {
        if (!saved.stamps.contains(serial)) edit.set_obstacle(serial, std::nullopt);
    }
    for (auto& [serial, stamp] : saved.stamps) {
        const Stamp* const old = overlay.find(serial);
        if (old == nullptr || *old != stamp || old->flags != stamp.flags)
            edit.set_obstacle(serial, std::move(stamp));
    }
    for (const auto& [key, flags] : overlay.flags()) {
        if (!saved.flags.contains(key)) edit.set_flags(key.first, {key.second, 0}, 0);
    }
    for (const auto& [key, flags] : saved.flags) edit.set_flags(key.first, {key.second, 0}, flags);
}

void restore_links(const LinkSet& links, const Saved& saved, MeshEdit& edit) {
    Vector<bool> held(saved.links.size(), false, saved.links.get_allocator());
    for (const AnchoredLink& entry : links.all()) {
        if (entry.owner) continue;
        const auto found = std::ranges::lower_bound(saved.links, entry.link.id, {}, &Link::id);
        if (found != saved.links.end() && *found == entry.link) {
            held[found - saved.links.begin()] = true;
        } else {
            edit.remove_link(entry.link.id);
        }
    }
    for (std::size_t i = 0; i < held.size(); ++i) {
        if (!held[i]) edit.add_link(saved.links[i]);
    }
    Vector<std::uint64_t> switched(held.get_allocator());
    std::ranges::set_symmetric_difference(links.closed(), saved.closed, std::back_inserter(switched));
    for (const std::uint64_t id : switched) edit.set_link_open(id, !saved.closed.contains(id));
    Vector<std::pair<std::uint64_t, PolygonFlags>> flagged(held.get_allocator());
    std::ranges::set_symmetric_difference(links.flags(), saved.link_flags, std::back_inserter(flagged));
    for (const auto& [id, flags] : flagged) {
        const auto kept = saved.link_flags.find(id);
        edit.set_link_flags(id, kept == saved.link_flags.end() ? std::nullopt : std::optional(kept->second));
    }
}

}  // namespace

Result<> NavMesh::snapshot(std::pmr::vector<std::byte>& out) const {
    const Overlay& overlay = data_->overlay();
    const ObstacleQueue& queue = data_->obstacle_queue;
    out.clear();
    ByteWriter bytes(out);
    bytes.u32(snapshot_magic);
    bytes.u32(snapshot_version);
    bytes.u64(hash_of(settings()));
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
    write_flags(*data_, bytes);
    write_links(*data_, bytes);
    bytes.u64(hash_bytes(out));
    return {};
}

Result<> NavMesh::restore(std::span<const std::byte> snapshot) {
    constexpr std::size_t header_size = 16;
    constexpr std::size_t checksum_size = 8;
    ByteReader header(snapshot);
    if (header.u32() != snapshot_magic)
        return Error(ErrorCode::bad_data, "these bytes are not a mesh's snapshot");
    // A later version may differ in all that follows its number.
    if (const std::uint32_t version = header.u32(); !header.failed() && version != snapshot_version) {
        return Error(ErrorCode::unsupported, "the snapshot is of version ", version, " and this build reads ",
                     snapshot_version, ", or it is damaged");
    }
    if (snapshot.size() < header_size + checksum_size)
        return Error(ErrorCode::bad_data, "the snapshot is damaged: it is cut short");
    const std::span<const std::byte> checked = snapshot.first(snapshot.size() - checksum_size);
    if (ByteReader(snapshot.last(checksum_size)).u64() != hash_bytes(checked))
        return Error(ErrorCode::bad_data,
                     "the snapshot is damaged or cut short: its checksum does not match");
    if (header.u64() != hash_of(settings()))
        return Error(ErrorCode::bad_data, "the snapshot is of a mesh with other settings");
    Saved saved(checked.subspan(header_size), *data_);
    if (!saved.sound()) return Error(ErrorCode::bad_data, "the snapshot is damaged: a field is out of range");
    if (auto rest = skip_extensions(saved.unread); !rest)
        return Error(rest.error().code(), "the snapshot: ", rest.error().message());
    if (saved.foreign_tile) return flags_of_other_ground(*data_, *saved.foreign_tile);
    MeshEdit edit(*data_);
    restore_overlay(data_->overlay(), saved, edit);
    restore_links(data_->links(), saved, edit);
    edit.commit();
    ObstacleQueue& queue = data_->obstacle_queue;
    queue.clear();
    for (ObstacleQueue::Change& change : saved.queue) queue.push(std::move(change));
    queue.last_serial = saved.last_serial;
    return {};
}

std::uint64_t NavMesh::hash() const { return Fingerprint(&data_->memory).of(*data_); }

}  // namespace wend
