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

constexpr std::size_t level_numbers = 7;
constexpr std::size_t sloped_numbers = 9;

/// Turns `one` into the barrier after it, from `numbers`, which has room for a sloped one. Gives how many of
/// them it took, or 0 if it is out of range. `most` is the highest position in plan.
std::size_t follow(Barrier& one, const std::int64_t* numbers, std::int64_t most) {
    const std::int64_t kind = numbers[0];
    const std::int64_t sloped = (kind & sloped_bit) / sloped_bit;
    const std::int64_t from_x = one.to.x + numbers[1];
    const std::int64_t from_z = one.to.z + numbers[2];
    const std::int64_t to_x = from_x + numbers[3];
    const std::int64_t to_z = from_z + numbers[4];
    const std::int64_t low = one.low[1] + numbers[5];
    const std::int64_t high = one.high[1] + numbers[6];
    const std::int64_t low_rise = numbers[7] * sloped;
    const std::int64_t high_rise = numbers[8] * sloped;
    // Each of these is negative if a limit is passed, so one test of their bits serves for all.
    const auto in_plan = [&](std::int64_t at) { return (at + barrier_overhang_steps) | (most - at); };
    const auto in_height = [](std::int64_t bottom, std::int64_t top) {
        return (bottom + INT32_MAX) | (top - bottom) | (INT32_MAX - top);
    };
    const std::int64_t margins = kind | ((solid_bit | sloped_bit) - kind) | in_plan(from_x) |
                                 in_plan(from_z) | in_plan(to_x) | in_plan(to_z) | in_height(low, high) |
                                 in_height(low + low_rise, high + high_rise);
    const auto rises = static_cast<std::int64_t>((low_rise | high_rise) != 0);
    if (margins < 0 || (numbers[3] | numbers[4]) == 0 || rises != sloped) return 0;
    const auto narrow = [](std::int64_t value) { return static_cast<std::int32_t>(value); };
    one = {.from = {narrow(from_x), narrow(from_z)},
           .to = {narrow(to_x), narrow(to_z)},
           .low = {narrow(low), narrow(low + low_rise)},
           .high = {narrow(high), narrow(high + high_rise)},
           .solid = (kind & solid_bit) != 0};
    return level_numbers + (sloped_numbers - level_numbers) * static_cast<std::size_t>(sloped);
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
    barriers.reset(true);
    if (!layout.is_baked()) return false;
    const std::int64_t most = layout.tile_cells * barrier_steps_per_cell + barrier_overhang_steps;
    ByteReader in(content);
    constexpr std::size_t batch = 256;
    std::array<std::int64_t, batch + sloped_numbers> numbers;
    std::array<Barrier, batch / level_numbers> made;
    std::size_t count = 0;
    Barrier one;
    while (in.remaining() != 0) {
        count += in.signed_varints(std::span(numbers).first(batch).subspan(count));
        std::fill_n(numbers.begin() + static_cast<std::ptrdiff_t>(count), sloped_numbers, 0);
        // Unless these are the last, a barrier that may be incomplete waits for the next batch.
        const std::size_t needed = in.remaining() == 0 ? 1 : sloped_numbers;
        std::size_t taken = 0;
        std::size_t made_count = 0;
        while (taken + needed <= count) {
            const std::size_t size = follow(one, &numbers[taken], most);
            taken += size;
            if (size == 0 || taken > count) return false;
            made[made_count++] = one;
        }
        barriers.add(std::span(made).first(made_count));
        count -= taken;
        std::memmove(numbers.data(), &numbers[taken], count * sizeof numbers[0]);
    }
    return !in.failed();
}

}  // namespace wend::detail
