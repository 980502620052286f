#pragma once

#include <gtest/gtest.h>
#include <wend/wend.h>

#include <wend/wend.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <mutex>

namespace wend::testing {

inline void ok(wend_status status) { EXPECT_EQ(status, WEND_OK) << wend_last_message(); }

inline void refused(wend_status status, wend_status expected, std::string_view words = "") {
    EXPECT_EQ(status, expected) << words << ": " << wend_last_message();
    EXPECT_NE(std::string_view(wend_last_message()).find(words), std::string_view::npos)
        << wend_last_message();
}

inline Vec3 twin(wend_vec3 point) { return std::bit_cast<Vec3>(point); }

template <class T>
T defaults(wend_status (*init)(T*, std::size_t)) {
    T settings;
    ok(init(&settings, sizeof(T)));
    return settings;
}

/// Asks for the count, and then for the items.
template <class T, class Call, class... Before>
std::vector<T> listed(Call call, Before... before) {
    std::size_t count = 0;
    call(before..., nullptr, 0, &count);
    std::vector<T> items(count);
    ok(call(before..., items.data(), items.size(), &count));
    return items;
}

/// A context on an allocator that checks each block, with nothing to be taken from the default resource.
class CApi : public ::testing::Test {
protected:
    void SetUp() override {
        auto settings = defaults(wend_context_settings_init);
        settings.user = this;
        settings.allocate = [](void* user, std::size_t size, std::size_t alignment) {
            auto* self = static_cast<CApi*>(user);
            const std::scoped_lock lock(self->mutex_);
            return self->blocks_.emplace(self->source_.allocate(size, alignment), size).first->first;
        };
        settings.deallocate = [](void* user, void* block, std::size_t size, std::size_t alignment) {
            auto* self = static_cast<CApi*>(user);
            const std::scoped_lock lock(self->mutex_);
            EXPECT_EQ(self->blocks_.at(block), size);
            self->blocks_.erase(block);
            std::fill_n(static_cast<char*>(block), size, '?');  // So that a later use shows.
            self->source_.deallocate(block, size, alignment);
        };
        std::pmr::set_default_resource(&stray_);
        ok(wend_context_create(&settings, &context));
        ok(wend_route_create(context, &route));
    }

    void TearDown() override {
        ok(wend_context_destroy(context));
        std::pmr::set_default_resource(nullptr);
        EXPECT_EQ(source_.bytes(), 0U);
        EXPECT_EQ(stray_.allocations(), 0U);
    }

    [[nodiscard]] std::size_t allocations() const { return source_.allocations(); }

    [[nodiscard]] static wend_route_info info(wend_route of) {
        wend_route_info facts{};
        ok(wend_route_get_info(of, &facts));
        return facts;
    }

    void expect_route(const Route& expected) const {
        const auto points = listed<wend_route_point>(wend_route_points, route);
        ASSERT_EQ(points.size(), expected.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            const wend_route_point& point = points[i];
            EXPECT_EQ((RoutePoint{twin(point.position), point.along, point.link,
                                  static_cast<std::uint8_t>(point.area)}),
                      expected.points()[i]);
        }
        EXPECT_EQ(info(route).cost, expected.cost());
        EXPECT_EQ(info(route).exact != 0, expected.exact());
    }

    wend_context* context = nullptr;
    wend_route route{};
    std::pmr::memory_resource* heap = std::pmr::new_delete_resource();  ///< For the C++ side of a comparison.

private:
    CountingResource source_{heap};
    CountingResource stray_{heap};
    std::mutex mutex_;
    std::map<void*, std::size_t> blocks_;
};

}  // namespace wend::testing
