// Each scene is built as a solid or as a room, and then spoiled, so the answer is known from how it was made.
#include "bake/placements.hpp"
#include "bake/solids/models.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

/// Every shape stands over the origin, with its back at x = -2.
constexpr double back = -2;

struct Scene {
    Model shape;
    Model rest{lid(oblong({-9, -9}, {9, 9}), 0)};
    std::vector<Vec3> floors{{7.5, 0, 7.5}};
    std::vector<Vec3> no_floors;
    std::string story;
};

::testing::AssertionResult bakes_right(Scene scene, bool double_sided, Random& random) {
    append(scene.shape, scene.rest);
    if (random.below(2) == 0) shuffle(scene.shape, random);
    const scenes::Level level = level_of(scene.shape, anywhere(random, random.between(-20, 20)));
    Triangles triangles = level.triangles();
    triangles.double_sided = double_sided;
    Ground ground;
    ground.add_triangles(triangles).value();
    const NavMesh mesh = baked(ground, {.tile_size = 8});
    const MeshQuery query(mesh);
    for (const bool wanted : {true, false}) {
        for (const Vec3 at : wanted ? scene.floors : scene.no_floors) {
            if (is_walkable(query, level.placement.apply(at)) == wanted) continue;
            return ::testing::AssertionFailure()
                   << scene.story << (wanted ? ": no floor at " : ": a floor at ") << at.x << ", " << at.y
                   << ", " << at.z;
        }
    }
    return ::testing::AssertionSuccess();
}

/// Its second side is the back.
std::vector<VecXZ> any_outline(Random& random) {
    const double x = random.between(2, 4);
    const double z = random.between(2, 4);
    switch (random.below(3)) {
        case 0:
            return {{x, -z}, {back, -z}, {back, z}, {x, z}};
        case 1:
            return {{1.5, -1.5}, {1.5, -z}, {back, -z}, {back, z}, {x, z}, {x, -1.5}};
        default:
            std::vector<VecXZ> round{{0, -z}, {back, -z}, {back, z}, {0, z}};
            for (int i = 1; i < 9; ++i)
                round.push_back({x * maths::sin(i * tau / 18), z * maths::cos(i * tau / 18)});
            return round;
    }
}

bool one_in(std::uint32_t count, const char* fault, Scene& scene, Random& random) {
    if (random.below(count) != 0) return false;
    scene.story += std::string(" ") + fault;
    return true;
}

/// Faults that change nothing that can be seen.
void spoil(Scene& scene, Random& random) {
    Model& shape = scene.shape;
    if (one_in(2, "split", scene, random)) {
        for (int i = 0; i < 5; ++i) split(shape, any_below(shape.size(), random), random);
    }
    if (one_in(3, "copied", scene, random)) {
        for (int i = 0; i < 2; ++i) {
            Facing copy = shape[any_below(shape.size(), random)];
            if (copy.size() == 4 && random.below(2) == 0) std::ranges::rotate(copy, copy.begin() + 1);
            shape.push_back(copy);
        }
    }
    if (one_in(3, "loose", scene, random)) loosen(shape, random.below(2) == 0 ? 1e-5 : 2e-3, random);
}

/// The floor is cut along the outline, so that they share edges.
void weld_floor(Scene& scene, const std::vector<VecXZ>& outline) {
    scene.rest.front() = lid(outline, 0);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const VecXZ from = outline[i];
        const VecXZ to = outline[(i + 1) % outline.size()];
        scene.rest.push_back(lid({from, from * 6, to * 6, to}, 0));
    }
    scene.floors = {{7, 0, 0}};
}

void remove_faces(Model& model, bool back_face, bool bottom) {
    if (bottom) model.pop_back();
    if (!back_face) return;
    std::erase_if(model, [](const Facing& face) {
        return std::ranges::all_of(face, [](Vec3 corner) { return corner.x == back; });
    });
}

