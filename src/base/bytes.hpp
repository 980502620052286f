// Little-endian and variable-length numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wend::detail {

/// The number in at most eight bytes.
template <std::size_t Extent>
std::uint64_t little_endian(std::span<const std::byte, Extent> bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    return value;
}

/// Appends to a buffer.
class ByteWriter {
public:
    explicit ByteWriter(std::pmr::vector<std::byte>& out) : out_(&out) {}

    void u8(std::uint8_t value) { out_->push_back(std::byte{value}); }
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
    std::uint64_t varint();
    /// Fails beyond 2^40 either way, so that sums of a few cannot overflow.
    std::int64_t signed_varint();
    /// A `varint` of at most `limit`.
    std::uint32_t bounded(std::uint64_t limit);

    [[nodiscard]] std::size_t remaining() const { return in_.size(); }
    [[nodiscard]] bool failed() const { return failed_; }

private:
    std::uint64_t fixed(std::size_t size);
    std::uint32_t fail();

    std::span<const std::byte> in_;
    bool failed_ = false;
};

}  // namespace wend::detail
