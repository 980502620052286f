#pragma once

#include <cstddef>

#include "base/containers.hpp"

namespace wend::detail {

/// One allocation that serves the first arrays of an object. Once it is full or sealed, requests go upstream,
/// so the arrays can still grow. Their allocator is not upstream's: swap them only with each other.
class Slab final : public Memory {
public:
    /// What an array takes of it.
    template <class T>
    static std::size_t room_for(std::size_t count) {
        return padded(count * sizeof(T));
    }

    Slab(std::size_t size, Memory* upstream)
        : upstream_(upstream),
          start_(static_cast<std::byte*>(upstream->allocate(size, alignment))),
          size_(size),
          left_(size),
          idle_(size) {}
    Slab(const Slab&) = delete;
    Slab& operator=(const Slab&) = delete;
    ~Slab() override { upstream_->deallocate(start_, size_, alignment); }

    /// Afterwards an allocation changes nothing here, so it is as safe among threads as upstream's.
    void seal() { left_ = 0; }
    /// Those that it holds and no array does.
    [[nodiscard]] std::size_t idle_bytes() const { return idle_; }

private:
    static constexpr std::size_t alignment = 8;

    static std::size_t padded(std::size_t bytes) { return (bytes + alignment - 1) / alignment * alignment; }

    void* do_allocate(std::size_t bytes, std::size_t wanted) override {
        if (bytes == 0 || bytes > left_ || wanted > alignment) return upstream_->allocate(bytes, wanted);
        std::byte* const block = start_ + (size_ - left_);
        left_ -= std::min(padded(bytes), left_);
        idle_ -= bytes;
        return block;
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t wanted) override {
        const std::less<> is_below;
        if (is_below(block, start_) || !is_below(block, start_ + size_)) {
            upstream_->deallocate(block, bytes, wanted);
        } else {
            idle_ += bytes;
        }
    }
    [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    Memory* upstream_;
    std::byte* start_;
    std::size_t size_;
    std::size_t left_;
    std::size_t idle_;
};

}  // namespace wend::detail