Scene any_solid(bool double_sided, Random& random) {
    Scene scene;
    const std::vector<VecXZ> outline = any_outline(random);
    const double low = one_in(3, "sunk", scene, random) ? -random.between(0.1, 1.5) : 0;
    const double high = random.between(2.2, 5);
    scene.shape = prism(outline, low, high);
    if (one_in(3, "flipped", scene, random)) {
        for (int i = 0; i < 2; ++i) {
            Facing& face = scene.shape[any_below(outline.size(), random)];
            face = flipped(face);
        }
    }
    const bool backless = one_in(3, "backless", scene, random);
    remove_faces(scene.shape, backless, one_in(2, "bottomless", scene, random));
    if (low == 0 && one_in(3, "welded", scene, random)) weld_floor(scene, outline);
    if (backless) {
        const double face = back + std::array{0.0, -0.1, 0.4}[random.below(3)];
        append(scene.rest, block({-3, 0, -5}, {face, 6, 5}));
    } else if (one_in(3, "neighbour", scene, random)) {
        const double z = outline[3].z;
        append(scene.rest, block({-5, low, -z}, {back, random.below(2) == 0 ? high : high + 1, z}));
        scene.no_floors.push_back({-3.5, 0, 0});
    }
    if (double_sided && one_in(2, "inside-out", scene, random)) scene.shape = flipped(scene.shape);
    spoil(scene, random);
    scene.floors.push_back({0, high, 0});
    scene.no_floors.push_back({0, 0, 0});
    return scene;
}

TEST(Shells, SolidsHaveNoFloorInsideWhateverTheirFaults) {
    for (std::uint64_t seed = 0; seed < seeds(200); ++seed) {
        Random random(seed);
        const bool double_sided = seed % 2 == 1;
        EXPECT_TRUE(bakes_right(any_solid(double_sided, random), double_sided, random)) << seed;
    }
}

/// The wall at `back`, looking towards -x, with a doorway in it.
Model wall_with_door(double half, double high) {
    return {wall({back, -half}, {back, -0.5}, 0, high), wall({back, 0.5}, {back, half}, 0, high),
            wall({back, -0.5}, {back, 0.5}, 2.1, high)};
}

Model door_frame() {
    Model frame = block({back - 0.1, 2, -0.6}, {back + 0.1, 2.2, 0.6});
    for (const double z : {-0.6, 0.45}) append(frame, block({back - 0.1, 0, z}, {back + 0.1, 2, z + 0.15}));
    return frame;
}

/// Makes a room of a box whose faces are its walls, from the back round, its top and its bottom.
using Builder = void (*)(Scene& scene, double half, double high);

void house(Scene& scene, double half, double high) {
    remove_faces(scene.shape, true, true);
    append(scene.shape, wall_with_door(half, high));
}

void two_storeys(Scene& scene, double half, double high) {
    house(scene, half, high);
    scene.shape[3] = lid(oblong({back, -half}, {2, half}), high);  // The rest is the stairwell.
    const double set_back = half > 3 ? 0.2 : 0;                    // With one, the storeys share no edge.
    append(scene.shape,
           block({back + set_back, high, set_back - half}, {3 + set_back, high + 3, half - set_back}));
    scene.shape.pop_back();
    scene.floors.push_back({0, high, 0});
}

/// Closed, with a way through from back to front.
void arch(Scene& scene, double half, double high) {
    const std::vector<VecXZ> section{{0, -1.2}, {0, -half}, {high + 1, -half}, {high + 1, half},
                                     {0, half}, {0, 1.2},   {high, 1.2},       {high, -1.2}};
    Model model = prism(section, back, 3);
    model.resize(section.size());
    for (const std::array<int, 4> part : {std::array{0, 1, 2, 7}, {7, 2, 3, 6}, {6, 3, 4, 5}}) {
        const std::vector<VecXZ> end{section[part[0]], section[part[1]], section[part[2]], section[part[3]]};
        append(model, {lid(end, 3), flipped(lid(end, back))});
    }
    for (Facing& face : model) {
        for (Vec3& corner : face) std::swap(corner.x, corner.y);
    }
    scene.shape = model;
    scene.floors.push_back({0, high + 1, 0});
}

