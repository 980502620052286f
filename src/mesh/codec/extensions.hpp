// Fields that a later release may add to the end of the settings, a tile's record or a snapshot.
#pragma once

#include <wend/base/result.hpp>

#include <optional>

#include "base/bytes.hpp"

namespace wend::detail {

/// It says something of flags in each place that has it.
inline constexpr std::uint64_t flags_extension = 1;
/// Only a tile's record has it. It is even, since a build that skips it can still find paths.
inline constexpr std::uint64_t barriers_extension = 2;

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

}  // namespace wend::detail
