// What a game has changed on a mesh, as bytes; docs/wend-format.md gives the layout.
#include "mesh/fingerprint.hpp"
#include "mesh/link_record.hpp"
#include "mesh/mesh_edits.hpp"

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

/// A snapshot, read and checked whole before anything is changed.
class Saved {
public:
    Saved(std::span<const std::byte> fields, Memory* memory)
        : stamps(memory),
          queue(memory),
          flags(memory),
          links(memory),
          closed(memory),
          in_(fields),
          memory_(memory) {
        last_serial = in_.varint();
        repeat([&] {
            const std::uint64_t serial = read_serial();
            sound_ = stamps.emplace(serial, read_stamp()).second && sound_;
        });
        repeat([&] {
            queue.push_back({read_serial()});
            if (in_.u8() != 0) queue.back().stamp.emplace(read_stamp());
        });
        repeat([&] {
            const TileCoord tile{static_cast<std::int32_t>(in_.u32()), static_cast<std::int32_t>(in_.u32())};
            const std::uint32_t polygon = in_.bounded(max_index_count);
            flags[{tile, polygon}] = static_cast<PolygonFlags>(in_.bounded(UINT16_MAX));
        });
        repeat([&] {
            const std::optional<Link> link = read_link(in_);
            sound_ = sound_ && link && check_link(*link) && (links.empty() || links.back().id < link->id);
            if (link) links.push_back(*link);
        });
        repeat([&] { closed.insert(in_.u64()); });
    }

    [[nodiscard]] bool sound() const {
        return sound_ && !in_.failed() && in_.remaining() == 0 && last_serial < UINT64_MAX / 2;
    }

    std::uint64_t last_serial = 0;
    Overlay::Stamps stamps;
    Vector<Overlay::Change> queue;
    Overlay::Flags flags;
    Vector<Link> links;  ///< By id.
    std::pmr::set<std::uint64_t> closed;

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
        sound_ = sound_ && std::abs(value) <= 1e13;
        return value;
    }
    Stamp read_stamp() {
        Stamp stamp{.ring = Vector<VecXZ>(memory_),
                    .area = in_.u8(),
                    .flags = static_cast<PolygonFlags>(in_.bounded(UINT16_MAX))};
        stamp.floors = {read_number(), read_number()};
        repeat([&] { stamp.ring.push_back({read_number(), read_number()}); });
        sound_ = sound_ && stamp.area <= max_area && !stamp.ring.empty();
        return stamp;
    }

    ByteReader in_;
    Memory* memory_;
    bool sound_ = true;
};

/// Only the tiles under an obstacle that differs are cut again, so a rollback of a few ticks is cheap.
void restore_overlay(MeshData& mesh, Saved& saved) {
    Overlay& overlay = mesh.overlay;
    Vector<TileCoord> cut(&mesh.memory);
    Vector<TileCoord> flagged(&mesh.memory);
    for (auto next = overlay.stamps().begin(); next != overlay.stamps().end();) {
        const auto& [serial, stamp] = *next++;
        const auto kept = saved.stamps.find(serial);
        if (kept == saved.stamps.end() || kept->second != stamp) {
            append_tiles_under(mesh, stamp, cut);
            overlay.put(serial, std::nullopt, mesh.layout);
        } else if (kept->second.flags != stamp.flags) {
            append_tiles_under(mesh, stamp, flagged);
        }
    }
    for (auto& [serial, stamp] : saved.stamps) {
        if (!overlay.stamps().contains(serial)) append_tiles_under(mesh, stamp, cut);
        overlay.put(serial, std::move(stamp), mesh.layout);
    }
    overlay.clear_queue();
    for (Overlay::Change& change : saved.queue) overlay.enqueue(std::move(change));
    overlay.last_serial = saved.last_serial;
    for (auto next = overlay.flags().begin(); next != overlay.flags().end(); next = overlay.flags().begin()) {
        flagged.push_back(next->first.first);
        overlay.forget_flags(flagged.back());
    }
    for (const auto& [key, flags] : saved.flags) {
        flagged.push_back(key.first);
        overlay.set_flags(key.first, {key.second, 0}, flags);
    }
    sort_and_drop_repeats(cut);
    cut_again(mesh, cut);
    sort_and_drop_repeats(flagged);
    for (const TileCoord coord : flagged) {
        if (Tile* const tile = mesh.table.find(coord)) mesh.stage_flags(*tile);
    }
    mesh.commit();
}

