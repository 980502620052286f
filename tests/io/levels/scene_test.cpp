#include "bake/input/ground_data.hpp"
#include "base/access.hpp"
#include "io/level_files.hpp"

namespace wend::testing {
namespace {

class Scene : public LevelFiles {
public:
    Scene() {
        put("floor.obj", "v 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\no lawn\nf 1 2 3\no pond\nf 1 3 4\n");
        put("parts/ramp.obj", "v 0 0 0\nv 100 0 0\nv 0 200 50\no ramp\nf 1 2 3\n");
        put("hill.raw", packed<std::uint16_t>({0, 1, 2, 3, 4, 5}));
    }

    const detail::GroundData& read(std::string_view text) {
        ground_ = ground_of("a.json", text);
        return detail::Access::data(ground_);
    }

    /// A scene of the floor and the given members.
    static std::string floor_with(std::string_view members) {
        return std::string(R"({"geometry": [{"file": "floor.obj"}], )").append(members).append("}");
    }

private:
    Ground ground_;
};

Areas areas_of(const detail::GroundData& ground) {
    Areas areas;
    for (const auto& set : ground.sets) areas.insert(areas.end(), set.areas.begin(), set.areas.end());
    return areas;
}

TEST_F(Scene, GeometryIsWalkableAndVolumesAreSolidUnlessGivenAnArea) {
    const auto& ground = read(R"({
        "geometry": [{"file": "floor.obj"}, {"file": "floor.obj", "area": 0}],
        "cylinders": [{"base": [20, 1, 30], "radius": 2, "height": 6}],
        "footprints": [{"points": [[5, 5], [9, 5], [9, 8]], "y_min": -1, "y_max": 2, "area": 3},
                       {"points": [[5, 5], [9, 5], [9, 8]], "y_min": -1, "y_max": 2}]})");
    EXPECT_EQ(areas_of(ground), (Areas{1, 1, 0, 0}));
    ASSERT_EQ(ground.volumes.size(), 3U);
    EXPECT_EQ((Areas{ground.volumes[0].area, ground.volumes[1].area, ground.volumes[2].area}),
              (Areas{0, 3, 0}));
    EXPECT_EQ(ground.volumes[0].bounds.min, (VecXZ{18, 28}));
    EXPECT_EQ(ground.volumes[0].y_max, 7);
    EXPECT_EQ(ground.volumes[1].bounds.max, (VecXZ{9, 8}));
    EXPECT_EQ(ground.volumes[1].y_min, -1);
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Scene, EachFileHasItsOwnUnitsAxesAndPlace) {
    const auto& ground = read(
        "\xEF\xBB\xBF// Saved on Windows.\r\n"
        R"({"geometry": [{"file": "parts\\ramp.obj", "scale": 0.01, "up": "Z", "offset": [10, 20, 30]},
                         {"file": "hill.raw", "columns": 3, "spacing": 5, "height_scale": 2, "area": 4,
                          "offset": [-1, -2, -3]}]})");
    expect_near(ground.sets.at(0).vertices[2], {10, 20.5, 28});
    EXPECT_EQ(ground.grids.at(0).origin, (Vec3{-1, -2, -3}));
    EXPECT_EQ(ground.grids[0].spacing, (VecXZ{5, 5}));
    EXPECT_EQ(ground.grids[0].heights.back(), 10);
    EXPECT_EQ(ground.grids[0].area, 4);
}

TEST_F(Scene, ScaleAndUpApplyToEverything) {
    options.scale = 0.5;
    options.up = io::UpAxis::z;
    const auto& ground = read(R"({
        "geometry": [{"file": "parts/ramp.obj", "scale": 0.1, "offset": [2, 4, 6]}, {"file": "floor.obj", "up": "y"}],
        "cylinders": [{"base": [20, 30, 2], "radius": 2, "height": 6}],
        "footprints": [{"points": [[2, 4], [10, 4], [10, 8]], "y_min": -2, "y_max": 4}]})");
    expect_near(ground.sets.at(0).vertices[2], {1, 5.5, -12});
    expect_near(ground.sets.at(1).vertices[2], {1.5, 0, 1});
    EXPECT_EQ(ground.volumes.at(0).bounds.min, (VecXZ{9, -16}));
    EXPECT_EQ(ground.volumes[0].y_max, 4);
    EXPECT_EQ(ground.volumes.at(1).bounds.min, (VecXZ{1, -4}));
    EXPECT_EQ(ground.volumes[1].y_max, 2);
}

TEST_F(Scene, TheCallersNamesReachEveryFileAndWin) {
    const std::string_view scene = R"({"geometry": [
        {"file": "floor.obj", "area": 9, "labels": {"pond": 2}}, {"file": "floor.obj", "exclude": ["lawn"]},
        {"file": "parts/ramp.obj"}]})";
    EXPECT_EQ(areas_of(read(scene)), (Areas{9, 2, 1, 1}));
    options.labels = {{"pond", 5}};
    options.exclude = {"ramp"};
    EXPECT_EQ(areas_of(read(scene)), (Areas{9, 5, 5}));
    options.exclude = {"lamp"};
    expect_refused("a.json", scene, {"cannot exclude \"lamp\"", R"("ramp", "lawn", "pond")"});
}

