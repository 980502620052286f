#include "bake/survey/survey.hpp"

#include <gtest/gtest.h>

#include "bake/survey/sites.hpp"
#include "base/access.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

constexpr Transform to_z_up{{{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}}}};

struct Finding {
    bool on_side = false;
    double metres = 1;
};

Finding survey(const scenes::Level& level, const Transform& transform) {
    Triangles triangles = level.triangles();
    triangles.transform = transform;
    Ground ground;
    ground.add_triangles(triangles).value();
    const auto parts = detail::parts_of(detail::Access::data(ground));
    const bool on_side = detail::lies_on_its_side(parts, false, std::pmr::get_default_resource());
    return {on_side, detail::other_unit(parts, on_side).value_or(detail::LengthUnit{}).metres};
}

struct Kind {
    const char* name;
    void (*build)(Site&);
    double told_on_side = 0;  ///< The least share that must be.
    bool has_rooms = false;
};

constexpr auto kinds = std::to_array<Kind>({
    {"house", [](Site& site) { site.house(); }, 0.85, true},
    {"cottage", [](Site& site) { site.cottage(); }, 0.85, true},
    {"doll's house", [](Site& site) { site.dolls_house(); }},
    {"maze", [](Site& site) { site.maze(); }, 0.85, true},
    {"city", [](Site& site) { site.city(); }, 0.7},
    {"hills", [](Site& site) { site.terrain(0); }, 0.85},
    {"cliff", [](Site& site) { site.terrain(12); }},
    {"lone shape", [](Site& site) { site.lone_shape(); }},
    {"tower", [](Site& site) { site.tower(); }},
    {"stairwell", [](Site& site) { site.stairwell(); }},
    {"ledges", [](Site& site) { site.ledges(); }},
    {"screens", [](Site& site) { site.screens(); }},
    {"blocks", [](Site& site) { site.blocks(); }},
    {"halls", [](Site& site) { site.halls(); }},
});

scenes::Level level_of(const Kind& kind, std::uint64_t seed) {
    Site site(seed);
    kind.build(site);
    return std::move(site.level);
}

TEST(Survey, LetsEveryUprightLevelInMetresPass) {
    for (const Kind& kind : kinds) {
        for (std::uint64_t seed = 0; seed < seeds(200); ++seed) {
            const Finding finding = survey(level_of(kind, seed), {});
            EXPECT_FALSE(finding.on_side) << kind.name << " " << seed;
            EXPECT_EQ(finding.metres, 1) << kind.name << " " << seed;
        }
    }
}

TEST(Survey, LetsATallHallThatIsOpenOnOneSidePass) {
    for (const Vec3 size : {Vec3{20, 10, 6}, Vec3{30, 12, 5}, Vec3{12, 8, 12}}) {
        const auto corner = [&](double x, double y, double z) {
            return Vec3{x * size.x, y * size.y, z * size.z};
        };
        scenes::Level hall;
        hall.add_floor({0, 0}, {size.x, size.z}, 0);
        hall.add_quad(corner(0, 1, 0), corner(1, 1, 0), corner(1, 1, 1), corner(0, 1, 1));
        hall.add_quad(corner(0, 0, 0), corner(1, 0, 0), corner(1, 1, 0), corner(0, 1, 0));
        hall.add_quad(corner(0, 0, 0), corner(0, 1, 0), corner(0, 1, 1), corner(0, 0, 1));
        hall.add_quad(corner(1, 0, 0), corner(1, 0, 1), corner(1, 1, 1), corner(1, 1, 0));
        EXPECT_FALSE(survey(hall, {}).on_side) << size.x;
    }
}

TEST(Survey, LetsAnIslandInTheSkyPass) {
    scenes::Level level;
    level.add_floor({0, 0}, {300, 300}, 0);
    level.add_box({50, 200, 50}, {250, 220, 250});
    EXPECT_EQ(survey(level, {}).metres, 1);
}

TEST(Survey, TellsMostLevelsThatAreOnTheirSides) {
    for (const Kind& kind : kinds) {
        if (kind.told_on_side == 0) continue;
        double told = 0;
        for (std::uint64_t seed = 0; seed < seeds(100); ++seed)
            told += survey(level_of(kind, seed), to_z_up).on_side ? 1 : 0;
        EXPECT_GE(told / static_cast<double>(seeds(100)), kind.told_on_side) << kind.name;
    }
}

TEST(Survey, NamesTheUnitOfRooms) {
    for (const Kind& kind : kinds) {
        if (!kind.has_rooms) continue;
        for (const double metres : {0.0254, 0.01, 0.001}) {
            double named = 0;
            for (std::uint64_t seed = 0; seed < seeds(100); ++seed) {
                const Finding finding = survey(level_of(kind, seed), Transform::scaling(1 / metres));
                named += finding.metres == metres ? 1 : 0;
                EXPECT_TRUE(finding.metres == metres || finding.metres == 1) << kind.name << " " << seed;
            }
            // In inches, walls that are under 4 thick or not very slender could be in metres.
            EXPECT_GE(named / static_cast<double>(seeds(100)), metres > 0.01 ? 0.3 : 0.85)
                << kind.name << " " << metres;
        }
    }
}

}  // namespace
}  // namespace wend::testing
