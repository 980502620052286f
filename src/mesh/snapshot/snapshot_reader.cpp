#include "mesh/codec/extensions.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/file/fingerprint.hpp"
#include "mesh/snapshot/mesh_snapshot.hpp"
#include "mesh/world/checks.hpp"

namespace wend::detail {
namespace {

using Bytes = std::span<const std::byte>;

class SnapshotReader {
public:
    SnapshotReader(Bytes fields, SavedMesh& out) : in_(fields), out_(out) {}

    Result<> run() {
        read_fields();
        Bytes rest = in_.rest();
        std::uint64_t last = 0;
        const auto read_extension = [&](std::uint64_t tag, void (SnapshotReader::*read)()) {
            const std::optional<Bytes> content = is_sound() ? take_extension(tag, rest) : std::nullopt;
            if (!content) return;
            last = tag;
            in_ = ByteReader(*content);
            (this->*read)();
            require(in_.remaining() == 0);
        };
        read_extension(flags_extension, &SnapshotReader::read_flags_of_links);
        read_extension(ground_extension, &SnapshotReader::read_ground);
        read_extension(link_sizes_extension, &SnapshotReader::read_sizes_of_links);
        if (!is_sound())
            return Error(ErrorCode::bad_data, "the snapshot is damaged: a field is out of range");
        const Result<> skipped = skip_extensions(rest, last);
        return skipped ? skipped : Error(skipped.error().code(), "the snapshot: ", skipped.error().message());
    }

private:
    [[nodiscard]] bool is_sound() const { return sound_ && !in_.failed(); }
    void require(bool holds) { sound_ = sound_ && holds; }

    template <class Read>
    void repeat(Read read) {
        for (std::uint32_t left = in_.bounded(in_.remaining()); left > 0 && is_sound(); --left) read();
    }
    PolygonFlags read_flags() { return static_cast<PolygonFlags>(in_.bounded(UINT16_MAX)); }
    std::uint64_t read_serial() {
        const std::uint64_t serial = in_.varint();
        require(serial != 0 && serial <= out_.last_serial);
        return serial;
    }
    double read_number() {
        const double value = in_.f64();
        require(std::abs(value) <= 1e17);
        return value;
    }
    Stamp read_stamp() {
        Stamp stamp{.ring = Vector<VecXZ>(out_.memory), .area = in_.u8(), .flags = read_flags()};
        stamp.floors = {read_number(), read_number()};
        repeat([&] { stamp.ring.push_back({read_number(), read_number()}); });
        require(stamp.area <= max_area && !stamp.ring.empty());
        stamp.seal();
        return stamp;
    }
    void read_flagged_tile() {
        const MeshTilePos tile{static_cast<std::int32_t>(in_.u32()), static_cast<std::int32_t>(in_.u32())};
        out_.flagged_tiles.emplace_back(tile, in_.u64());
        repeat([&] {
            const std::uint32_t polygon = in_.bounded(max_index_count);
            out_.flags[{tile, polygon}] = read_flags();
        });
    }
    void read_links(Vector<Link>& links) {
        repeat([&] {
            const std::optional<Link> link = read_link(in_);
            require(link && check_link(*link) && (links.empty() || links.back().id < link->id));
            if (link) links.push_back(*link);
        });
    }

    void read_fields() {
        out_.last_serial = in_.varint();
        require(out_.last_serial < UINT64_MAX / 2);
        repeat([&] {
            const std::uint64_t serial = read_serial();
            require(out_.stamps.emplace(serial, read_stamp()).second);
        });
        repeat([&] {
            out_.queue.push_back({read_serial()});
            if (in_.u8() != 0) out_.queue.back().stamp.emplace(read_stamp());
        });
        repeat([&] { read_flagged_tile(); });
        read_links(out_.links);
        repeat([&] { out_.closed.insert(in_.u64()); });
    }

    void read_flags_of_links() {
        read_link_flags(in_, out_.links);
        repeat([&] {
            const std::uint64_t id = in_.u64();
            out_.link_flags[id] = read_flags();
        });
    }

    void read_sizes_of_links() {
        require(read_link_sizes(in_, out_.links) && read_link_sizes(in_, out_.indexed_links));
        require(any_has_size(out_.links) || any_has_size(out_.indexed_links));
    }

    void read_filter() {
        Filter& filter = out_.filters[in_.bounded(filter_count - 1)];
        filter.set_include(read_flags());
        filter.set_exclude(read_flags());
        filter.set_allow_unflagged(in_.u8() != 0);
        repeat([&] {
            const auto area = static_cast<int>(in_.bounded(max_area));
            const double cost = in_.f64();
            require((cost == 0 ? filter.ban(area) : filter.set_cost(area, cost)).ok());
        });
    }

    void read_rule() {
        const FlagRule rule{
            {{in_.f64(), in_.f64(), in_.f64()}, {in_.f64(), in_.f64(), in_.f64()}}, in_.u8(), read_flags()};
        require(check_box(rule.box) && check_area(rule.area));
        out_.rules.push_back(rule);
    }

    void read_rebaked() {
        const auto read_place = [&] {
            return static_cast<std::int32_t>(
                std::clamp<std::int64_t>(in_.signed_varint(), INT32_MIN, INT32_MAX));
        };
        SavedMesh::Rebaked tile{{read_place(), read_place()}};
        tile.record = in_.bytes(in_.bounded(UINT32_MAX));
        if (!tile.record.empty()) tile.checksum = hash_bytes(tile.record);
        require(out_.rebaked.empty() || out_.rebaked.back().coord < tile.coord);
        out_.rebaked.push_back(tile);
    }

    void read_ground() {
        out_.filters.resize(filter_count);
        repeat([&] { read_filter(); });
        repeat([&] { read_rule(); });
        read_links(out_.indexed_links);
        read_link_flags(in_, out_.indexed_links);
        if (in_.remaining() == 0) return;
        out_.ground = {in_.u64(), in_.u64(), in_.u64()};
        repeat([&] { read_rebaked(); });
    }

    ByteReader in_;
    SavedMesh& out_;
    bool sound_ = true;
};

}  // namespace

Result<> read_snapshot(Bytes bytes, const MeshSettings& settings, SavedMesh& out) {
    const Result<Bytes> content = unseal(bytes, mesh_snapshot_magic, mesh_snapshot_version, "mesh");
    if (!content) return content.error();
    ByteReader in(*content);
    if (in.u64() != hash_of(settings))
        return Error(ErrorCode::bad_data, "the snapshot is of a mesh with other settings");
    return SnapshotReader(in.rest(), out).run();
}

}  // namespace wend::detail
