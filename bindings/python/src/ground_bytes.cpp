#include "ground_bytes.hpp"

#include "bake/edit/ground_codec.hpp"
#include "base/access.hpp"
#include "mesh/codec/extensions.hpp"
#include "mesh/codec/link_record.hpp"

namespace wend::python {
namespace {

/// It also tells one version from another.
std::uint64_t seal_of(std::span<const std::byte> content) {
    return detail::hash_bytes(content) ^ detail::release_mark();
}

}  // namespace

std::pmr::vector<std::byte> ground_to_bytes(const Ground& ground) {
    std::pmr::vector<std::byte> bytes;
    detail::ByteWriter out(bytes);
    detail::write_ground(detail::Access::data(ground), out);
    detail::write_link_sizes(detail::Access::data(ground).links, out);
    out.u64(seal_of(bytes));
    return bytes;
}

Result<Ground> ground_from_bytes(std::span<const std::byte> bytes) {
    detail::ByteReader in(bytes);
    const std::span<const std::byte> content =
        in.bytes(bytes.size() - std::min<std::size_t>(bytes.size(), 8));
    detail::ByteReader fields(content);
    Ground ground;
    if (in.u64() == seal_of(content) && detail::read_ground(fields, detail::Access::data(ground)) &&
        detail::read_link_sizes(fields, detail::Access::data(ground).links))
        return ground;
    return Error(ErrorCode::bad_data,
                 "the pickled ground is damaged, or is from a version of Wend other than ",
                 library_version());
}

}  // namespace wend::python
