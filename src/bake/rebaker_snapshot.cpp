// A rebaker's ground, waiting tiles, batch and meshes as bytes; docs/wend-format.md gives the layout.
#include "bake/edit/ground_codec.hpp"
#include "bake/rebaker_data.hpp"
#include "mesh/codec/extensions.hpp"
#include "mesh/codec/link_record.hpp"
#include "mesh/snapshot/mesh_restore.hpp"

namespace wend {

using namespace detail;

namespace {

using Bytes = std::span<const std::byte>;

constexpr std::uint32_t rebaker_magic = 0x4b42'5257;  // "WRBK"
constexpr std::uint32_t rebaker_version = 1;

Result<> check_whole(const RebakerData& data) {
    if (data.journal && std::ranges::count(data.ties, nullptr, &RebakerData::MeshTie::mesh) == 0) return {};
    return Error(ErrorCode::stale,
                 "the rebaker's ground or one of its meshes has been destroyed or assigned over");
}

Error unsound_snapshot() {
    return Error(ErrorCode::bad_data, "the snapshot is damaged: a field is out of range");
}

void write_sized(Bytes content, ByteWriter& out) {
    out.varint(content.size());
    out.bytes(content);
}

Bytes read_sized(ByteReader& in) { return in.bytes(in.bounded(UINT32_MAX)); }

void write_tile(DirtyTile tile, ByteWriter& out) {
    out.varint(tile.first);
    out.signed_varint(tile.second.x);
    out.signed_varint(tile.second.z);
}

std::optional<DirtyTile> read_tile(ByteReader& in, const RebakerData& data) {
    const std::uint32_t number = in.bounded(UINT32_MAX);
    const auto read_place = [&] {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(in.signed_varint(), INT32_MIN, INT32_MAX));
    };
    const MeshTilePos coord{read_place(), read_place()};
    if (in.failed() || number >= data.ties.size() || !data.ties[number].mesh->layout.holds(coord))
        return std::nullopt;
    return DirtyTile{number, coord};
}

/// Each job with the ground as it was planned, which may have been edited since.
void write_batch(const RebakerData& data, Vector<std::byte>& bytes) {
    bytes.clear();
    ByteWriter out(bytes);
    out.varint(data.batch.jobs().size());
    for (const Owned<TileJob>& job : data.batch.jobs()) {
        write_tile({data.number_of(job->mesh()), job->coord()}, out);
        write_ground(job->excerpt, out);
    }
}

bool read_batch(Bytes bytes, RebakerData& data, Vector<Owned<TileJob>>& jobs) {
    ByteReader in(bytes);
    std::pmr::set<DirtyTile> seen(&data.memory);
    for (std::uint32_t left = in.bounded(in.remaining()); left > 0; --left) {
        const std::optional<DirtyTile> tile = read_tile(in, data);
        if (!tile || !seen.insert(*tile).second) return false;
        jobs.push_back(
            make_owned<TileJob>(&data.memory, *data.ties[tile->first].mesh, tile->second, &data.memory));
        if (!read_ground(in, jobs.back()->excerpt)) return false;
    }
    return !in.failed() && in.remaining() == 0;
}

/// Replaces `bytes` with the sizes of the batch's links, or with nothing if none has any.
void write_batch_sizes(const RebakerData& data, Vector<std::byte>& bytes) {
    bytes.clear();
    const auto is_sized = [](const Owned<TileJob>& job) { return any_has_size(job->excerpt.links); };
    if (std::ranges::none_of(data.batch.jobs(), is_sized)) return;
    ByteWriter out(bytes);
    for (const Owned<TileJob>& job : data.batch.jobs()) write_link_sizes(job->excerpt.links, out);
}

bool read_batch_sizes(Bytes bytes, std::span<const Owned<TileJob>> jobs) {
    ByteReader in(bytes);
    const auto read = [&](const Owned<TileJob>& job) { return read_link_sizes(in, job->excerpt.links); };
    return bytes.empty() || (std::ranges::all_of(jobs, read) && in.remaining() == 0);
}

/// A snapshot, read and checked whole before anything is changed.
class RebakerRestore {
public:
    RebakerRestore(RebakerData& data, GroundJournal& journal)
        : data_(data),
          journal_(journal),
          changes_(data.ground->memory),
          dirty_(&data.memory),
          jobs_(&data.memory),
          meshes_(&data.memory) {}

