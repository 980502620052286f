// A handle points to a slot that lasts as long as its context, so one that is stale can be told safely.
#pragma once

#include <wend/base/jobs.hpp>

#include <atomic>

#include "status.hpp"

namespace wend::c {

using Memory = std::pmr::memory_resource;

/// Specialised for each type of handle, with the `Object` that it names and a `noun` for messages.
template <class Handle>
struct Named;

template <class Handle>
concept IsHandle = requires(Handle handle) { handle.slot; };

struct Kind {
    const char* noun;
    void (*destroy)(void* object, Memory* memory);
};

template <class Handle>
inline constexpr Kind kind_of{Named<Handle>::noun, [](void* object, Memory* memory) {
                                  std::pmr::polymorphic_allocator<>(memory).delete_object(
                                      static_cast<typename Named<Handle>::Object*>(object));
                              }};

struct Slot {
    std::atomic<std::uint64_t> serial = 0;  ///< Never used twice in a context; 0 while the slot is free.
    wend_context* context = nullptr;
    const Kind* kind = nullptr;
    void* object = nullptr;
    const Slot* parent = nullptr;  ///< The map that the object refers to, if any.
    std::uint64_t parent_serial = 0;
    Slot* next_free = nullptr;
};

Memory* memory_of(wend_context* context);
Slot& occupy(wend_context* context, const Kind& kind, void* object, const Slot* parent);
/// Reports why not, unless the handle and its parent are both live.
bool is_usable(const void* slot, std::uint64_t serial, const Kind& kind);
wend_status release(void* slot, std::uint64_t serial, const Kind& kind);

template <IsHandle Handle>
Slot& slot_of(Handle handle) {
    return *static_cast<Slot*>(handle.slot);
}

template <IsHandle Handle>
Memory* memory_of(Handle handle) {
    return memory_of(slot_of(handle).context);
}

/// The object of a handle that has been checked.
template <IsHandle Handle>
auto& object(Handle handle) {
    return *static_cast<typename Named<Handle>::Object*>(slot_of(handle).object);
}

/// Makes an object. `owner` is a context, or the handle of the map that the object refers to.
template <IsHandle Handle, class Owner, class... Arguments>
wend_status create(Handle* handle, Owner owner, Arguments&&... arguments) {
    std::pmr::polymorphic_allocator<> allocator(memory_of(owner));
    void* made = allocator.new_object<typename Named<Handle>::Object>(std::forward<Arguments>(arguments)...);
    Slot* slot = nullptr;
    if constexpr (IsHandle<Owner>) {
        slot = &occupy(slot_of(owner).context, kind_of<Handle>, made, &slot_of(owner));
    } else {
        slot = &occupy(owner, kind_of<Handle>, made, nullptr);
    }
    *handle = {slot, slot->serial};
    return WEND_OK;
}

/// The same from the value of a result, followed by any more arguments.
template <IsHandle Handle, class Owner, class T, class... More>
wend_status adopt(Handle* handle, Owner owner, Result<T> result, More... more) {
    return result ? create(handle, owner, std::move(*result), more...) : report(result.error());
}

template <IsHandle Handle>
wend_status destroy(Handle handle) {
    return release(handle.slot, handle.serial, kind_of<Handle>);
}

}  // namespace wend::c
