#include "mesh/codec/barrier_record.hpp"

#include "mesh/codec/extensions.hpp"

namespace wend::detail {
namespace {

constexpr std::uint32_t solid_bit = 1;
constexpr std::uint32_t sloped_bit = 2;

/// Calls `put` with each number, all of which are signed.
template <class Put>
void spell(std::span<const Barrier> barriers, Put put) {
    Barrier last;
    for (const Barrier& one : barriers) {
        put((one.solid ? solid_bit : 0) | (one.is_level() ? 0 : sloped_bit));
        put(one.from.x - last.to.x);
        put(one.from.z - last.to.z);
        put(one.to.x - one.from.x);
        put(one.to.z - one.from.z);
        put(std::int64_t{one.low[0]} - last.low[1]);
        put(std::int64_t{one.high[0]} - last.high[1]);
        if (!one.is_level()) {
            put(std::int64_t{one.low[1]} - one.low[0]);
            put(std::int64_t{one.high[1]} - one.high[0]);
        }
        last = one;
    }
}

/// The bytes of a signed varint.
std::size_t size_of(std::int64_t value) {
    return std::bit_width(static_cast<std::uint64_t>(value < 0 ? ~value : value)) / 7 + 1;
}

}  // namespace

void write_barriers(const Barriers& barriers, ByteWriter& out) {
    // Measured first, so that a checksum of the record needs no memory but the record's.
    std::size_t size = 0;
    spell(barriers.all(), [&](std::int64_t value) { size += size_of(value); });
    out.varint(barriers_extension);
    out.varint(size);
    spell(barriers.all(), [&](std::int64_t value) { out.signed_varint(value); });
}

bool read_barriers(std::span<const std::byte> content, const Layout& layout, Barriers& barriers) {
    constexpr std::int32_t overhang = max_barrier_overhang * barrier_steps_per_cell;
    ByteReader in(content);
    bool sound = layout.is_baked();
    const auto after = [&](std::int32_t last, std::int32_t least, std::int32_t most) {
        const std::int64_t value = last + in.signed_varint();
        sound = sound && value >= least && value <= most;
        return static_cast<std::int32_t>(value);
    };
    const auto point_after = [&](Point last) {
        const std::int32_t most = layout.tile_cells * barrier_steps_per_cell + overhang;
        return Point{after(last.x, -overhang, most), after(last.z, -overhang, most)};
    };
    barriers.reset(true);
    for (Barrier one; sound && in.remaining() != 0;) {
        const auto kind = static_cast<std::uint32_t>(after(0, 0, solid_bit | sloped_bit));
        const bool sloped = (kind & sloped_bit) != 0;
        one.solid = (kind & solid_bit) != 0;
        one.from = point_after(one.to);
        one.to = point_after(one.from);
        one.low.fill(after(one.low[1], -INT32_MAX, INT32_MAX));
        one.high.fill(after(one.high[1], one.low[0], INT32_MAX));
        if (sloped) {
            one.low[1] = after(one.low[0], -INT32_MAX, INT32_MAX);
            one.high[1] = after(one.high[0], one.low[1], INT32_MAX);
        }
        sound = sound && !in.failed() && one.from != one.to && sloped != one.is_level();
        if (sound) barriers.add(one);
    }
    return sound;
}

}  // namespace wend::detail
