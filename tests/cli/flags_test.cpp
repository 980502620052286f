#include <wend/io/files.hpp>

#include "cli/workspace.hpp"
#include "mesh/polygons/soup.hpp"

namespace wend::testing {
namespace {

class FlagOptions : public Workspace {
protected:
    /// Three squares in a row under Detour's rule. The outer two have flag 1.
    void write_door(PolygonFlags flags) const {
        detail::PolygonSoup soup(std::pmr::get_default_resource());
        soup.needs_flags = true;
        for (const double x : {0, 4, 8}) {
            soup.faces.push_back({.first_corner = detail::count_of(soup.corners),
                                  .corner_count = 4,
                                  .flags = x == 4 ? flags : PolygonFlags{1}});
            for (const Vec3 corner : {Vec3{x, 0, 0}, {x, 0, 4}, {x + 4, 0, 4}, {x + 4, 0, 0}}) {
                soup.corners.push_back({detail::count_of(soup.vertices)});
                soup.vertices.push_back(corner);
            }
        }
        io::save_mesh(mesh_from_soup(soup, {}).value(), file("door.wend")).value();
        write("agent.csv", "1,0,2,11,0,2\n");
    }

    [[nodiscard]] bool gets_through(const std::string& options) const {
        const bool complete = wend("path door.wend --from 1,0,2 --to 11,0,2 " + options).exit == 0;
        EXPECT_TRUE(contains(succeed("crowd door.wend --agents agent.csv " + options),
                             complete ? "1 of 1" : "0 of 1"));
        return complete;
    }
};

TEST_F(FlagOptions, WhatHasNoFlagsIsBannedUnlessAllowed) {
    write_door(0);
    EXPECT_FALSE(gets_through(""));
    EXPECT_FALSE(gets_through("--cost 1=2 --exclude-flags 8"));
    EXPECT_TRUE(gets_through("--allow-unflagged"));
    const std::string report = succeed("info door.wend");
    EXPECT_TRUE(contains(report, "1 polygon and 0 links, banned"));
    succeed("path door.wend " + report.substr(report.find("--from")));
}

TEST_F(FlagOptions, AreDetoursMasks) {
    write_door(0x12);
    EXPECT_TRUE(gets_through(""));
    EXPECT_TRUE(gets_through("--include-flags 0b11 --exclude-flags 12"));
    EXPECT_FALSE(gets_through("--include-flags 1"));
    EXPECT_FALSE(gets_through("--exclude-flags 0x10"));
    for (const std::string mask : {"0", "65536", "-1", "0x", "door"})
        expect_refusal("path door.wend --from 1,2 --to 3,2 --include-flags=" + mask,
                       "a mask from 1 to 65535");
    expect_refusal("path a.map --from 1,2 --to 3,2 --exclude-flags 1", "is for a navmesh");
}

}  // namespace
}  // namespace wend::testing
