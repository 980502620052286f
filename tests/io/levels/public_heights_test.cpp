// Low ground in real levels, against a separate bake for each height.
#include <wend/io/ground_file.hpp>

#include "support/low_ground.hpp"
#include "support/public_data.hpp"

namespace wend::testing {
namespace {

TEST(PublicLevels, HaveLowGroundWhereATallerBakeHasNone) {
    SKIP_WITHOUT_PUBLIC_DATA();
    for (const char* file :
         {"nav_test.obj", "dungeon.obj", "undulating.obj", "proto-level.glb", "tower-big.glb", "zdm2.glb"}) {
        SCOPED_TRACE(file);
        const Ground ground = io::load_ground(public_data() / "levels" / file).value();
        const NavMesh mesh = baked(ground, {.min_island = 0, .more_heights = {2.5, 4}});
        EXPECT_EQ(mesh.island_count(), baked(ground, {.min_island = 0}).island_count());
        for (const double height : {2.5, 4.0}) {
            const LowGroundErrors errors = low_ground_errors(mesh, ground, height, 0.15);
            EXPECT_LE(errors.missed, 0.25) << height << " m: " << errors;
            EXPECT_LE(errors.needless, 0.25) << height << " m: " << errors;
        }
    }
}

}  // namespace
}  // namespace wend::testing
