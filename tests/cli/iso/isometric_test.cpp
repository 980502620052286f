// Runs the isometric example as a user would.
#include <fmt/format.h>
#include <pugixml.hpp>

#include "cli/workspace.hpp"
#include "support/public_data.hpp"

namespace wend::testing {
namespace {

class Isometric : public Workspace {
protected:
    std::string draw(std::string_view arguments) {
        const Outcome outcome = run(ISOMETRIC_PROGRAM, arguments);
        EXPECT_EQ(outcome.exit, 0) << outcome.err;
        return outcome.out;
    }

    [[nodiscard]] std::size_t count_in_picture(const char* path) const {
        pugi::xml_document picture;
        EXPECT_TRUE(picture.load_file(file("isometric.svg").c_str()));
        return picture.select_nodes(path).size();
    }
};

TEST_F(Isometric, DrawsAYardWithNoArguments) {
    const std::string said = draw("");
    EXPECT_TRUE(contains(said, "29 of 29 boxes in view, 6 walkers"));
    EXPECT_TRUE(contains(said, ": walker at "));
    EXPECT_TRUE(contains(said, ": tile "));
    EXPECT_EQ(count_in_picture("/svg/polyline"), 6U);
    EXPECT_GT(count_in_picture("/svg/polygon"), 300U);
}

TEST_F(Isometric, ResolvesAClickToTheFrontBoxOrTheGround) {
    // So small a map is centred, which puts the world's origin at (600, 282).
    write("room.map", "type octile\nheight 4\nwidth 4\nmap\n....\n.@..\n..@.\n....\n");
    const std::string said =
        draw("room.map --zoom 1 --click 600,322 --click 600,282 --click 664,362 --click 9,9");
    EXPECT_TRUE(contains(said,
                         "click 600,322: wall at 2,2\nclick 600,282: wall at 1,1\n"
                         "click 664,362: tile 3,1\nclick 9,9: nothing\n"));
}

TEST_F(Isometric, RefusesBadInputWithTheCause) {
    write("solid.map", "type octile\nheight 1\nwidth 1\nmap\n@\n");
    for (const auto& [arguments, cause] : {std::pair{"missing.tmx", "missing.tmx"},
                                           {"solid.map", "no tile to walk on"},
                                           {"--zoom nan", "--zoom"},
                                           {"--seconds -1", "--seconds"},
                                           {"--click 5", "--click"},
                                           {"-o nowhere/out.svg", "nowhere"}}) {
        const Outcome outcome = run(ISOMETRIC_PROGRAM, arguments);
        EXPECT_EQ(outcome.exit, 2) << arguments;
        EXPECT_TRUE(contains(outcome.err, cause));
    }
}

TEST_F(Isometric, DrawsTheFlareLevels) {
    SKIP_WITHOUT_PUBLIC_DATA();
    for (const char* name : {"goblin_warrens", "averguard_complex", "frontier_plains"}) {
        const std::string said = draw(fmt::format("'{}/tiled/flare/{}.tmx'", public_data().string(), name));
        EXPECT_TRUE(contains(said, "6 walkers"));
        EXPECT_TRUE(contains(said, ": walker at "));
        EXPECT_GT(count_in_picture("/svg/polygon"), 1500U);
    }
}

}  // namespace
}  // namespace wend::testing