void restore_links(MeshData& mesh, const Saved& saved) {
    Vector<bool> present(saved.links.size(), false, &mesh.memory);
    bool changed = mesh.links.remove([&](const Link& link) {
        const auto found = std::ranges::lower_bound(saved.links, link.id, {}, &Link::id);
        if (found == saved.links.end() || *found != link) return true;
        present[found - saved.links.begin()] = true;
        return false;
    });
    for (std::size_t i = 0; i < present.size(); ++i) {
        if (!present[i]) mesh.links.add(mesh, saved.links[i]);
        changed = changed || !present[i];
    }
    Vector<std::uint64_t> switched(&mesh.memory);
    std::ranges::set_symmetric_difference(mesh.links.closed(), saved.closed, std::back_inserter(switched));
    for (const std::uint64_t id : switched) mesh.links.set_open(id, !saved.closed.contains(id));
    if (changed || !switched.empty()) mesh.commit_links();
}

}  // namespace

void NavMesh::snapshot(std::pmr::vector<std::byte>& out) const {
    const Overlay& overlay = data_->overlay;
    out.clear();
    ByteWriter bytes(out);
    bytes.u32(snapshot_magic);
    bytes.u32(snapshot_version);
    bytes.u64(hash_of(settings()));
    bytes.varint(overlay.last_serial);
    bytes.varint(overlay.stamps().size());
    for (const auto& [serial, stamp] : overlay.stamps()) {
        bytes.varint(serial);
        write_stamp(stamp, bytes);
    }
    bytes.varint(overlay.queue().size());
    for (const auto& [turn, change] : overlay.queue()) {
        bytes.varint(change.serial);
        bytes.u8(change.stamp ? 1 : 0);
        if (change.stamp) write_stamp(*change.stamp, bytes);
    }
    bytes.varint(overlay.flags().size());
    for (const auto& [key, flags] : overlay.flags()) {
        bytes.u32(static_cast<std::uint32_t>(key.first.x));
        bytes.u32(static_cast<std::uint32_t>(key.first.z));
        bytes.varint(key.second);
        bytes.varint(flags);
    }
    const auto is_baked = [](const LinkSet::Entry& entry) { return entry.owner.has_value(); };
    const std::size_t added =
        data_->links.entries().size() - std::ranges::count_if(data_->links.entries(), is_baked);
    bytes.varint(added);
    if (added > 0) {
        for (const LinkSet::Entry* entry : data_->links.in_order()) {
            if (!is_baked(*entry)) write_link(entry->link, bytes);
        }
    }
    bytes.varint(data_->links.closed().size());
    for (const std::uint64_t id : data_->links.closed()) bytes.u64(id);
    bytes.u64(hash_bytes(out));
}

Result<> NavMesh::restore(std::span<const std::byte> snapshot) {
    constexpr std::size_t header_size = 16;
    constexpr std::size_t checksum_size = 8;
    ByteReader header(snapshot);
    if (snapshot.size() < header_size + checksum_size || header.u32() != snapshot_magic)
        return Error(ErrorCode::bad_data, "these bytes are not a mesh's snapshot");
    const std::span<const std::byte> checked = snapshot.first(snapshot.size() - checksum_size);
    if (ByteReader(snapshot.last(checksum_size)).u64() != hash_bytes(checked))
        return Error(ErrorCode::bad_data,
                     "the snapshot is damaged or cut short: its checksum does not match");
    if (const std::uint32_t version = header.u32(); version != snapshot_version)
        return Error(ErrorCode::unsupported, "snapshot version ", version, " is not this build's, ",
                     snapshot_version);
    if (header.u64() != hash_of(settings()))
        return Error(ErrorCode::bad_data, "the snapshot is of a mesh with other settings");
    Saved saved(checked.subspan(header_size), &data_->memory);
    if (!saved.sound()) return Error(ErrorCode::bad_data, "the snapshot is damaged: a field is out of range");
    restore_overlay(*data_, saved);
    restore_links(*data_, saved);
    return {};
}

std::uint64_t NavMesh::hash() const { return Fingerprint(&data_->memory).of(*data_); }

}  // namespace wend
