// Fields that a later release may add to the end of the settings, a tile's record or a snapshot.
#pragma once

#include <wend/base/result.hpp>
#include <wend/base/version.hpp>

#include <optional>

#include "base/bytes.hpp"
#include "base/hash.hpp"

namespace wend::detail {

/// It says something of flags in each place that has it.
inline constexpr std::uint64_t flags_extension = 1;
/// Only a tile's record has it. It is even, since a build that skips it can still find paths.
inline constexpr std::uint64_t barriers_extension = 2;

/// Only a mesh's snapshot has it: its filters, rebaked tiles and index.
inline constexpr std::uint64_t ground_extension = 3;

// These two are even, since a build that skips them serves only the baked walker.
/// The settings' `more_heights`, and in a tile's record the ground that is too low for them.
inline constexpr std::uint64_t heights_extension = 8;
/// The largest bodies of the links in a tile's record or a snapshot.
inline constexpr std::uint64_t link_sizes_extension = 10;

/// Tells this release's snapshots from another's, whose bakes and searches may differ.
inline std::uint64_t release_mark() { return hash_bytes(std::as_bytes(std::span(library_version()))); }

inline void write_extension(std::uint64_t tag, std::span<const std::byte> content, ByteWriter& out) {
    out.varint(tag);
    out.varint(content.size());
    out.bytes(content);
}

/// Takes the first of them off `rest` and gives its content, if it is whole and has that tag.
inline std::optional<std::span<const std::byte>> take_extension(std::uint64_t tag,
                                                                std::span<const std::byte>& rest) {
    ByteReader in(rest);
    if (in.varint() != tag) return std::nullopt;
    const std::uint32_t size = in.bounded(UINT32_MAX);
    if (in.failed() || size > in.remaining()) return std::nullopt;
    const std::span<const std::byte> content = rest.last(in.remaining()).first(size);
    rest = rest.last(in.remaining() - size);
    return content;
}

/// Passes over those that this build does not know, unless one is needed to make sense of the rest.
/// Their tags must be above `last`.
inline Result<> skip_extensions(std::span<const std::byte> rest, std::uint64_t last = 0) {
    while (!rest.empty()) {
        ByteReader in(rest);
        const std::uint64_t tag = in.varint();
        const std::uint64_t size = in.varint();
        if (in.failed() || tag <= last || size > in.remaining())
            return Error(ErrorCode::bad_data, "its content does not fill it exactly");
        if (tag % 2 != 0)
            return Error(ErrorCode::unsupported, "its field ", tag, " needs a newer build of Wend");
        last = tag;
        rest = rest.last(in.remaining() - static_cast<std::size_t>(size));
    }
    return {};
}

/// What lies between the version of a snapshot and its checksum. `owner` is what it should be of.
inline Result<std::span<const std::byte>> unseal(std::span<const std::byte> snapshot, std::uint32_t magic,
                                                 std::uint32_t known_version, std::string_view owner) {
    constexpr std::size_t word = 8;
    ByteReader header(snapshot);
    if (header.u32() != magic)
        return Error(ErrorCode::bad_data, "these bytes are not a ", owner, "'s snapshot");
    // A later version may differ in all that follows its number.
    if (const std::uint32_t version = header.u32(); !header.failed() && version != known_version) {
        return Error(ErrorCode::unsupported, "the snapshot is of version ", version, " and this build reads ",
                     known_version, ", or it is damaged");
    }
    if (snapshot.size() < 3 * word)
        return Error(ErrorCode::bad_data, "the snapshot is damaged: it is cut short");
    const std::span<const std::byte> checked = snapshot.first(snapshot.size() - word);
    if (ByteReader(snapshot.last(word)).u64() != hash_bytes(checked))
        return Error(ErrorCode::bad_data,
                     "the snapshot is damaged or cut short: its checksum does not match");
    return checked.subspan(word);
}

}  // namespace wend::detail
