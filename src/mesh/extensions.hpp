// Fields that a later release may add to the end of the settings, a tile's record or a snapshot.
#pragma once

#include <wend/base/result.hpp>

#include "base/bytes.hpp"

namespace wend::detail {

/// Passes over them, unless one is needed to make sense of the rest. This build knows none.
inline Result<> skip_extensions(std::span<const std::byte> rest) {
    for (std::uint64_t last = 0; !rest.empty();) {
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
