#pragma once

#include <array>

#include "base/containers.hpp"

namespace wend::detail {

/// Memory for one call's temporaries: from the stack while that lasts, and all given back at once.
template <std::size_t Bytes>
class Scratch {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing the buffer would undo the saving.
    explicit Scratch(Memory* upstream) : arena_(buffer_.data(), Bytes, upstream) {}

    [[nodiscard]] Memory* memory() { return &arena_; }

private:
    std::array<std::byte, Bytes> buffer_;
    std::pmr::monotonic_buffer_resource arena_;
};

}  // namespace wend::detail
