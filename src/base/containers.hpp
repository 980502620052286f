#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <mutex>
#include <vector>

namespace wend::detail {

using Memory = std::pmr::memory_resource;

template <class T>
using Vector = std::pmr::vector<T>;

/// An index that names nothing.
inline constexpr std::uint32_t none = UINT32_MAX;

/// The size of a container that is known to hold under 2^32 items.
template <class Container>
std::uint32_t count_of(const Container& items) {
    return static_cast<std::uint32_t>(items.size());
}

/// Makes `items` at least `size` long. For scratch arrays, which need no clearing between uses.
template <class T>
void grow_to(Vector<T>& items, std::size_t size) {
    if (items.size() < size) items.resize(size);
}

/// Empties `items` and gives it exactly that much room, so that its bytes do not depend on its past.
template <class T>
void reset_to_room(Vector<T>& items, std::size_t room) {
    items.clear();
    if (items.capacity() == room) return;
    Vector<T>(items.get_allocator()).swap(items);
    items.reserve(room);
}

/// Items with equal keys must be equal.
template <class T, class Key = std::identity>
void sort_and_drop_repeats(Vector<T>& items, Key key = {}) {
    std::ranges::sort(items, {}, key);
    items.erase(std::ranges::unique(items).begin(), items.end());
}

/// Lets several threads share a resource that is not thread-safe.
class LockedResource final : public Memory {
public:
    explicit LockedResource(Memory* upstream) : upstream_(upstream) {}

    [[nodiscard]] Memory* upstream() const { return upstream_; }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override;

    Memory* upstream_;
    std::mutex mutex_;
};

}  // namespace wend::detail
