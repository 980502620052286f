#include <wend/base/memory.hpp>

#include "base/containers.hpp"

namespace wend {

void* CountingResource::do_allocate(std::size_t size, std::size_t alignment) {
    void* block = upstream_->allocate(size, alignment);
    ++allocations_;
    const std::size_t held = bytes_ += size;
    std::size_t peak = peak_bytes_;
    while (peak < held && !peak_bytes_.compare_exchange_weak(peak, held)) {
    }
    return block;
}

void CountingResource::do_deallocate(void* block, std::size_t size, std::size_t alignment) {
    bytes_ -= size;
    upstream_->deallocate(block, size, alignment);
}

bool CountingResource::do_is_equal(const memory_resource& other) const noexcept { return this == &other; }

namespace detail {

void* LockedResource::do_allocate(std::size_t size, std::size_t alignment) {
    const std::scoped_lock lock(mutex_);
    return upstream_->allocate(size, alignment);
}

void LockedResource::do_deallocate(void* block, std::size_t size, std::size_t alignment) {
    const std::scoped_lock lock(mutex_);
    upstream_->deallocate(block, size, alignment);
}

bool LockedResource::do_is_equal(const Memory& other) const noexcept { return this == &other; }

}  // namespace detail
}  // namespace wend
