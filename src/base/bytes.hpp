// Little-endian and variable-length numbers.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <span>
#include <vector>

namespace wend::detail {

/// The number in at most eight bytes.
template <std::size_t Extent>
std::uint64_t little_endian(std::span<const std::byte, Extent> bytes) {
    std::uint64_t value = 0;
    if constexpr (Extent != std::dynamic_extent && std::endian::native == std::endian::little) {
        std::memcpy(&value, bytes.data(), Extent);
    } else {
        for (std::size_t i = 0; i < bytes.size(); ++i)
            value |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    }
    return value;
}

/// Appends to a buffer.
class ByteWriter {
public:
    explicit ByteWriter(std::pmr::vector<std::byte>& out) : out_(&out) {}

    void u8(std::uint8_t value) { out_->push_back(std::byte{value}); }
    void u16(std::uint16_t value) { fixed(value, 2); }
    void u32(std::uint32_t value) { fixed(value, 4); }
    void u64(std::uint64_t value) { fixed(value, 8); }
    void f64(double value);
    /// Seven bits a byte, lowest first, with the top bit set on all but the last.
    void varint(std::uint64_t value);
    /// As `varint` of 0, 1, 2, 3 for 0, -1, 1, -2.
    void signed_varint(std::int64_t value);
    void bytes(std::span<const std::byte> content) {
        out_->insert(out_->end(), content.begin(), content.end());
    }

private:
    void fixed(std::uint64_t value, int size);

    std::pmr::vector<std::byte>* out_;
};

/// Reads what `ByteWriter` wrote. Past the end or out of range it gives zeros, and `failed` stays true.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> in) : in_(in) {}

    std::uint8_t u8() { return static_cast<std::uint8_t>(fixed(1)); }
    std::uint32_t u32() { return static_cast<std::uint32_t>(fixed(4)); }
    std::uint64_t u64() { return fixed(8); }
    double f64();
    std::uint64_t varint() {
        if (in_.size() < 2) return long_varint();
        const std::uint64_t pair = little_endian(in_.first<2>());
        if ((pair & 0x8080U) == 0x8080U) return long_varint();
        const std::uint64_t more = pair >> 7U & 1U;  // Without a branch: one byte and two are both common.
        in_ = in_.subspan(static_cast<std::size_t>(1 + more));
        return (pair & 0x7fU) | ((pair >> 8U << 7U) & (0 - more));
    }
    /// Fails beyond 2^40 either way, so that sums of a few cannot overflow.
    std::int64_t signed_varint() {
        const std::uint64_t coded = varint();
        if (coded >> 41U != 0) return fail();
        return static_cast<std::int64_t>(coded >> 1U ^ (0 - (coded & 1U)));
    }
    /// A `varint` of at most `limit`.
    std::uint32_t bounded(std::uint64_t limit) {
        const std::uint64_t value = varint();
        return value <= limit && value <= UINT32_MAX ? static_cast<std::uint32_t>(value) : fail();
    }

    std::span<const std::byte> bytes(std::size_t count) {
        if (count > in_.size()) count = fail();
        const std::span<const std::byte> taken = in_.first(count);
        in_ = in_.subspan(count);
        return taken;
    }

    [[nodiscard]] std::size_t remaining() const { return in_.size(); }
    [[nodiscard]] bool failed() const { return failed_; }

private:
    std::uint64_t fixed(std::size_t size);
    std::uint64_t long_varint();
    std::uint32_t fail();

    std::span<const std::byte> in_;
    bool failed_ = false;
};

/// Reads fields of fixed size, from bytes that are known to hold them.
class FieldReader {
public:
    FieldReader(std::span<const std::byte> bytes, std::size_t start) : in_(bytes.subspan(start)) {}

    std::uint8_t u8() { return static_cast<std::uint8_t>(take<1>()); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(take<2>()); }
    std::uint32_t u32() { return static_cast<std::uint32_t>(take<4>()); }
    std::int32_t i32() { return static_cast<std::int32_t>(u32()); }
    std::uint64_t u64() { return take<8>(); }

private:
    template <std::size_t Size>
    std::uint64_t take() {
        const std::uint64_t value = little_endian(in_.first<Size>());
        in_ = in_.subspan(Size);
        return value;
    }

    std::span<const std::byte> in_;
};

}  // namespace wend::detail
