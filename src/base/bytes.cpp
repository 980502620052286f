#include "base/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/simd.hpp"

namespace wend::detail {
namespace {

/// Decodes the signed varint that each word starts with. False if one does not end within its word.
bool decode_words(std::span<const std::uint32_t> words, std::span<std::int64_t> out) {
    std::uint32_t unended = 0;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::uint32_t ends = ~words[index] & 0x8080'8080U;
        const std::uint32_t own = words[index] & (ends ^ (ends - 1));
        unended |= own;
        out[index] = to_signed((own & 0x7fU) | (own >> 1U & 0x7fU << 7U) | (own >> 2U & 0x7fU << 14U) |
                               (own >> 3U & 0x7fU << 21U));
    }
    return unended >> 31U == 0;
}

}  // namespace

void ByteWriter::fixed(std::uint64_t value, int size) {
    for (int i = 0; i < size; ++i) u8(static_cast<std::uint8_t>(value >> (8 * i)));
}

void ByteWriter::f64(double value) { u64(std::bit_cast<std::uint64_t>(value)); }

void ByteWriter::varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) u8(static_cast<std::uint8_t>(value | 0x80U));
    u8(static_cast<std::uint8_t>(value));
}

void ByteWriter::signed_varint(std::int64_t value) {
    const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1U;
    varint(value < 0 ? ~doubled : doubled);
}

ByteReader::Varint ByteReader::first_varint(std::span<const std::byte> bytes) {
    constexpr std::size_t longest = 9;
    std::uint64_t value = 0;
    for (std::size_t index = 0; index < std::min(bytes.size(), longest); ++index) {
        const auto byte = std::to_integer<std::uint64_t>(bytes[index]);
        value |= (byte & 0x7fU) << (7 * index);
        if (byte < 0x80) return {value, index + 1};
    }
    return {0, 0};
}

std::size_t ByteReader::signed_varints(std::span<std::int64_t> out) {
    constexpr std::size_t most = 256;
    constexpr std::size_t word_size = sizeof(std::uint32_t);
    const std::size_t size = std::min({out.size(), most, std::max(remaining(), word_size) - word_size});
    // Where each number starts is found before any is decoded, so that none waits for the one before.
    std::array<std::uint32_t, 1 + most> numbers;
    numbers[0] = 0;
    std::uint32_t* end = &numbers[1];
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(at_);
    for (std::uint32_t index = 0; index + lanes <= size; index += lanes)
        end = list_lanes(load(bytes + index) < splat(0x80), index + 1, end);
    const std::span<std::uint32_t> whole(numbers.data(), end - 1);
    for (std::uint32_t& number : whole)  // From where it starts to its first four bytes.
        number = static_cast<std::uint32_t>(little_endian(rest().subspan(number).first<word_size>()));
    if (!whole.empty() && decode_words(whole, out)) {
        skip(numbers[whole.size()]);
        return whole.size();
    }
    std::size_t read = 0;
    for (; read < out.size() && remaining() != 0; ++read) out[read] = signed_varint();
    return read;
}

}  // namespace wend::detail