void furnished_sealed_room(Scene& scene, double half, double /*high*/) {
    scene.shape = flipped(scene.shape);
    append(scene.rest, block({2, 0, -half}, {3, 1, 1 - half}));
}

const std::vector<std::pair<const char*, Builder>> rooms{
    {"house", house},
    {"two storeys", two_storeys},
    {"arch", arch},
    {"house with a shut door",
     [](Scene& scene, double half, double high) {
         house(scene, half, high);
         append(scene.rest, door_frame());
         append(scene.rest, block({back - 0.02, 0, -0.5}, {back + 0.02, 2.1, 0.5}));
     }},
    {"carport", [](Scene& scene, double, double) { remove_faces(scene.shape, true, true); }},
    {"carport with a lorry in its mouth",
     [](Scene& scene, double half, double high) {
         remove_faces(scene.shape, true, true);
         append(scene.rest, block({-5, 0, 1 - half}, {back + 0.5, high, half}));
     }},
    {"shelter that faces a wall across an alley",
     [](Scene& scene, double, double) {
         remove_faces(scene.shape, true, false);
         append(scene.rest, block({-4, 0, -6}, {back - 0.9, 6, 6}));
     }},
    {"porch before a framed door",
     [](Scene& scene, double, double) {
         remove_faces(scene.shape, true, true);
         append(scene.rest, wall_with_door(6, 6));
         append(scene.rest, door_frame());
     }},
    {"lean-to",
     [](Scene& scene, double, double) {
         remove_faces(scene.shape, true, true);
         scene.shape.erase(scene.shape.begin());
         append(scene.rest, block({-3, 0, -6}, {back, 6, 6}));
     }},
    {"tunnel",
     [](Scene& scene, double, double) { scene.shape = {scene.shape[1], scene.shape[3], scene.shape[4]}; }},
    {"courtyard", [](Scene& scene, double, double) { scene.shape.resize(4); }},
    {"roof on posts",
     [](Scene& scene, double half, double high) {
         scene.shape = block({back, high, -half}, {3, high + 0.6, half});
         scene.shape.pop_back();
         for (const double z : {-half, half - 0.2})
             append(scene.rest, block({back, 0, z}, {back + 0.2, high, z + 0.2}));
     }},
    {"furnished sealed room", furnished_sealed_room},
    {"sealed room with thick walls",
     [](Scene& scene, double half, double high) {
         scene.shape = flipped(scene.shape);
         append(scene.rest, block({back - 0.2, -0.2, -half - 0.2}, {3.2, high + 0.2, half + 0.2}));
     }},
};

TEST(Shells, RoomsKeepTheirFloorsWhateverTheirFaults) {
    for (std::uint64_t seed = 0; seed < seeds(280); ++seed) {
        Random random(seed);
        const auto& [name, build] = rooms[seed % rooms.size()];
        const double half = random.between(2, 4);
        const double high = random.between(2.4, 4);
        Scene scene{.shape = block({back, 0, -half}, {3, high, half}), .story = name};
        build(scene, half, high);
        if (one_in(3, "welded", scene, random)) {
            const std::vector<Vec3> floors(scene.floors.begin() + 1, scene.floors.end());
            weld_floor(scene, oblong({back, -half}, {3, half}));
            scene.floors.insert(scene.floors.end(), floors.begin(), floors.end());
        }
        if (one_in(3, "flipped", scene, random)) scene.shape[0] = flipped(scene.shape[0]);
        const bool double_sided = one_in(2, "double-sided", scene, random);
        // Turned outward, the sealed room would be a block with a crate in it.
        if (double_sided && one_in(2, "inside-out", scene, random) && build != furnished_sealed_room)
            scene.shape = flipped(scene.shape);
        spoil(scene, random);
        scene.floors.push_back({0, 0, 0});
        EXPECT_TRUE(bakes_right(scene, double_sided, random)) << seed;
    }
}

