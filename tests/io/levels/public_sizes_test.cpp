// Wide bodies in real levels, against a separate bake for each radius.
#include <wend/io/ground_file.hpp>

#include "support/public_data.hpp"
#include "support/seeds.hpp"
#include "support/sizes.hpp"

namespace wend::testing {
namespace {

TEST(PublicLevels, ServeWideBodiesAsTheirOwnBakesDo) {
    SKIP_WITHOUT_PUBLIC_DATA();
    for (const char* file :
         {"nav_test.obj", "dungeon.obj", "undulating.obj", "proto-level.glb", "tower-big.glb", "zdm2.glb"}) {
        SCOPED_TRACE(file);
        const Ground ground = io::load_ground(public_data() / "levels" / file).value();
        const NavMesh mesh = baked(ground);
        Random random(1);
        for (const double radius : {0.5, 0.8, 1.2}) {
            SizeTrial::Tally tally;
            SizeTrial(ground, radius).run(mesh, random, static_cast<int>(seeds(60)), tally);
            printf("%s %.1f: trips %d joined %d cautious %d bold %d measured %d off %d worst %.3f\n", file,
                   radius, tally.trips, tally.joined, tally.too_cautious, tally.too_bold, tally.measured,
                   tally.off_length, tally.worst_ratio);
        }
    }
}

}  // namespace
}  // namespace wend::testing
