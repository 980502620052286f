#include <algorithm>
#include <bitset>
#include <numeric>

#include "iso/expect.hpp"
#include "iso/radix_sort.hpp"
#include "scenes/boxes.hpp"

namespace wend::iso {
namespace {

using box_scenes::Scene;
using box_scenes::Solid;
using Order = std::vector<std::uint32_t>;

/// Worked out unlike the library: `a` is clear of `b`, and runs into it if moved towards the viewer.
bool lies_behind(const Solid& a, const Solid& b, double rise = tile_height) {
    const double enters =
        std::max({b.gx - a.gx - a.w, b.gy - a.gy - a.d, (b.base - a.base - a.height) / rise});
    const double leaves =
        std::min({b.gx + b.w - a.gx, b.gy + b.d - a.gy, (b.base + b.height - a.base) / rise});
    return enters >= 0 && enters < leaves;
}

/// The same if both were endlessly tall.
bool lies_behind_in_plan(const Solid& a, const Solid& b) {
    return lies_behind({a.gx, a.gy, a.w, a.d, 1e300}, {b.gx, b.gy, b.w, b.d, 1e300});
}

bool rests_on(const Solid& a, const Solid& b) {
    return a.base >= b.base + b.height && a.base + a.height > b.base && a.gx >= b.gx && a.gy >= b.gy &&
           a.gx + a.w <= b.gx + b.w && a.gy + a.d <= b.gy + b.d;
}

bool must_precede(const Solid& a, const Solid& b) { return lies_behind(a, b) || rests_on(b, a); }

Order order_of(const Scene& scene, DepthSorter& sorter) {
    box_scenes::load(sorter, scene);
    Order order;
    for (auto index : sorter.sort()) order.push_back(index);
    Order each = order;
    std::ranges::sort(each);
    Order all(scene.size());
    std::iota(all.begin(), all.end(), 0U);
    EXPECT_EQ(each, all);
    return order;
}

Order order_of(const Scene& scene) {
    DepthSorter sorter;
    return order_of(scene, sorter);
}

/// Each pair that `precedes` wants the other way round, with the one that should be first.
template <class Precedes>
auto misordered(const Scene& scene, const Order& order, Precedes precedes) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (std::size_t late = 0; late < order.size(); ++late) {
        for (std::size_t early = 0; early < late; ++early) {
            if (precedes(scene[order[late]], scene[order[early]]))
                pairs.emplace_back(order[late], order[early]);
        }
    }
    return pairs;
}

/// Whether a chain of boxes, each behind the next, leads from one box to another.
std::vector<std::bitset<1024>> chains_of(const Scene& scene) {
    std::vector<std::bitset<1024>> leads(scene.size());
    for (std::size_t a = 0; a < scene.size(); ++a) {
        for (std::size_t b = 0; b < scene.size(); ++b) leads[a].set(b, lies_behind(scene[a], scene[b]));
    }
    for (std::size_t via = 0; via < scene.size(); ++via) {
        for (auto& from : leads) {
            if (from[via]) from |= leads[via];
        }
    }
    return leads;
}

/// Gives how many pairs are wrong, and checks that each is part of a ring.
std::size_t expect_wrong_only_in_rings(const Scene& scene, DepthSorter& sorter) {
    const auto wrong = misordered(scene, order_of(scene, sorter),
                                  [](const Solid& a, const Solid& b) { return lies_behind(a, b); });
    if (wrong.empty()) return 0;
    const auto leads = chains_of(scene);
    for (const auto& [first, second] : wrong) EXPECT_TRUE(leads[second][first]);
    return wrong.size();
}

/// Thirty boxes thrown down at random, on a lattice of `step` so that many touch.
Scene scattered(Random& random, double step, double origin) {
    const auto pick = [&](double most) {
        return step * random.below(static_cast<std::uint32_t>(most / step));
    };
    Scene scene;
    while (scene.size() < 30) {
        const std::uint32_t shape = random.below(3);
        const Solid solid{origin + pick(16), origin + pick(16), step + pick(shape == 0 ? 10 : 2),
                          step + pick(shape == 1 ? 10 : 2), 1.0 * random.below(200)};
        const auto overlaps = [&](const Solid& other) {
            return Footprint{solid.gx, solid.gy, solid.w, solid.d}.overlaps(
                {other.gx, other.gy, other.w, other.d});
        };
        if (std::ranges::none_of(scene, overlaps)) scene.push_back(solid);
    }
    return scene;
}

TEST(DepthSorter, PutsALongWallBehindAWalker) {
    for (const bool crate : {false, true}) {
        DepthSorter sorter;
        const std::size_t walker = sorter.add_point(1.5, 1.5, 40);
        if (crate) sorter.add(-2, 4, 1, 1, 32);
        const int wall = sorter.add(0, 0, 10, 1, 64);
        const auto order = sorter.sort();
        EXPECT_LT(std::ranges::find(order, wall), std::ranges::find(order, walker));
    }
}

TEST(DepthSorter, AgreesWithBruteForceOnTenThousandScenes) {
    Random random(1);
    DepthSorter sorter;
    for (int i = 0; i < 10'000; ++i) {
        const Scene scene = scattered(random, std::array{1.0, 0.5, 0x1p-12}[i % 3], i % 4 == 0 ? -1e9 : -8);
        ASSERT_EQ(misordered(scene, order_of(scene, sorter), lies_behind_in_plan).size(), 0U) << i;
    }
}

TEST(DepthSorter, IsRightOnEveryKindOfSceneAndOnStacksBesideTallThings) {
    using namespace box_scenes;
    Random random(2);
    DepthSorter sorter;
    for (const Maker make : {town, mosaic, tiles, walls, towers, points, stacks}) {
        for (const std::size_t count : {1, 2, 7, 8, 30, 63, 64, 65, 200, 512, 900}) {
            const Scene scene = make(count, random);
            const Order order = order_of(scene, sorter);
            EXPECT_EQ(misordered(scene, order, lies_behind_in_plan).size(), 0U) << count;
            EXPECT_EQ(misordered(scene, order, must_precede).size(), 0U) << count;
        }
    }
}

TEST(DepthSorter, IsRightOnThousandsOfTouchingBoxes) {
    Random random(12);
    const Scene scene = box_scenes::mosaic(4200, random);
    EXPECT_EQ(misordered(scene, order_of(scene), lies_behind_in_plan).size(), 0U);
}

TEST(DepthSorter, IsRightOnPilesOfAnyHeight) {
    Random random(13);
    for (const int storeys : {3, 15, 120}) {
        Scene scene;
        for (Solid solid : box_scenes::mosaic(8, random)) {
            const bool tower = scene.size() % 7 == 0;
            for (int i = 0; i < (tower ? 1 : storeys); ++i) {
                solid.base = i == 0 ? 0 : solid.base + solid.height;
                solid.height = tower ? 5000 : 1 + random.below(30);
                scene.push_back(solid);
            }
        }
        scene = box_scenes::shuffled(scene, scene.size(), random);
        EXPECT_EQ(misordered(scene, order_of(scene), must_precede).size(), 0U) << storeys;
    }
}

TEST(DepthSorter, LeavesTheRestRightWhenSomeFootprintsOverlap) {
    using namespace box_scenes;
    Random random(3);
    for (const Maker make : {town, mosaic, walls, stacks}) {
        Scene scene = make(600, random);
        scene.insert(scene.end(), 2, {-1000, 1000, 1, 1, 1e4, -1});
        const Order order = order_of(scene);
        EXPECT_EQ(misordered(scene, order, lies_behind_in_plan).size(), 0U);
        EXPECT_EQ(misordered(scene, order, must_precede).size(), 0U);
    }
}

TEST(DepthSorter, TakesSidesThatTouchToWithinRoundingAsTouching) {
    Random random(4);
    for (int i = 0; i < 200; ++i) {
        const Scene exact = scattered(random, 1, i % 2 == 0 ? -8 : 1e9);
        Scene tenths = exact;
        for (Solid& solid : tenths) solid = {solid.gx * 0.1, solid.gy * 0.1, solid.w * 0.1, solid.d * 0.1, 9};
        ASSERT_EQ(misordered(exact, order_of(tenths), lies_behind_in_plan).size(), 0U) << i;
    }
}

TEST(DepthSorter, IsWrongOnlyWithinRingsHoweverBoxesOverlap) {
    using namespace box_scenes;
    Random random(5);
    DepthSorter sorter;
    std::size_t in_rings = 0;
    for (int i = 0; i < 400; ++i) {
        const std::size_t count = i % 100 == 0 ? 500 : 40;
        in_rings += expect_wrong_only_in_rings(jumble(count, random), sorter);
        expect_wrong_only_in_rings(crowd(count, random), sorter);
        EXPECT_EQ(expect_wrong_only_in_rings(floored(count, random), sorter), 0U);
    }
    EXPECT_GT(in_rings, 0U);
}

TEST(DepthSorter, IsRightInAndAroundAHeap) {
    Random random(6);
    DepthSorter sorter;
    Scene scene = box_scenes::town(100, random);
    std::erase_if(scene, [](const Solid& one) {
        return Footprint{0, 0, 1, 1}.overlaps({one.gx, one.gy, one.w, one.d});
    });
    for (int i = 0; i < 900; ++i)
        scene.push_back(
            {random.below(64) / 128.0, random.below(64) / 128.0, 0.375, 0.375, 40, 8.0 * random.below(7)});
    expect_wrong_only_in_rings(scene, sorter);
}

TEST(DepthSorter, OrdersFloorsRugsAndArches) {
    const Solid walker{0.9, 1.2, 0.3, 0.3, 40};
    const Solid rug{0.5, 1, 1, 1, 0};
    const Solid floor{-5, -5, 10, 10, 0};
    const Solid far_post{0, 0, 2, 1, 48};
    const Solid near_post{0, 2, 2, 1, 48};
    const Solid lintel{0, 0, 2, 3, 16, 48};
    EXPECT_EQ(order_of({lintel, walker, near_post, rug, far_post, floor}), (Order{5, 3, 4, 1, 2, 0}));
}

TEST(DepthSorter, PutsAWalkerWhoBrushesAWallOnTheSideThatItIsOn) {
    const Solid wall{0, 0, 20, 1, 64};
    EXPECT_EQ(order_of({{1, 0.95, 0.3, 0.3, 40}, wall, {18, -0.25, 0.3, 0.3, 40}}), (Order{2, 1, 0}));
    const Solid sunk{1, 0.1, 0.3, 0.3, 10, 50};
    EXPECT_EQ(order_of({sunk, wall}), (Order{1, 0}));
}

TEST(DepthSorter, NeverCutsARingBetweenABoxAndItsSupport) {
    Random random(7);
    for (int i = 0; i < 500; ++i) {
        Scene scene = box_scenes::jumble(30, random);
        for (std::size_t j = 0; j < 30; ++j) {
            scene.push_back(scene[j]);
            scene.back().base += scene[j].height;
        }
        for (const auto& [support, box] : misordered(scene, order_of(scene), must_precede))
            ASSERT_FALSE(rests_on(scene[box], scene[support]) && lies_behind(scene[support], scene[box]))
                << i;
    }
}

TEST(DepthSorter, JudgesOverlapAtItsOwnTileSize) {
    Random random(8);
    DepthSorter sorter(TileSize::create(256, 128).value());
    for (int i = 0; i < 100; ++i) {
        Scene scene = box_scenes::jumble(40, random);
        const Order expected = order_of(scene);
        for (Solid& solid : scene)
            solid = {solid.gx, solid.gy, solid.w, solid.d, 4 * solid.height, 4 * solid.base};
        EXPECT_EQ(order_of(scene, sorter), expected);
    }
}

TEST(DepthSorter, GivesEveryObjectOnceAtTheEndsOfTheNumbers) {
    Random random(9);
    const std::array sizes{5e-324, 1e-300, 1.0, 1e18, 8e307};
    const auto size = [&] { return sizes[random.below(5)]; };
    const auto place = [&] { return std::array{-1, 0, 1}[random.below(3)] * size(); };
    for (int i = 0; i < 20; ++i) {
        Scene scene;
        while (scene.size() < 200)
            scene.push_back({place(), place(), size(), size(), std::abs(place()), place()});
        EXPECT_EQ(order_of(scene).size(), 200U);
    }
}

TEST(DepthSorter, CullsByHeightAndBaseAndKeepsWhatItCulled) {
    DepthSorter sorter;
    EXPECT_EQ(sorter.add(30, 30, 1, 1, 700), 0);
    EXPECT_EQ(sorter.add(28, 28, 1, 1, 10), 1);
    EXPECT_EQ(sorter.add(20, 20, 1, 1, 10, 600), 2);
    EXPECT_EQ(sorter.add(5, 5, 1, 1, 10, 600), 3);
    EXPECT_EQ(sorter.add_point(0, 0, 10), 4);
    EXPECT_EQ(sorter.add_point(40, -40, 10), 5);
    EXPECT_EQ(sorter.count(), 6U);
    EXPECT_TRUE(std::ranges::equal(sorter.sort(camera_with()), Order{4, 2, 0}));
    EXPECT_EQ(sorter.count(), 3U);
    EXPECT_EQ(sorter.index_at(2).value(), 0U);
    EXPECT_EQ(sorter.pick_sorted([](std::uint32_t index) { return index > 0; }).value(), 2U);
    EXPECT_EQ(sorter.pick_sorted([](std::uint32_t index) { return index == 1; }).value(), std::nullopt);
    EXPECT_EQ(sorter.sort().size(), 6U);
}

TEST(DepthSorter, TellsAStaleOrderFromAPlaceOutOfRange) {
    DepthSorter sorter;
    const auto expect_stale = [&] {
        EXPECT_EQ(sorter.sorted().error().code(), ErrorCode::stale);
        EXPECT_EQ(sorter.index_at(0).error().code(), ErrorCode::stale);
        EXPECT_EQ(sorter.pick_sorted([](auto) { return true; }).error().code(), ErrorCode::stale);
    };
    expect_stale();
    EXPECT_TRUE(sorter.sort().empty());
    sorter.add_point(0, 0, 1);
    expect_stale();
    sorter.sort();
    EXPECT_EQ(sorter.sorted()->size(), 1U);
    EXPECT_EQ(sorter.index_at(1).error().code(), ErrorCode::bad_argument);
    sorter.clear();
    expect_stale();
    EXPECT_EQ(sorter.count(), 0U);
}

TEST(DepthSorter, RefusesBadBoxesAndKeepsItsOrder) {
    DepthSorter sorter;
    EXPECT_TRUE(sorter.add(0, 0, 1, 1, 0));
    sorter.sort();
    for (const double bad : {0.0, -1.0, nan, inf}) {
        EXPECT_TRUE(refused(sorter.add(0, 0, bad, 1, 1), "w is"));
        EXPECT_TRUE(refused(sorter.add(0, 0, 1, bad, 1), "d is"));
        EXPECT_TRUE(refused(sorter.add_point(0, 0, 1, bad), "radius"));
    }
    for (const double bad : {-inf, nan, inf}) {
        EXPECT_TRUE(refused(sorter.add(bad, 0, 1, 1, 1), "position"));
        EXPECT_TRUE(refused(sorter.add_point(0, bad, 1), "position"));
        EXPECT_TRUE(refused(sorter.add(0, 0, 1, 1, bad), "height_px"));
        EXPECT_TRUE(refused(sorter.add(0, 0, 1, 1, 1, bad), "base_px"));
    }
    EXPECT_TRUE(refused(sorter.add(0, 0, 1, 1, -1), "height_px"));
    EXPECT_TRUE(refused(sorter.add(1e308, 0, 1e308, 1, 1), "near corner"));
    EXPECT_TRUE(refused(sorter.reserve(DepthSorter::max_objects + 1), "at most"));
    EXPECT_EQ(sorter.sorted()->size(), 1U);
}

TEST(DepthSorter, ARefusedBoxShiftsNoLaterIndex) {
    DepthSorter sorter;
    sorter.add(4, 4, 1, 1, 9);
    sorter.add(nan, 0, 1, 1, 9);
    sorter.add_point(2, 2, 9, 0);
    EXPECT_EQ(sorter.add(3, 3, 1, 1, 90), 3);
    EXPECT_TRUE(std::ranges::equal(sorter.sort(), std::array{3U, 0U}));
    EXPECT_TRUE(std::ranges::equal(sorter.sort(Camera::create(800, 600).value()), std::array{3U, 0U}));
}

TEST(DepthSorter, AllocatesNothingOnceGrownOrReserved) {
    using namespace box_scenes;
    Random random(10);
    for (const bool reserved : {false, true}) {
        CountingResource memory;
        DepthSorter sorter(&memory);
        if (reserved) {
            sorter.reserve(1000).value();
        } else {
            load(sorter, town(1000, random));
            sorter.sort(camera_with());
        }
        const std::size_t before = memory.allocations();
        EXPECT_GT(before, 0U);
        for (const Maker make : {tiles, stacks, floored, crowd, jumble}) order_of(make(1000, random), sorter);
        order_of(Scene(1000, {0, 0, 1, 1, 1}), sorter);
        EXPECT_EQ(memory.allocations(), before);
    }
}

TEST(RadixSort, IsAStableSortAtAnySpread) {
    Random random(11);
    detail::RadixSort radix(std::pmr::get_default_resource());
    radix.reserve(5000);
    for (const std::uint32_t octaves : {1, 30, 1000}) {
        std::vector<double> values(5000);
        for (double& value : values) value = random.below(2000) - 1000.0;
        for (double& value : values) value = std::ldexp(value, static_cast<int>(random.below(octaves)));
        Order order(values.size());
        Order expected(values.size());
        std::iota(expected.begin(), expected.end(), 0U);
        std::ranges::sort(expected, {}, [&](std::uint32_t index) { return std::pair(values[index], index); });
        radix.sort(values, order);
        EXPECT_EQ(order, expected);
    }
}

}  // namespace
}  // namespace wend::iso
