#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include "base/containers.hpp"

namespace wend::detail {

template <class T>
struct RawAllocator : std::pmr::polymorphic_allocator<T> {
    using std::pmr::polymorphic_allocator<T>::polymorphic_allocator;

    template <class Other>
    struct rebind {  // NOLINT(readability-identifier-naming): the standard's name.
        using other = RawAllocator<Other>;
    };

    void construct(T* place) { ::new (place) T; }
    template <class Value>
    void construct(T* place, Value&& value) {
        ::new (place) T(std::forward<Value>(value));
    }
    void destroy(T* /*place*/) { static_assert(std::is_trivially_destructible_v<T>); }
};

/// For plain items that are written before they are read. Growing does not clear them, so room that is never
/// used is never touched.
template <class T>
using RawVector = std::vector<T, RawAllocator<T>>;

template <class T>
void grow_to(RawVector<T>& items, std::size_t size) {
    if (items.size() < size) items.resize(size);
}

}  // namespace wend::detail
