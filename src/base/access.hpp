// The data behind public classes.
#pragma once

#include <wend/base/memory.hpp>

#include <utility>

namespace wend::detail {

template <class T, class... Arguments>
Owned<T> make_owned(std::pmr::memory_resource* memory, Arguments&&... arguments) {
    std::pmr::polymorphic_allocator<> allocator(memory);
    return Owned<T>(allocator.new_object<T>(std::forward<Arguments>(arguments)...), Release{memory});
}

struct Access {
    template <class Public>
    static auto& data(Public& object) {
        return *object.data_;
    }
};

}  // namespace wend::detail
