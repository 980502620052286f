// Files that Detour itself has made, read back without it.
#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <wend/io/mesh_import.hpp>

#include <cstring>

#include "bench/peer/ground_points.hpp"
#include "bench/peer/levels.hpp"
#include "bench/peer/navigator.hpp"
#include "bench/peer/recast_mesh.hpp"
#include "mesh/modelled.hpp"
#include "peer/detour_sets.hpp"
#include "scenes/demo.hpp"
#include "scenes/forest.hpp"
#include "support/public_data.hpp"
#include "support/refusal.hpp"

namespace wend::testing {
namespace {

double plan_length_of(const std::vector<Vec3>& corners) {
    double sum = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) sum += plan_distance(corners[i - 1], corners[i]);
    return sum;
}

/// Metres in plan of the sides that Detour has not linked, and square metres of its polygons.
std::pair<double, double> walls_and_area(const dtMeshTile& tile) {
    double walls = 0;
    double area = 0;
    for (const dtPoly& polygon : std::span(tile.polys, tile.header->polyCount)) {
        const auto corner = [&](int i) {
            const float* at = tile.verts + std::size_t{3} * polygon.verts[i % polygon.vertCount];
            return Vec3{at[0], at[1], at[2]};
        };
        for (int i = 0; i < polygon.vertCount; ++i) {
            walls += plan_distance(corner(i), corner(i + 1));
            area += detail::cross(corner(i) - corner(0), corner(i + 1) - corner(0)).y / 2;
        }
        for (unsigned i = polygon.firstLink; i != DT_NULL_LINK; i = tile.links[i].next) {
            const dtLink& link = tile.links[i];
            const double part = link.side == 0xff ? 1 : (link.bmax - link.bmin) / 255.0;
            walls -= part * plan_distance(corner(link.edge), corner(link.edge + 1));
        }
    }
    return {walls, area};
}

void expect_same_outline(const dtNavMesh& detour, const NavMesh& mesh) {
    double walls = 0;
    double area = 0;
    for (int i = 0; i < detour.getMaxTiles(); ++i) {
        if (detour.getTile(i)->header == nullptr) continue;
        const auto [more_walls, more_area] = walls_and_area(*detour.getTile(i));
        walls += more_walls;
        area += more_area;
    }
    EXPECT_NEAR(mesh.walkable_area(), area, area * 1e-4);
    EXPECT_NEAR(check_polygons(mesh), walls, walls * 0.003);  // Detour keeps a seam's ends in 255ths.
}

void expect_same_answers(const scenes::Level& level, const peer::RecastMesh& recast, const NavMesh& mesh) {
    const auto theirs = peer::navigate(recast);
    const auto ours = peer::navigate(mesh);
    const MeshQuery query(mesh);
    const peer::GroundPoints points(level);
    Random random(1);
    std::vector<Vec3> spots;
    while (spots.size() < 300) {
        const Vec3 point = points.draw(random);
        const std::optional<peer::Spot> spot = theirs->nearest(point);
        if (spot && plan_distance(spot->position, point) < 1e-3) spots.push_back(spot->position);
    }
    double our_sum = 0;
    double their_sum = 0;
    for (std::size_t i = 1; i < spots.size(); ++i) {
        EXPECT_NEAR(query.nearest(spots[i]).value().position.y, spots[i].y, 0.005);
        const peer::Arrival arrival = theirs->find_path(spots[i - 1], spots[i]);
        ASSERT_EQ(ours->find_path(spots[i - 1], spots[i]), arrival);
        if (arrival != peer::Arrival::complete) continue;
        EXPECT_LE(plan_length_of(ours->corners()), plan_length_of(theirs->corners()) * 1.03 + 0.01);
        our_sum += plan_length_of(ours->corners());
        their_sum += plan_length_of(theirs->corners());
    }
    EXPECT_LE(our_sum, their_sum * 1.0001);
    EXPECT_GT(our_sum, their_sum * 0.9);
}

void expect_imported(const scenes::Level& level, double tile_size) {
    SCOPED_TRACE(tile_size);
    const peer::RecastMesh recast(level, {.tile_size = tile_size});
    const NavMesh mesh = io::import_detour(saved_set<std::uint32_t>(recast.detour())).value();
    EXPECT_EQ(mesh.settings().walker, Walker::person());
    expect_same_outline(recast.detour(), mesh);
    expect_same_answers(level, recast, mesh);
    EXPECT_EQ(io::import_detour(saved_set<std::uint64_t>(recast.detour())).value().hash(), mesh.hash());
    EXPECT_EQ(NavMesh::load(mesh.save().value()).value().hash(), mesh.hash());
}

TEST(DetourImport, AgreesWithDetourOnGeneratedLevels) {
    for (const double tile_size : {6, 128}) expect_imported(scenes::demo().level, tile_size);
    scenes::Level forest = scenes::forest(96);
    for (float& coordinate : forest.positions) coordinate += 3000.3F;
    expect_imported(forest, 12);
}

TEST(DetourImport, AgreesWithDetourOnPublicLevels) {
    SKIP_WITHOUT_PUBLIC_DATA();
    for (const peer::PublicLevel& level : peer::public_levels) {
        SCOPED_TRACE(level.file);
        expect_imported(level.read(public_data()), 16);
    }
}

/// A tile with no detail: squares of areas 0 and 2 side by side, and one of area 63 that a jump leads to.
SetBytes three_squares() {
    constexpr unsigned short no = 0xffff;
    const auto vertices = std::to_array<unsigned short>(
        {0, 0, 0, 0, 0, 4, 4, 0, 4, 4, 0, 0, 8, 2, 4, 8, 2, 0, 12, 0, 0, 12, 0, 4, 16, 0, 4, 16, 0, 0});
    const auto polygons = std::to_array<unsigned short>(
        {0, 1, 2, 3, no, no, 1, no, 3, 2, 4, 5, 0, no, no, no, 6, 7, 8, 9, no, no, no, no});
    const std::array<unsigned short, 4> flags{1, 6, 1, 8};
    const std::array<unsigned char, 5> areas{0, 2, 63, 5, 0};
    const std::array<float, 7> jump{7, 1.5, 2, 13, 0, 2, 0.5};
    const unsigned id = 1000;
    dtNavMeshCreateParams parts{.verts = vertices.data(),
                                .vertCount = 10,
                                .polys = polygons.data(),
                                .polyFlags = flags.data(),
                                .polyAreas = areas.data(),
                                .polyCount = 3,
                                .nvp = 4,
                                .offMeshConVerts = jump.data(),
                                .offMeshConRad = &jump[6],
                                .offMeshConFlags = &flags[3],
                                .offMeshConAreas = &areas[3],
                                .offMeshConDir = &areas[4],
                                .offMeshConUserID = &id,
                                .offMeshConCount = 1,
                                .bmax = {16, 2, 4},
                                .walkableHeight = 2,
                                .walkableRadius = 0.6F,
                                .walkableClimb = 0.9F,
                                .cs = 1,
                                .ch = 1,
                                .buildBvTree = true};
    unsigned char* data = nullptr;
    int size = 0;
    dtNavMesh solo;
    EXPECT_TRUE(dtCreateNavMeshData(&parts, &data, &size));
    EXPECT_TRUE(dtStatusSucceed(solo.init(data, size, DT_TILE_FREE_DATA)));
    return saved_set<std::uint32_t>(solo);
}

TEST(DetourImport, KeepsAreasFlagsAndConnections) {
    const SetBytes file = three_squares();
    const NavMesh mesh = NavMesh::load(io::import_detour(file).value().save().value()).value();
    EXPECT_EQ(mesh.settings().walker, (Walker{0.6, 2, 0.9}));
    MeshQuery query(mesh);
    const MeshPoint ramp = query.nearest({6, 0, 2}).value();
    EXPECT_EQ(ramp.position.y, 1);
    EXPECT_EQ(ramp.area, 3);
    EXPECT_EQ(mesh.polygon_flags(ramp.polygon).value(), 6);
    EXPECT_EQ(mesh.walkable_area(1), 32);
    Route route;
    EXPECT_EQ(query.find_path({15, 0, 2}, {1, 0, 2}, route), PathStatus::partial);
    ASSERT_EQ(query.find_path({1, 0, 2}, {15, 0, 2}, route), PathStatus::complete);
    const auto jump = std::ranges::find(route.points(), 1000U, &RoutePoint::link);
    ASSERT_NE(jump, route.points().end());
    EXPECT_EQ(jump->area, 6);

    EXPECT_EQ(io::import_detour(std::span(file).subspan(48)).value().hash(), mesh.hash());
    std::array<std::uint8_t, 64> areas{};
    areas[63] = 9;
    EXPECT_EQ(io::import_detour(file, {.areas = areas}).value().walkable_area(), 16);
    EXPECT_TRUE(refused_with(io::import_detour(file, {.areas = std::span(areas).first(3)}),
                             ErrorCode::bad_argument, "64 areas"));
}

TEST(DetourImport, NamesWhatIsWrongWithAFile) {
    const SetBytes file = three_squares();
    for (std::size_t size = 4; size < file.size(); ++size)
        ASSERT_TRUE(
            refused_with(io::import_detour(std::span(file).first(size)), ErrorCode::bad_data, "cut short"));
    const auto with = [&](std::size_t at, std::string_view bytes) {
        SetBytes changed = file;
        changed.resize(std::max(file.size(), at + bytes.size()));
        std::memcpy(&changed[at], bytes.data(), bytes.size());
        return io::import_detour(changed);
    };
    EXPECT_TRUE(refused_with(with(0, "MSET"), ErrorCode::unsupported, "big-endian"));
    EXPECT_TRUE(refused_with(with(0, "TEST"), ErrorCode::unsupported, "tile cache"));
    EXPECT_TRUE(refused_with(with(4, "\x02"), ErrorCode::unsupported, "version 2"));
    EXPECT_TRUE(refused_with(with(8, "\xff\xff\xff\x7f"), ErrorCode::bad_data, "before tile 1"));
    EXPECT_TRUE(refused_with(with(48, "x"), ErrorCode::bad_data, "signature"));
    EXPECT_TRUE(refused_with(with(52, "\x08"), ErrorCode::unsupported, "version 8"));
    EXPECT_TRUE(refused_with(with(72, "\xff\xff\xff\xff"), ErrorCode::bad_data, "do not add up"));
    EXPECT_TRUE(refused_with(with(148, "\xff\xff\xff\xff"), ErrorCode::bad_data, "not a finite position"));
    EXPECT_TRUE(refused_with(with(file.size(), "x"), ErrorCode::bad_data, "1 bytes follow"));
}

TEST(DetourImport, GivesASoundMeshOrARefusalWhateverIsDamaged) {
    const peer::RecastMesh recast(scenes::forest(24), {.tile_size = 12});
    Random random(1);
    int refusals = 0;
    for (const SetBytes& file : {three_squares(), saved_set<std::uint32_t>(recast.detour())}) {
        for (int i = 0; i < 1000; ++i) {
            SetBytes damaged = file;
            for (int bytes = 0; bytes <= i % 3; ++bytes)
                damaged[random.below(detail::count_of(file))] = static_cast<std::byte>(random.next());
            const Result<NavMesh> mesh = io::import_detour(damaged);
            refusals += mesh ? 0 : 1;
            ASSERT_TRUE(!mesh || NavMesh::load(mesh->save().value()).ok());
        }
    }
    EXPECT_GT(refusals, 200);
}

}  // namespace
}  // namespace wend::testing
