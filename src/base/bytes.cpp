#include "base/bytes.hpp"

#include <bit>

namespace wend::detail {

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

std::uint32_t ByteReader::fail() {
    failed_ = true;
    in_ = {};
    return 0;
}

std::uint64_t ByteReader::fixed(std::size_t size) {
    if (in_.size() < size) return fail();
    const std::uint64_t value = little_endian(in_.first(size));
    in_ = in_.subspan(size);
    return value;
}

double ByteReader::f64() { return std::bit_cast<double>(u64()); }

std::uint64_t ByteReader::long_varint() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 63; shift += 7) {
        const std::uint64_t byte = u8();
        value |= (byte & 0x7fU) << shift;
        if (byte < 0x80) return failed_ ? 0 : value;
    }
    return fail();
}

}  // namespace wend::detail