    Result<> plan(Bytes content) {
        ByteReader in(content);
        const bool same_release = in.u64() == release_mark();
        if (in.u64() != journal_.first_hash() && same_release) {
            return Error(
                ErrorCode::stale,
                "the snapshot is of a ground that began otherwise; build the level as it was when that "
                "rebaker was made");
        }
        if (const std::uint64_t count = in.varint(); count != data_.ties.size())
            return Error(ErrorCode::stale, "the snapshot's meshes number ", count, ", and this rebaker's ",
                         data_.ties.size());
        for (const RebakerData::MeshTie& tie : data_.ties) {
            meshes_.push_back(make_owned<MeshRestore>(&data_.memory, *tie.mesh));
            if (auto planned = meshes_.back()->plan(read_sized(in)); !planned)
                return Error(planned.error().code(), "mesh ", meshes_.size() - 1, ": ",
                             planned.error().message());
        }
        if (!journal_.read(in, changes_) || !read_tiles(in)) return unsound_snapshot();
        const Result<> skipped = skip_extensions(in.rest(), last_tag_);
        return skipped ? skipped : Error(skipped.error().code(), "the snapshot: ", skipped.error().message());
    }

    void commit() {
        journal_.restore(std::move(changes_));
        for (const Owned<MeshRestore>& mesh : meshes_) mesh->commit();
        while (!data_.dirty.all().empty()) data_.dirty.pop();
        for (const DirtyTile& tile : dirty_) data_.dirty.push(tile);
        data_.calls_left = calls_left_;
        if (same_batch_) return;
        for (const Owned<TileJob>& job : jobs_) job->take_obstacles();
        data_.batch.exchange(std::move(jobs_));
    }

private:
    bool read_tiles(ByteReader& in) {
        for (std::uint32_t left = in.bounded(in.remaining()); left > 0; --left) {
            const std::optional<DirtyTile> tile = read_tile(in, data_);
            if (!tile) return false;
            dirty_.push_back(*tile);
        }
        calls_left_ = in.bounded(UINT32_MAX);
        const Bytes batch = read_sized(in);
        Vector<std::byte> present(&data_.memory);
        write_batch(data_, present);
        same_batch_ = std::ranges::equal(batch, present);
        if (in.failed()) return false;
        Bytes rest = in.rest();
        const std::optional<Bytes> sizes = take_extension(link_sizes_extension, rest);
        if (sizes) last_tag_ = link_sizes_extension;
        in = ByteReader(rest);
        write_batch_sizes(data_, present);
        same_batch_ = same_batch_ && std::ranges::equal(sizes.value_or(Bytes{}), present);
        if (!same_batch_ &&
            !(read_batch(batch, data_, jobs_) && read_batch_sizes(sizes.value_or(Bytes{}), jobs_)))
            return false;
        return calls_left_ != 0 || (same_batch_ ? data_.batch.jobs().empty() : jobs_.empty());
    }

    RebakerData& data_;
    GroundJournal& journal_;
    GroundJournal::Changes changes_;
    Vector<DirtyTile> dirty_;
    std::uint32_t calls_left_ = 0;
    std::uint64_t last_tag_ = 0;  ///< Of the extensions that were read.
    bool same_batch_ = false;     ///< The work that has been done on it is then kept.
    Vector<Owned<TileJob>> jobs_;
    Vector<Owned<MeshRestore>> meshes_;
};

}  // namespace

Result<> Rebaker::snapshot(std::pmr::vector<std::byte>& out) const {
    const RebakerData& data = *data_;
    if (auto whole = check_whole(data); !whole) return whole;
    out.clear();
    ByteWriter bytes(out);
    bytes.u32(rebaker_magic);
    bytes.u32(rebaker_version);
    bytes.u64(release_mark());
    bytes.u64(data.journal->first_hash());
    bytes.varint(data.ties.size());
    Vector<std::byte> part(&data.memory);
    for (const RebakerData::MeshTie& tie : data.ties) {
        write_snapshot(*tie.mesh, SnapshotScope::whole, part);
        write_sized(part, bytes);
    }
    data.journal->write(bytes);
    bytes.varint(data.dirty.all().size());
    for (const DirtyTile& tile : data.dirty.all()) write_tile(tile, bytes);
    bytes.varint(data.batch.jobs().empty() ? 0 : data.calls_left);
    write_batch(data, part);
    write_sized(part, bytes);
    write_batch_sizes(data, part);
    if (!part.empty()) write_extension(link_sizes_extension, part, bytes);
    bytes.u64(hash_bytes(out));
    return {};
}

Result<> Rebaker::restore(std::span<const std::byte> snapshot) {
    if (auto whole = check_whole(*data_); !whole) return whole;
    const Result<Bytes> content = unseal(snapshot, rebaker_magic, rebaker_version, "rebaker");
    if (!content) return content.error();
    RebakerRestore restore(*data_, *data_->journal);
    if (auto planned = restore.plan(*content); !planned) return planned;
    restore.commit();
    return {};
}

}  // namespace wend
