// A link's limits, and its bytes in a tile or a snapshot.
#pragma once

#include <wend/base/result.hpp>
#include <wend/mesh/link.hpp>

#include "base/bytes.hpp"

namespace wend::detail {

/// For a link that a game gives.
Result<> check_link(const Link& link);

void write_link(const Link& link, ByteWriter& out);
/// Nothing for one that is cut short or out of range.
std::optional<Link> read_link(ByteReader& in);

/// Links' flags are not in their records, but follow in an extension if any link has them.
bool any_has_flags(std::span<const Link> links);
void write_link_flags(std::span<const Link> links, ByteWriter& out);
void read_link_flags(ByteReader& in, std::span<Link> links);

/// Whether a link or an arc is closed to some bodies.
template <class Sized>
bool has_size(const Sized& link) {
    return link.max_radius != HUGE_VAL || link.max_height != HUGE_VAL;
}
/// Sizes are in an extension too.
bool any_has_size(std::span<const Link> links);
void write_link_sizes(std::span<const Link> links, ByteWriter& out);
/// False if they are cut short or out of range.
bool read_link_sizes(ByteReader& in, std::span<Link> links);

}  // namespace wend::detail
