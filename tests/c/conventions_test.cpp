#include <thread>

#include "c/fixture.hpp"

namespace wend::testing {
namespace {

TEST_F(CApi, RefusesNullStaleAndMistypedHandles) {
    refused(wend_route_clear({}), WEND_BAD_ARGUMENT, "the route is null");
    refused(wend_follower_clear(std::bit_cast<wend_follower>(route)), WEND_BAD_ARGUMENT, "names a route");
    const wend_route old = route;
    ok(wend_route_destroy(old));
    ok(wend_route_create(context, &route));
    ASSERT_EQ(route.slot, old.slot);
    refused(wend_route_clear(old), WEND_STALE, "the route has been destroyed");
    refused(wend_route_destroy(old), WEND_STALE);
    ok(wend_route_clear(route));
}

TEST_F(CApi, RefusesNullPointersAndNaN) {
    std::size_t count = 0;
    wend_spring spring{1, 2};
    refused(wend_route_create(nullptr, &route), WEND_BAD_ARGUMENT, "the context is null");
    refused(wend_route_create(context, nullptr), WEND_BAD_ARGUMENT, "null");
    refused(wend_route_points(route, nullptr, 3, &count), WEND_BAD_ARGUMENT, "its length is 3");
    refused(wend_route_draw(route, nullptr, nullptr), WEND_BAD_ARGUMENT, "callback");
    refused(wend_follow_settings_init(nullptr, 32), WEND_BAD_ARGUMENT, "null");
    refused(wend_route_push(route, {0, NAN, 0}), WEND_BAD_ARGUMENT, "not finite");
    refused(wend_route_set_metric(route, wend_metric_isometric(NAN, 1)), WEND_BAD_ARGUMENT, "not finite");
    refused(wend_spring_step(&spring, 0, 0, 1, NAN), WEND_BAD_ARGUMENT, "NaN");
    EXPECT_EQ(spring.value, 1);

    auto settings = defaults(wend_context_settings_init);
    settings.allocate = [](void*, std::size_t, std::size_t) -> void* { return nullptr; };
    wend_context* other = nullptr;
    refused(wend_context_create(&settings, &other), WEND_BAD_ARGUMENT, "both");
}

TEST_F(CApi, TakesSettingsFromOlderAndNewerHeaders) {
    wend_follower follower{};
    ok(wend_follower_create(context, &follower));
    wend_follow_settings older{.arrival_radius = -7};
    refused(wend_follower_set_settings(follower, &older), WEND_BAD_ARGUMENT, "_init");
    ok(wend_follow_settings_init(&older, offsetof(wend_follow_settings, arrival_radius)));
    EXPECT_EQ(older.lookahead, 2);
    EXPECT_EQ(older.arrival_radius, -7);
    ok(wend_follower_set_settings(follower, &older));

    struct {
        wend_follow_settings known;
        double added = 5;
    } newer{};
    ok(wend_follow_settings_init(&newer.known, sizeof(newer)));
    ok(wend_follower_set_settings(follower, &newer.known));
    newer.added = 1;
    refused(wend_follower_set_settings(follower, &newer.known), WEND_UNSUPPORTED, "does not have");
}

TEST_F(CApi, FillsAShortBufferAndSaysHowManyThereAre) {
    for (const double x : {0, 3, 9}) ok(wend_route_push(route, {x, 0, 0}));
    std::array<wend_route_point, 3> points{};
    std::size_t count = 0;
    refused(wend_route_points(route, points.data(), 2, &count), WEND_BUFFER_FULL, "must be 3");
    EXPECT_EQ(count, 3U);
    EXPECT_EQ(points[1].along, 3);
    EXPECT_EQ(points[2].along, 0);
}

TEST_F(CApi, KeepsAMessageForEachThreadAndNamesEachStatus) {
    wend_route_clear({});
    std::thread([] { refused(wend_follower_clear({}), WEND_BAD_ARGUMENT, "follower"); }).join();
    EXPECT_STREQ(wend_last_message(), "the route is null");
    const std::map<wend_status, std::string_view> names{{WEND_OK, "ok"},
                                                        {WEND_PARTIAL, "partial"},
                                                        {WEND_BUFFER_FULL, "buffer_full"},
                                                        {WEND_BAD_ARGUMENT, "bad_argument"},
                                                        {WEND_OFF_MAP, "off_map"},
                                                        {WEND_BUDGET_SPENT, "budget_spent"},
                                                        {-1, "unknown"},
                                                        {259, "unknown"}};
    for (const auto& [status, name] : names) EXPECT_EQ(wend_status_name(status), name);
    EXPECT_EQ(wend_version(), library_version());
}

TEST_F(CApi, CountsItsMemory) {
    wend_memory_use before{};
    wend_memory_use after{};
    ok(wend_context_memory(context, &before));
    ok(wend_route_push(route, {}));
    ok(wend_context_memory(context, &after));
    EXPECT_GT(after.bytes, before.bytes);
    EXPECT_EQ(after.allocations, before.allocations + 1);
}

TEST_F(CApi, FollowsARoute) {
    ok(wend_route_set_metric(route, wend_metric_plan()));
    for (const wend_vec3 point : {wend_vec3{0, 0, 0}, {4, 9, 0}, {4, 9, 6}})
        ok(wend_route_push(route, point));
    double along = 0;
    wend_vec3 at{};
    ok(wend_route_project(route, {5, 0, 2}, &along));
    ok(wend_route_sample(route, along, &at));
    EXPECT_EQ(twin(at), (Vec3{4, 9, 2}));

    wend_follower follower{};
    wend_guidance guidance{};
    ok(wend_follower_create(context, &follower));
    ok(wend_follower_follow(follower, route));
    ok(wend_follower_update(follower, {4, 9, 1}, &guidance));
    EXPECT_EQ(twin(guidance.aim), (Vec3{4, 9, 3}));
    EXPECT_EQ(std::tuple(guidance.progress, guidance.remaining, guidance.state),
              std::tuple(5, 5, WEND_FOLLOW_FOLLOWING));
    ok(wend_route_set_metric(route, wend_metric_space()));
    EXPECT_NEAR(info(route).length, std::hypot(4, 9) + 6, 1e-12);
    ok(wend_follower_advance(follower, 99, &guidance));
    EXPECT_EQ(guidance.state, WEND_FOLLOW_ARRIVED);
}

TEST_F(CApi, SmoothsAsCppDoes) {
    EXPECT_EQ(wend_damp(1, 2, 3, 0.4), damp(1, 2, 3, 0.4));
    EXPECT_EQ(wend_damp_tracking(1, 2, 5, 3, 0.4), damp_tracking(1, 2, 5, 3, 0.4));
    EXPECT_EQ(wend_damp_angle(1, 6, 3, 0.4), damp_angle(1, 6, 3, 0.4));
    EXPECT_EQ(wend_lerp_angle(1, 6, 0.4) + wend_angle_delta(1, 6) + wend_wrap_angle(9),
              lerp_angle(1, 6, 0.4) + angle_delta(1, 6) + wrap_angle(9));
    EXPECT_EQ((std::array{wend_sin(1), wend_cos(1), wend_atan2(1, 2), wend_exp(2), wend_log(2)}),
              (std::array{maths::sin(1), maths::cos(1), maths::atan2(1, 2), maths::exp(2), maths::log(2)}));
    EXPECT_EQ(twin(wend_move_towards({}, {0, 0, 8}, 2)), (Vec3{0, 0, 2}));
    wend_spring spring{1, 2};
    wend_spring3 spring3{{1, 0, 0}, {2, 0, 0}};
    Spring expected{1, 2};
    ok(wend_spring_step(&spring, 3, 4, 5, 0.1));
    ok(wend_spring3_step(&spring3, {3, 0, 0}, {4, 0, 0}, 5, 0.1));
    EXPECT_EQ(spring3.value.x, expected.step(3, 4, 5, 0.1));
    ok(wend_spring_step_angle(&spring, 6, 4, 5, 0.1));
    EXPECT_EQ(spring.value, expected.step_angle(6, 4, 5, 0.1));
}

}  // namespace
}  // namespace wend::testing