TEST(Shells, SealedRoomsThatFaceInwardKeepTheirFloorsEvenIfEmpty) {
    for (std::uint64_t seed = 0; seed < seeds(40); ++seed) {
        Random random(seed);
        Scene scene{.shape = flipped(prism(any_outline(random), 0, 3)), .floors = {{}}};
        Facing& ceiling = scene.shape[scene.shape.size() - 2];
        if (one_in(3, "under a floor", scene, random)) {
            ceiling = flipped(ceiling);
        } else if (one_in(3, "lined", scene, random)) {
            append(scene.shape, flipped(scene.shape));
        }
        spoil(scene, random);
        EXPECT_TRUE(bakes_right(scene, false, random)) << seed;
    }
}

TEST(Shells, ATiltedSolidNeedsNoBottomWhereItIsSunk) {
    Random random(1);
    Scene scene{.shape = block({back, -0.6, -2}, {2, 3, 2}), .no_floors = {{}}};
    scene.shape.pop_back();
    for (Facing& face : scene.shape) {
        for (Vec3& corner : face) corner.y += corner.x / 5;
    }
    EXPECT_TRUE(bakes_right(scene, false, random));
}

TEST(Shells, AFloorThatSharesOneEdgeWithASolidIsNotItsBottom) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        Scene scene{.shape = block({back, 0, -2}, {2, 3, 2}), .floors = {{6, 0, 0}}, .no_floors = {{}}};
        scene.shape.pop_back();
        scene.rest = {lid(oblong({back, -2}, {9, 2}), 0)};
        if (seed % 3 == 2) scene.rest = flipped(scene.rest);
        EXPECT_TRUE(bakes_right(scene, seed % 3 > 0, random)) << seed;
    }
}

TEST(Shells, AFlippedTopIsNoFloorAndHidesNone) {
    Random random(2);
    Scene scene{.shape = block({back, 0, -2}, {2, 3, 2}), .no_floors = {{}, {0, 3, 0}}};
    scene.shape[4] = flipped(scene.shape[4]);
    EXPECT_TRUE(bakes_right(scene, false, random));
}

TEST(DoubleSided, InsideOutBlocksThatOverlapOrFloatAreWalkedOnTopAlone) {
    for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
        Random random(seed);
        Scene scene{.shape = block({-8, -3, -8}, {8, 0, 8}), .rest = {}};
        append(scene.shape, block({-6, -0.5, -2}, {0, 3, 2}));
        append(scene.shape, block({-2, 0, -1.5}, {2, 2.5, 1.5}));
        append(scene.shape, block({-3, 3, 4}, {3, 6, 7}));
        scene.shape = flipped(scene.shape);
        scene.floors = {{6, 0, 0}, {-4, 3, 0}, {1, 2.5, 0}, {0, 6, 5.5}, {0, 0, 5.5}};
        scene.no_floors = {{6, -3, 0}, {-4, 0, 0}, {1, 0, 0}, {0, 3, 5.5}};
        spoil(scene, random);
        EXPECT_TRUE(bakes_right(scene, true, random)) << seed;
    }
}

TEST(DoubleSided, ABlockStaysSolidWithStepsPushedIntoIt) {
    for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
        Random random(seed);
        Scene scene{
            .shape = block({back, 0, -2}, {2, 3, 2}), .floors = {{0, 3, 0}}, .no_floors = {{-1, 0, 0}}};
        if (seed % 2 == 1) scene.shape = flipped(scene.shape);
        for (int step = 0; step < 12; ++step)
            append(scene.rest,
                   block({4.2 - step * 0.28, 0, -0.5}, {4.48 - step * 0.28, 0.2 * (step + 1), 0.5}));
        EXPECT_TRUE(bakes_right(scene, true, random)) << seed;
    }
}

