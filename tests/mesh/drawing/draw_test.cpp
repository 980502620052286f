// The ground that is drawn for a body, against where queries let it stand.
#include <gtest/gtest.h>

#include "support/sizes.hpp"

namespace wend::testing {
namespace {

struct Drawing final : DebugDraw {
    struct Triangle {
        /// Square metres in plan.
        [[nodiscard]] double area() const {
            return ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
        }

        Vec3 a, b, c;
        Feature feature;
    };

    void triangle(Vec3 a, Vec3 b, Vec3 c, Ink ink) override { triangles.push_back({a, b, c, ink.feature}); }
    void line(Vec3 /*from*/, Vec3 /*to*/, Ink /*ink*/) override { ++lines; }
    void point(Vec3 /*at*/, Ink /*ink*/) override {}

    [[nodiscard]] double area(Feature feature) const {
        double sum = 0;
        for (const Triangle& one : triangles) sum += one.feature == feature ? one.area() : 0;
        return sum;
    }

    std::vector<Triangle> triangles;
    std::size_t lines = 0;
};

/// Tries the middle of each triangle, and a point near each of its corners.
void expect_drawn_as_queried(const NavMesh& mesh, double radius, double height = 0) {
    constexpr double chord_tolerance = 0.008;
    Drawing drawing;
    ASSERT_TRUE(draw(mesh, drawing, radius, height));
    EXPECT_NEAR(drawing.area(Feature::ground) + drawing.area(Feature::cramped), mesh.walkable_area(), 0.05);
    const MeshQuery query(mesh);
    int wrong = 0;
    int specks = 0;
    for (const Drawing::Triangle& one : drawing.triangles) {
        ASSERT_GT(one.area(), 0);
        // Stairs are thousands of specks, and a query from one that is cramped is slow.
        if (one.feature == Feature::cramped && one.area() < 0.3 && ++specks % 40 != 0) continue;
        const Vec3 middle = (one.a + one.b + one.c) * (1.0 / 3);
        for (const Vec3 towards : {middle, one.a, one.b, one.c}) {
            const Vec3 point = middle + (towards - middle) * 0.9;
            const bool is_cramped = one.feature == Feature::cramped;
            const double tried = radius + (is_cramped ? chord_tolerance : -chord_tolerance);
            const Result<MeshPoint> found =
                query.nearest(point, {.reach = {0, 0.5}, .radius = tried, .height = height});
            const bool fits = found && plan_distance(found->position, point) < 1e-9 &&
                              std::abs(found->position.y - point.y) < 0.5;
            if (fits == is_cramped && ++wrong < 4)
                ADD_FAILURE() << "radius " << radius << " at " << point.x << "," << point.y << "," << point.z
                              << (fits ? " fits" : " does not fit");
        }
    }
    EXPECT_EQ(wrong, 0);
}

TEST(DrawingForABody, AgreesWithQueriesAmongSolids) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        const NavMesh mesh = bake(Warren::generated(seed).level.ground()).value();
        for (const double radius : {0.42, 1.0, 2.5}) expect_drawn_as_queried(mesh, radius);
    }
}

TEST(DrawingForABody, AgreesWithQueriesOnStoreysAndRamps) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        SCOPED_TRACE(seed);
        const NavMesh mesh = bake(car_park(seed).ground()).value();
        for (const double radius : {0.7, 1.5}) expect_drawn_as_queried(mesh, radius);
        if (seed == 0) expect_drawn_as_queried(mesh, 4);  // Wider than the ramps and the stairs.
    }
}

TEST(DrawingForABody, ShowsLowGroundAndTheMarginRoundIt) {
    scenes::Level level;
    level.add_floor({0, 0}, {20, 20}, 0);
    level.add_box({9, 2.2, 5}, {11, 2.4, 15}, 0);
    const NavMesh mesh = bake(level.ground(), {.more_heights = {3}}).value();
    Drawing tall;
    ASSERT_TRUE(draw(mesh, tall, 0, 3));
    EXPECT_NEAR(tall.area(Feature::cramped), 2.7 * 10.7, 1);
    expect_drawn_as_queried(mesh, 1, 3);
    expect_drawn_as_queried(mesh, 1);
}

TEST(DrawingForABody, TheWalkerFitsEverywhereAndAGiantNowhere) {
    const NavMesh mesh = bake(Warren::doors().level.ground()).value();
    Drawing plain;
    draw(mesh, plain);
    for (const auto& [radius, absent] : {std::pair{0.0, Feature::cramped}, {1000.0, Feature::ground}}) {
        Drawing drawing;
        ASSERT_TRUE(draw(mesh, drawing, radius));
        EXPECT_EQ(drawing.area(absent), 0);
        EXPECT_EQ(drawing.triangles.size(), plain.triangles.size());
        EXPECT_EQ(drawing.lines, plain.lines);
    }
}

TEST(DrawingForABody, ABadSizeIsRefusedAndDrawsNothing) {
    const NavMesh mesh = bake(Warren::doors().level.ground()).value();
    Drawing drawing;
    EXPECT_FALSE(draw(mesh, drawing, -1));
    EXPECT_FALSE(draw(mesh, drawing, NAN));
    EXPECT_FALSE(draw(mesh, drawing, 1, 5));
    EXPECT_TRUE(drawing.triangles.empty());
}

}  // namespace
}  // namespace wend::testing
