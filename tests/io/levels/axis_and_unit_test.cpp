#include <wend/io/mesh_import.hpp>

#include <sstream>

#include "io/level_files.hpp"
#include "scenes/level.hpp"

namespace wend::testing {
namespace {

using AxisAndUnit = LevelFiles;

std::string obj_in_units(const scenes::Level& level, bool z_up, double units = 1) {
    std::ostringstream text;
    for (std::size_t corner = 0; corner < level.indices.size(); ++corner) {
        const Vec3 at = level.corner(corner / 3, corner % 3) * units;
        text << "v " << at.x << ' ' << (z_up ? -at.z : at.y) << ' ' << (z_up ? at.y : at.z) << '\n';
        if (corner % 3 == 2) text << "f -3 -2 -1\n";
    }
    return text.str();
}

scenes::Level court_floor() {
    scenes::Level level;
    level.add_floor({0, 0}, {10, 8}, 0);
    return level;
}

scenes::Level walled(scenes::Level level) {
    for (const double x : {0.0, 9.8}) level.add_box({x, 0, 0}, {x + 0.2, 3, 8});
    for (const double z : {0.0, 7.8}) level.add_box({0, 0, z}, {10, 3, z + 0.2});
    return level;
}

TEST_F(AxisAndUnit, AreAskedForByTheirOptions) {
    const scenes::Level court = walled(court_floor());
    EXPECT_EQ(ground_of("a.obj", obj_in_units(court, false)).triangle_count(), 50U);
    expect_refused("a.obj", obj_in_units(court, true), {".up = UpAxis::z", ".up = UpAxis::y"});
    expect_refused("a.obj", obj_in_units(court, false, 100), {"centimetres", ".scale = 0.01", ".scale = 1"});
    expect_refused("a.obj", obj_in_units(court, false, 39.37), {"inches", ".scale = 0.0254"});
    const std::string drawing = obj_in_units(court, true, 1000);
    expect_refused("a.obj", drawing, {"z-up and in millimetres", ".up = UpAxis::z and .scale = 0.001"});
    options = {.scale = 0.001};
    expect_refused("a.obj", drawing, {"floors face +z"});
    options = {.up = io::UpAxis::z};
    expect_refused("a.obj", drawing, {"to be in millimetres"});
    options.scale = 0.001;
    expect_near(ground_of("a.obj", drawing).bounds().max, {10, 3, 8});
}

TEST_F(AxisAndUnit, GivenAsTheirDefaultsReadTheFileAsItIs) {
    const std::string drawing = obj_in_units(walled(court_floor()), true, 100);
    for (const io::GroundOptions& given :
         {io::GroundOptions{.scale = 1}, io::GroundOptions{.up = io::UpAxis::y}}) {
        options = given;
        expect_near(ground_of("a.obj", drawing).bounds().max, {1000, 0, 300});
    }
    options = {};
    for (const std::string key : {R"("up": "y")", R"("scale": 1)"})
        EXPECT_EQ(ground_of("a.json", R"({"geometry": [{"file": "a.obj", )" + key + "}]}").triangle_count(),
                  50U);
}

TEST_F(AxisAndUnit, AreAskedOfASceneByItsKeys) {
    const std::string one = R"({"geometry": [{"file": "court.obj"}]})";
    put("court.obj", obj_in_units(walled(court_floor()), true));
    expect_refused("a.json", one, {"geometry[0]", "court.obj", R"("up": "z" in its entry)"});
    put("court.obj", obj_in_units(walled(court_floor()), false, 100));
    expect_refused("a.json", one, {"geometry[0]", R"("scale": 0.01 in its entry)"});

    // Neither file is plain by itself.
    const std::string two = R"({"geometry": [{"file": "floor.obj"}, {"file": "walls.obj"}]})";
    put("floor.obj", obj_in_units(court_floor(), false, 100));
    put("walls.obj", obj_in_units(walled({}), false, 100));
    expect_refused("a.json", two, {R"("scale": 0.01 in each entry)"});
    put("floor.obj", obj_in_units(court_floor(), true));
    put("walls.obj", obj_in_units(walled({}), true));
    expect_refused("a.json", two, {R"("up": "z" in each entry)", ".up = UpAxis::z"});
    options.up = io::UpAxis::z;
    expect_near(ground_of("a.json", two).bounds().max, {10, 3, 8});
}

TEST_F(AxisAndUnit, AreNotAskedOfAWallOrAPropInAScene) {
    scenes::Level wall;
    wall.add_quad({0, 0, 0}, {10, 0, 0}, {10, 12, 0}, {0, 12, 0});
    scenes::Level cupboard;
    cupboard.add_box({0, 0, 0}, {6, 6, 0.05});
    for (const double at : {0.0, 5.95}) {
        cupboard.add_box({at, 0, 0}, {at + 0.05, 6, 0.5});
        cupboard.add_box({0, at, 0}, {6, at + 0.05, 0.5});
    }
    put("floor.obj", obj_in_units(court_floor(), false));
    for (const scenes::Level& part : {wall, cupboard}) {
        expect_refused("part.obj", obj_in_units(part, false), {"z-up"});
        EXPECT_EQ(ground_of("a.json", R"({"geometry": [{"file": "part.obj"}, {"file": "floor.obj"}]})")
                      .triangle_count(),
                  part.triangle_count() + 2);
    }
}

TEST_F(AxisAndUnit, AreAskedOfAMeshOfPolygons) {
    const Result<NavMesh> mesh = io::load_polygon_mesh(put("a.obj", obj_in_units(court_floor(), true)));
    ASSERT_FALSE(mesh.ok());
    EXPECT_NE(mesh.error().message().find(".up = UpAxis::z"), std::string::npos);
}

}  // namespace
}  // namespace wend::testing
