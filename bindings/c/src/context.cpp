// A context: the caller's allocator, and the slots behind handles.
#include <deque>
#include <mutex>

#include "arguments.hpp"

using namespace wend;
using namespace wend::c;

namespace {

class CallersMemory final : public Memory {
public:
    explicit CallersMemory(const wend_context_settings& settings) : settings_(settings) {}

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        if (settings_.allocate == nullptr) return std::pmr::new_delete_resource()->allocate(size, alignment);
        void* block = settings_.allocate(settings_.user, std::max<std::size_t>(size, 1), alignment);
        if (block == nullptr)
            Error(ErrorCode::over_limit, "the allocator gave null for ", size, " bytes").abort();
        return block;
    }

    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        if (settings_.deallocate == nullptr) {
            std::pmr::new_delete_resource()->deallocate(block, size, alignment);
        } else {
            settings_.deallocate(settings_.user, block, std::max<std::size_t>(size, 1), alignment);
        }
    }

    [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    wend_context_settings settings_;
};

bool is_live(const Slot* slot, std::uint64_t serial, const Kind& kind) {
    if (slot == nullptr || serial == 0)
        return reject(Error(ErrorCode::bad_argument, "the ", kind.noun, " is null"));
    if (slot->serial != serial)
        return reject(Error(ErrorCode::stale, "the ", kind.noun, " has been destroyed"));
    return slot->kind == &kind || reject(Error(ErrorCode::bad_argument, "the handle given as the ", kind.noun,
                                               " names a ", slot->kind->noun));
}

}  // namespace

struct wend_context {
    explicit wend_context(const wend_context_settings& settings) : source(settings) {}

    CallersMemory source;
    CountingResource memory{&source};
    std::mutex mutex;  ///< For what follows.
    std::pmr::deque<Slot> slots{&memory};
    Slot* first_free = nullptr;
    std::uint64_t serials = 0;
};

Memory* c::memory_of(wend_context* context) { return &context->memory; }

Slot& c::occupy(wend_context* context, const Kind& kind, void* object, const Slot* parent) {
    const std::scoped_lock lock(context->mutex);
    Slot& slot = context->first_free != nullptr ? *context->first_free : context->slots.emplace_back();
    context->first_free = slot.next_free;
    slot.context = context;
    slot.kind = &kind;
    slot.object = object;
    slot.parent = parent;
    slot.parent_serial = parent != nullptr ? parent->serial.load() : 0;
    slot.serial = ++context->serials;
    return slot;
}

bool c::is_usable(const void* slot, std::uint64_t serial, const Kind& kind) {
    const auto* held = static_cast<const Slot*>(slot);
    if (!is_live(held, serial, kind)) return false;
    return held->parent == nullptr || held->parent->serial == held->parent_serial ||
           reject(Error(ErrorCode::stale, "the map of the ", kind.noun, " has been destroyed"));
}

wend_status c::release(void* slot, std::uint64_t serial, const Kind& kind) {
    auto* held = static_cast<Slot*>(slot);
    if (!is_live(held, serial, kind)) return rejection();
    held->serial = 0;
    kind.destroy(held->object, memory_of(held->context));
    const std::scoped_lock lock(held->context->mutex);
    held->next_free = std::exchange(held->context->first_free, held);
    return WEND_OK;
}

wend_status wend_context_settings_init(wend_context_settings* settings, size_t size) {
    return write_struct(settings, size, {});
}

wend_status wend_context_create(const wend_context_settings* settings, wend_context** context) {
    if (!valid(settings, context)) return rejection();
    const wend_context_settings given = filled(settings, {});
    if ((given.allocate == nullptr) != (given.deallocate == nullptr))
        return report(Error(ErrorCode::bad_argument, "give both allocate and deallocate, or neither"));
    CallersMemory source(given);
    *context = std::pmr::polymorphic_allocator<>(&source).new_object<wend_context>(given);
    return WEND_OK;
}

wend_status wend_context_destroy(wend_context* context) {
    if (!valid(context)) return rejection();
    for (Slot& slot : context->slots) {
        if (slot.serial != 0) release(&slot, slot.serial, *slot.kind);
    }
    CallersMemory source = context->source;
    std::pmr::polymorphic_allocator<>(&source).delete_object(context);
    return WEND_OK;
}

wend_status wend_context_memory(wend_context* context, wend_memory_use* use) {
    if (!valid(context, use)) return rejection();
    *use = {context->memory.bytes(), context->memory.peak_bytes(), context->memory.allocations()};
    return WEND_OK;
}
