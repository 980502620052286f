// Little-endian and variable-length numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <span>
#include <type_traits>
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
    /// What `write` appends, after its size as a `varint`.
    template <class Write>
    void sized(Write write) {
        const auto start = std::ssize(*out_);
        write();
        const auto end = std::ssize(*out_);
        varint(end - start);
        std::rotate(out_->begin() + start, out_->begin() + end, out_->end());
    }

private:
    void fixed(std::uint64_t value, int size);

    std::pmr::vector<std::byte>* out_;
};

/// 0, -1, 1, -2 from 0, 1, 2, 3.
template <class Unsigned>
auto to_signed(Unsigned coded) {
    return static_cast<std::make_signed_t<Unsigned>>(coded >> 1U ^ (0 - (coded & 1U)));
}

/// Reads what `ByteWriter` wrote. Past the end or out of range it gives zeros, and `failed` stays true.
/// Single reads never take its address out of line, so a local one stays in registers.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> in) : at_(in.data()), end_(in.data() + in.size()) {}

    std::uint8_t u8() { return static_cast<std::uint8_t>(fixed<1>()); }
    std::uint32_t u32() { return static_cast<std::uint32_t>(fixed<4>()); }
    std::uint64_t u64() { return fixed<8>(); }
    double f64() { return std::bit_cast<double>(u64()); }
    std::uint64_t varint() {
        if (remaining() < 2) return long_varint();
        const std::uint64_t pair = little_endian(rest().first<2>());
        if ((pair & 0x8080U) == 0x8080U) return long_varint();
        const std::uint64_t more = pair >> 7U & 1U;  // Without a branch: one byte and two are both common.
        at_ += 1 + more;
        return (pair & 0x7fU) | ((pair >> 8U << 7U) & (0 - more));
    }
    /// Fails beyond 2^40 either way, so that sums of a few cannot overflow.
    std::int64_t signed_varint() {
        const std::uint64_t coded = varint();
        if (coded >> 41U != 0) return fail();
        return to_signed(coded);
    }
    /// Like calls of `signed_varint`, but far quicker. It may stop short of filling `out`, and gives how many
    /// it has read: at least one, if there are any bytes and any room.
    std::size_t signed_varints(std::span<std::int64_t> out);
    /// A `varint` of at most `limit`. It is quickest for those under 128.
    std::uint32_t bounded(std::uint64_t limit) {
        const bool is_short = at_ != end_ && *at_ < std::byte{0x80};
        const std::uint64_t value = is_short ? std::to_integer<std::uint64_t>(*at_++) : varint();
        return value <= limit && value <= UINT32_MAX ? static_cast<std::uint32_t>(value) : fail();
    }
    /// For no more than remain.
    void skip(std::size_t bytes) { at_ += bytes; }

    std::span<const std::byte> bytes(std::size_t count) {
        if (count > remaining()) count = fail();
        skip(count);
        return {at_ - count, count};
    }

    [[nodiscard]] std::span<const std::byte> rest() const { return {at_, remaining()}; }
    [[nodiscard]] std::size_t remaining() const { return static_cast<std::size_t>(end_ - at_); }
    [[nodiscard]] bool failed() const { return failed_; }

private:
    struct Varint {
        std::uint64_t value;
        std::size_t size;  ///< In bytes; 0 if it is cut short or too long.
    };

    static Varint first_varint(std::span<const std::byte> bytes);

    template <std::size_t Size>
    std::uint64_t fixed() {
        if (remaining() < Size) return fail();
        const std::uint64_t value = little_endian(rest().first<Size>());
        at_ += Size;
        return value;
    }
    std::uint64_t long_varint() {
        const Varint first = first_varint(rest());
        at_ += first.size;
        return first.size == 0 ? fail() : first.value;
    }
    std::uint32_t fail() {
        failed_ = true;
        at_ = end_;
        return 0;
    }

    const std::byte* at_;
    const std::byte* end_;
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