TEST_F(Scene, LinksAreNumberedByTheirPlaceUnlessGivenAnId) {
    options.scale = 2;
    const auto& ground = read(floor_with(R"("links": [
        {"from": [8, 0, 8], "to": [200, 0, 8], "two_way": false, "cost": 5, "id": 9007199254740993},
        {"from": [1, 0, 1], "to": [1, 3, 1], "area": 4, "reach": 0.25, "name": "ladder"}])"));
    ASSERT_EQ(ground.links.size(), 2U);
    EXPECT_EQ(ground.links[0], (Link{{16, 0, 16}, {400, 0, 16}, 9007199254740993, false, 5}));
    EXPECT_EQ(ground.links[1], (Link{.from = {2, 0, 2}, .to = {2, 6, 2}, .id = 1, .area = 4, .reach = 0.5}));
    for (const std::string bad :
         {R"("id": -1)", R"("id": 1.5)", R"("id": "door")", R"("id": 9223372036854775808)", R"("cost": -1)",
          R"("area": 0)", R"("reach": 99)", R"("two_way": 1)"}) {
        expect_refused("a.json",
                       floor_with(R"("links": [{"from": [0, 0, 0], "to": [1, 0, 1], )" + bad + "}]"),
                       {"links[0]"});
    }
}

TEST_F(Scene, LinksMayHaveALargestBody) {
    options.scale = 2;
    const std::string start = R"("links": [{"from": [0, 0, 0], "to": [1, 0, 1], )";
    const Link link = read(floor_with(start + R"("max_radius": 0.25, "max_height": 1}])")).links.at(0);
    EXPECT_EQ(link.max_radius, 0.5);
    EXPECT_EQ(link.max_height, 2);
    expect_refused("a.json", floor_with(start + R"("max_radius": 0}])"), {"links[0]", "max_radius"});
}

TEST_F(Scene, WarnsOfWhatHasNoEffect) {
    read(R"({"geometry": [{"file": "floor.obj", "spacing": 2}]})");
    expect_warning("floor.obj: the heightmap settings are ignored");
}

TEST_F(Scene, ABadEntryIsRefusedByPlace) {
    put("bad.obj", "v 0 0 0\nv 0 zero 0\n");
    const auto expect_entry_refused = [&](std::string_view entry,
                                          std::initializer_list<std::string_view> phrases) {
        expect_refused("a.json",
                       std::string(R"({"geometry": [{"file": "floor.obj"}, )").append(entry).append("]}"),
                       phrases);
    };
    expect_entry_refused(R"({"file": "bad.obj"})", {"geometry[1]: ", "bad.obj: line 2"});
    expect_entry_refused(R"({"file": "gone.obj"})", {"geometry[1]: ", "gone.obj: cannot read"});
    expect_entry_refused(R"({"file": "a.dae"})", {"geometry[1]: ", "a.dae: the extension"});
    expect_entry_refused(R"({"file": "./a.json"})", {"geometry[1]: ", "another scene"});
    expect_entry_refused(R"({"file": "https://assets.invalid/a.obj"})", {"not a local file"});
    expect_entry_refused(R"({"area": 2})", {"geometry[1].file is missing"});
    expect_entry_refused(R"({"file": "floor.obj", "area": 63})", {"geometry[1].area is 63"});
    expect_entry_refused(R"({"file": "floor.obj", "area": 1.5})", {"geometry[1].area", "whole"});
    expect_entry_refused(R"({"file": "floor.obj", "scale": "2"})", {"geometry[1].scale must be a number"});
    expect_entry_refused(R"({"file": "floor.obj", "scale": -1})", {"geometry[1].scale is -1"});
    expect_entry_refused(R"({"file": "floor.obj", "scale": null})", {"geometry[1].scale is null"});
    expect_entry_refused(R"({"file": "floor.obj", "up": "x"})", {"geometry[1].up"});
    expect_entry_refused(R"({"file": "floor.obj", "exclude": "ramp"})",
                         {"floor.obj: cannot exclude \"ramp\""});
    expect_entry_refused(R"({"file": "floor.obj", "label": {}})",
                         {R"(unknown key "label"; it may have "labels")"});
}

TEST_F(Scene, ABadSceneIsRefusedByPlace) {
    expect_refused("a.json", "{\n  \"geometry\": [,]\n}", {"line 2, column 16"});
    expect_refused("a.json", R"({"geometry": 1e999})", {"line 1", "1e999"});
    expect_refused("a.json", "[]", {"the top level must be an object"});
    expect_refused("a.json", "{}", {"geometry must list"});
    expect_refused("a.json", floor_with(R"("geometry": [])"), {"\"geometry\" appears twice"});
    expect_refused("a.json", floor_with(R"("cylinder": [])"), {"it may have \"cylinders\""});
    expect_refused("a.json", floor_with(R"("cylinders": [{"base": [1, 2], "radius": 1, "height": 1}])"),
                   {"cylinders[0].base must be a list of 3 numbers"});
    expect_refused("a.json", floor_with(R"("cylinders": [{"base": [1, 2, 3], "radius": 1}])"),
                   {"cylinders[0].height is missing"});
    expect_refused(
        "a.json",
        floor_with(R"("footprints": [{"points": [[0, 0], [4, 0], [1, 1], [0, 4]], "y_min": 0, "y_max": 1}])"),
        {"footprints[0]: ", "not convex"});
}

}  // namespace
}  // namespace wend::testing