TEST(DoubleSided, AnOutwardShapeWithAThingInItIsABlockOnGroundAndARoomByItself) {
    for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
        Random random(seed);
        const Model shape = block({back, 0, -2}, {2, 3, 2});
        const Model crate = block({1, 0, 1}, {1.6, 1, 1.6});
        Scene buried{.shape = shape, .floors = {{0, 3, 0}}, .no_floors = {{}}};
        append(buried.rest, crate);
        EXPECT_TRUE(bakes_right(buried, true, random)) << seed;
        EXPECT_TRUE(bakes_right({.shape = shape, .rest = crate, .floors = {{}}}, true, random)) << seed;
    }
}

TEST(Shells, ABuildingThatTouchesALargeCrackedFloorIsStillSolid) {
    Random random(3);
    Scene scene{.shape = block({back, 0, -2}, {2, 3, 2}), .rest = {}, .no_floors = {{}}};
    scene.shape.pop_back();
    for (int tile = 0; tile < 64 * 64; ++tile) {
        const VecXZ corner{tile % 64 * 0.25 - 8, std::floor(tile / 64.0) * 0.25 - 8};
        scene.rest.push_back(lid(oblong(corner, corner + VecXZ{0.25, 0.25}), 0));
        if (tile % 5 == 0) split(scene.rest, scene.rest.size() - 1, random);
    }
    scene.rest.push_back(wall({-8, -8}, {-8, 8}, -1, 0));
    scene.floors = {{6, 0, 6}, {0, 3, 0}};
    EXPECT_TRUE(bakes_right(scene, false, random));
}

TEST(DoubleSided, ABlockMayLeaveItsHiddenFaceToAnOpenNeighbour) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Random random(seed);
        Scene scene{
            .shape = block({back, 0, -2}, {2, 3, 2}), .rest = {}, .floors = {{0, 3, 0}}, .no_floors = {{}}};
        scene.rest = {flipped(scene.shape[0]), lid(oblong({-6, -2}, {back, 2}), 3)};
        scene.rest.back() = flipped(scene.rest.back());
        scene.shape.erase(scene.shape.begin());
        EXPECT_TRUE(bakes_right(scene, true, random)) << seed;
    }
}

TEST(DoubleSided, AShapeThatPassesThroughItselfKeepsBothTops) {
    // A figure of eight in plan, so that one lobe is inside out whichever way the whole is turned.
    const std::vector<VecXZ> outline{{-6, -3}, {-6, 3}, {4, -2}, {4, 2}};
    Scene scene{.shape = prism(outline, 0, 3), .floors = {{-4, 3, 0}, {3, 3, 0}}};
    scene.shape.resize(4);
    append(scene.shape, {lid({outline[0], outline[1], {0, 0}}, 3), lid({{0, 0}, outline[2], outline[3]}, 3)});
    Random random(4);
    EXPECT_TRUE(bakes_right(scene, true, random));
}

TEST(DoubleSided, IsGivenForEachTriangle) {
    const scenes::Level level =
        level_of(flipped(Model{lid(oblong({0, 0}, {4, 4}), 0), lid(oblong({4, 0}, {8, 4}), 0)}), {});
    const std::array<std::uint8_t, 4> flags{0, 0, 1, 1};
    Triangles triangles = level.triangles();
    triangles.double_sided = std::span(flags).first(3);
    Ground ground;
    EXPECT_TRUE(
        refused_with(ground.add_triangles(triangles), ErrorCode::bad_argument, "3 flags for 4 triangles"));
    triangles.double_sided = flags;
    ground.add_triangles(triangles).value();
    const NavMesh mesh = baked(ground);
    EXPECT_FALSE(is_walkable(MeshQuery(mesh), {2, 0, 2}));
    EXPECT_TRUE(is_walkable(MeshQuery(mesh), {6, 0, 2}));
}

}  // namespace
}  // namespace wend::testing
