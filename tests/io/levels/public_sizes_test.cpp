// Wide bodies in real levels, against a separate bake for each radius.
#include <wend/io/ground_file.hpp>

#include "support/public_data.hpp"
#include "support/seeds.hpp"
#include "support/sizes.hpp"

namespace wend::testing {
namespace {

TEST(PublicLevels, ServeWideBodiesAsTheirOwnBakesDo) {
    SKIP_WITHOUT_PUBLIC_DATA();
    SizeTrial::Tally tally;
    for (const char* file :
         {"nav_test.obj", "dungeon.obj", "undulating.obj", "proto-level.glb", "zdm2.glb"}) {
        SCOPED_TRACE(file);
        const Ground ground = io::load_ground(public_data() / "levels" / file).value();
        const NavMesh mesh = baked(ground);
        Random random(1);
        for (const double radius : {0.5, 0.8, 1.2})
            SizeTrial(ground, radius).run(mesh, random, static_cast<int>(seeds(60)), tally);
    }
    expect_agreement(tally);
}

}  // namespace
}  // namespace wend::testing
