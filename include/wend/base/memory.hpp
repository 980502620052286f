#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <memory_resource>

namespace wend {

/// Passes allocations on and counts them. As thread-safe as the resource behind it.
class CountingResource final : public std::pmr::memory_resource {
public:
    explicit CountingResource(std::pmr::memory_resource* upstream = std::pmr::get_default_resource())
        : upstream_(upstream) {}

    /// Bytes held now.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    /// The most bytes held at once.
    [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }
    /// Allocations made in all, freed or not.
    [[nodiscard]] std::size_t allocations() const { return allocations_; }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override;

    std::pmr::memory_resource* upstream_;
    std::atomic<std::size_t> bytes_ = 0;
    std::atomic<std::size_t> peak_bytes_ = 0;
    std::atomic<std::size_t> allocations_ = 0;
};

namespace detail {

struct Release {
    std::pmr::memory_resource* memory = nullptr;

    template <class T>
    void operator()(T* object) const {
        std::pmr::polymorphic_allocator<>(memory).delete_object(object);
    }
};

/// Sole ownership of an object that lives in a memory resource.
template <class T>
using Owned = std::unique_ptr<T, Release>;

/// Lets Wend's own modules reach the data behind a public class.
struct Access;

}  // namespace detail
}  // namespace wend
