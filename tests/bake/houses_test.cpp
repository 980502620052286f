// Generated houses against the oracle. WEND_HOUSES=7 tries one seed, and WEND_HOUSES=100-199 a range.
#include <cstdlib>
#include <iomanip>

#include "bake/houses/house.hpp"
#include "bake/houses/trial.hpp"
#include "bake/oracle/comparison.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

/// The first and the last.
std::pair<std::uint64_t, std::uint64_t> house_seeds() {
    const char* const range = std::getenv("WEND_HOUSES");
    if (range == nullptr) return {1, seeds(12)};
    char* rest = nullptr;
    const std::uint64_t first = std::strtoull(range, &rest, 10);
    return {first, *rest == '-' ? std::strtoull(rest + 1, nullptr, 10) : first};
}

/// Whether it is, after reporting how it is not.
bool is_walked_alike(std::uint64_t seed) {
    const auto [building, placement, settings] = generate_house(seed);
    const NavMesh mesh = baked(building.placed(placement).ground(), settings);
    const std::vector<Fault> faults = compare(mesh, building, placement);
    if (faults.empty()) return true;
    const Walker& walker = settings.walker;
    ADD_FAILURE() << std::setprecision(3) << "House " << seed << " (radius " << walker.radius << ", height "
                  << walker.height << ", climb " << walker.climb << ", slope " << walker.slope
                  << ", tile size " << mesh.settings().tile_size << ")\n"
                  << describe(faults, building, placement)
                  << keep_obj(building, placement, "house-" + std::to_string(seed));
    return false;
}

TEST(Houses, AreWalkedAsTheOracleWalksThem) {
    const auto [first, last] = house_seeds();
    ASSERT_LE(first, last);
    int wrong = 0;
    for (std::uint64_t seed = first; seed <= last; ++seed) wrong += is_walked_alike(seed) ? 0 : 1;
    EXPECT_EQ(wrong, 0) << "of " << last - first + 1 << " houses";
}

TEST(Houses, HaveTrueHeightsWhereTwoStoreysShareABlock) {
    for (const std::uint64_t seed : {638, 1698, 1756}) EXPECT_TRUE(is_walked_alike(seed));
}

TEST(Houses, LiftNobodyByAStringerOrPastALedge) {
    for (const std::uint64_t seed : {732, 1240}) EXPECT_TRUE(is_walked_alike(seed));
}

TEST(Houses, HaveALedgeWhereASlopingEdgePassesTheClimb) {
    for (const std::uint64_t seed : {221, 765, 922, 1639, 1682, 2088, 2179})
        EXPECT_TRUE(is_walked_alike(seed));
}

TEST(Houses, HaveALedgeUnderALowCeiling) {
    for (const std::uint64_t seed : {1858, 2814}) EXPECT_TRUE(is_walked_alike(seed));
}

TEST(Houses, HaveALedgeBesideASkirtingOrARail) {
    for (const std::uint64_t seed : {700, 926, 2148, 2221, 2943, 2956}) EXPECT_TRUE(is_walked_alike(seed));
}

}  // namespace
}  // namespace wend::testing
