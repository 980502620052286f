// Checkerboards with random flags, links and filters: Wend must allow just what Detour does.
#include <gtest/gtest.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <wend/crowd.hpp>
#include <wend/io/mesh_import.hpp>
#include <wend/mesh.hpp>

#include <map>

#include "base/containers.hpp"
#include "peer/detour_sets.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

constexpr int square_metres = 4;
constexpr int tile_squares = 3;
constexpr int board_tiles = 3;
constexpr int board_squares = tile_squares * board_tiles;
constexpr float tile_metres = square_metres * tile_squares;
constexpr float board_cell = 0.25F;

struct Jump {
    Vec3 from;
    Vec3 to;
    float radius = 0.5;
    unsigned short flags = 1;
    bool two_way = true;
};

/// Level squares in tiles. A square with no value is a hole.
struct Board {
    std::array<std::array<std::optional<unsigned short>, board_squares>, board_squares> flags{};
    std::vector<Jump> jumps;
    bool has_trees = false;
    int layers = 1;  ///< A tile's rows of squares are dealt out among these.
};

Vec3 square_middle(int x, int z) { return {(x + 0.5) * square_metres, 0, (z + 0.5) * square_metres}; }

std::array<float, 3> as_floats(Vec3 at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

/// What `dtNavMeshCreateParams` points to.
struct TileArrays {
    TileArrays(const Board& board, int tile_x, int tile_z, int layer) {
        constexpr int cells = static_cast<int>(square_metres / board_cell);
        for (int x = 0; x <= tile_squares; ++x) {
            for (int z = 0; z <= tile_squares; ++z) append(vertices, {x * cells, 0, z * cells});
        }
        std::vector<std::array<int, 2>> squares;
        for (int i = 0; i < tile_squares * tile_squares; ++i) {
            const auto square = board.flags.at(tile_x * tile_squares + i / tile_squares)
                                    .at(tile_z * tile_squares + i % tile_squares);
            if (!square || i % tile_squares % board.layers != layer) continue;
            squares.push_back({i / tile_squares, i % tile_squares});
            flags.push_back(*square);
        }
        const auto beyond = [&](int x, int z, int side) {
            if (std::min(x, z) < 0 || std::max(x, z) >= tile_squares || z % board.layers != layer)
                return 0x8000 + side;
            const auto found = std::ranges::find(squares, std::array{x, z});
            return found == squares.end() ? 0xffff : static_cast<int>(found - squares.begin());
        };
        for (const auto [x, z] : squares) {
            const int low = x * (tile_squares + 1) + z;
            append(polygons,
                   {low, low + 1, low + tile_squares + 2, low + tile_squares + 1, beyond(x - 1, z, 0),
                    beyond(x, z + 1, 1), beyond(x + 1, z, 2), beyond(x, z - 1, 3)});
        }
        for (const Jump& jump : board.jumps) {
            for (const Vec3 end : {jump.from, jump.to})
                std::ranges::copy(as_floats(end), std::back_inserter(ends));
            radii.push_back(jump.radius);
            jump_flags.push_back(jump.flags);
            directions.push_back(jump.two_way ? DT_OFFMESH_CON_BIDIR : 0);
            ids.push_back(detail::count_of(radii));
        }
        areas.resize(flags.size() + radii.size());
    }

    static void append(std::vector<unsigned short>& out, std::initializer_list<int> values) {
        for (const int value : values) out.push_back(static_cast<unsigned short>(value));
    }

    std::vector<unsigned short> vertices;
    std::vector<unsigned short> polygons;
    std::vector<unsigned short> flags;
    std::vector<unsigned char> areas;
    std::vector<float> ends;
    std::vector<float> radii;
    std::vector<unsigned short> jump_flags;
    std::vector<unsigned char> directions;
    std::vector<unsigned> ids;
};

class DetourBoard {
public:
    explicit DetourBoard(const Board& board) {
        const dtNavMeshParams params{{0, 0, 0}, tile_metres, tile_metres, 32, 256};
        EXPECT_TRUE(dtStatusSucceed(mesh_.init(&params)));
        for (int i = 0; i < board_tiles * board_tiles; ++i) {
            for (int layer = 0; layer < board.layers; ++layer)
                add_tile(board, i / board_tiles, i % board_tiles, layer);
        }
        query_.init(&mesh_, 1024);
    }

    /// By way of a `.wend` file.
    [[nodiscard]] NavMesh imported() const {
        return NavMesh::load(io::import_detour(saved_set<std::uint32_t>(mesh_)).value().save().value())
            .value();
    }

    [[nodiscard]] PathStatus status(Vec3 from, Vec3 to, const dtQueryFilter& filter = {}) const {
        const dtPolyRef start = polygon_at(from, filter);
        const dtPolyRef goal = polygon_at(to, filter);
        if (start == 0 || goal == 0) return PathStatus::off_map;
        std::array<dtPolyRef, 256> path{};
        int count = 0;
        query_.findPath(start, goal, as_floats(from).data(), as_floats(to).data(), &filter, path.data(),
                        &count, path.size());
        return path.at(count - 1) == goal ? PathStatus::complete : PathStatus::partial;
    }

private:
    [[nodiscard]] dtPolyRef polygon_at(Vec3 at, const dtQueryFilter& filter) const {
        dtPolyRef found = 0;
        query_.findNearestPoly(as_floats(at).data(), as_floats({0.5, 1, 0.5}).data(), &filter, &found,
                               nullptr);
        return found;
    }

    void add_tile(const Board& board, int x, int z, int layer) {
        const TileArrays arrays(board, x, z, layer);
        if (arrays.flags.empty()) return;
        const auto corner = [](int tile) { return static_cast<float>(tile) * tile_metres; };
        dtNavMeshCreateParams parts{.verts = arrays.vertices.data(),
                                    .vertCount = static_cast<int>(arrays.vertices.size() / 3),
                                    .polys = arrays.polygons.data(),
                                    .polyFlags = arrays.flags.data(),
                                    .polyAreas = arrays.areas.data(),
                                    .polyCount = static_cast<int>(arrays.flags.size()),
                                    .nvp = 4,
                                    .offMeshConVerts = arrays.ends.data(),
                                    .offMeshConRad = arrays.radii.data(),
                                    .offMeshConFlags = arrays.jump_flags.data(),
                                    .offMeshConAreas = arrays.areas.data(),
                                    .offMeshConDir = arrays.directions.data(),
                                    .offMeshConUserID = arrays.ids.data(),
                                    .offMeshConCount = static_cast<int>(arrays.radii.size()),
                                    .tileX = x,
                                    .tileY = z,
                                    .tileLayer = layer,
                                    .bmin = {corner(x), 0, corner(z)},
                                    .bmax = {corner(x + 1), 8, corner(z + 1)},
                                    .walkableHeight = 2,
                                    .walkableRadius = 0.3F,
                                    .walkableClimb = 0.9F,
                                    .cs = board_cell,
                                    .ch = board_cell,
                                    .buildBvTree = board.has_trees};
        unsigned char* data = nullptr;
        int size = 0;
        ASSERT_TRUE(dtCreateNavMeshData(&parts, &data, &size));
        ASSERT_TRUE(dtStatusSucceed(mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
    }

    dtNavMesh mesh_;
    dtNavMeshQuery query_;
};

Vec3 random_middle(Random& random) {
    return square_middle(static_cast<int>(random.below(board_squares)),
                         static_cast<int>(random.below(board_squares)));
}

/// Some links' ends are over holes, too high or too far away. None is within a few centimetres of a limit.
Board random_board(Random& random) {
    Board board{.has_trees = random.below(2) == 0, .layers = 1 + static_cast<int>(random.below(2))};
    for (auto& column : board.flags) {
        for (std::optional<unsigned short>& square : column) {
            if (random.below(4) != 0) square = static_cast<unsigned short>(random.below(8));
        }
    }
    const auto random_end = [&] {
        constexpr std::array heights{0.0, 0.0, 0.0, 0.0, 0.6, 1.2, 1.55, -3.0};
        constexpr std::array sideways{0.0, 1.3, 1.8};
        return random_middle(random) + Vec3{sideways.at(random.below(3)), heights.at(random.below(8)), 0};
    };
    for (int i = 0; i < 40; ++i) {
        constexpr std::array radii{0.1F, 0.5F, 1.6F};
        board.jumps.push_back({random_end(), random_end(), radii.at(random.below(3)),
                               static_cast<unsigned short>(random.below(8)), random.below(2) == 0});
    }
    return board;
}

constexpr Reach within_square{0.5, 1};

TEST(DetourFlags, AllowWhatDetourDoes) {
    std::map<PathStatus, int> seen;
    int by_link = 0;
    for (std::uint64_t seed = 1; seed <= seeds(300); ++seed) {
        Random random(seed);
        const DetourBoard detour(random_board(random));
        NavMesh mesh = detour.imported();
        MeshQuery query(mesh);
        Route route;
        for (int round = 0; round < 4; ++round) {
            dtQueryFilter theirs;
            Filter ours;
            if (round % 2 == 1) ours.set_exclude(static_cast<PolygonFlags>(1U << random.below(4)));
            if (round >= 2) ours.set_include(static_cast<PolygonFlags>(1 + random.below(7)));
            if (round >= 2) theirs.setIncludeFlags(ours.include());
            theirs.setExcludeFlags(ours.exclude());
            if (round > 0) mesh.set_filter(0, ours).value();
            for (int trip = 0; trip < 40; ++trip) {
                const Vec3 from = random_middle(random);
                const Vec3 to = random_middle(random);
                const PathStatus expected = detour.status(from, to, theirs);
                ASSERT_EQ(query.find_path(from, to, route, {.reach = within_square, .exact = trip % 2 == 0}),
                          expected)
                    << "seed " << seed << ", round " << round << ", trip " << trip;
                ASSERT_EQ(query.reachable(from, to, {.reach = within_square}).value_or(false),
                          expected == PathStatus::complete);
                ++seen[expected];
                by_link += std::ranges::any_of(
                               route.points(),
                               [](const RoutePoint& point) { return point.link != RoutePoint::no_link; })
                               ? 1
                               : 0;
            }
        }
    }
    for (const PathStatus status : {PathStatus::complete, PathStatus::partial, PathStatus::off_map})
        EXPECT_GT(seen[status], 1000);
    EXPECT_GT(by_link, 500);
}

/// A row of three squares. The middle one is a door with no flags, and link 1 over it has none either.
class ShutDoor : public ::testing::Test {
protected:
    static NavMesh make() {
        Board board{.jumps = {{.from = west, .to = east, .flags = 0}}};
        board.flags[0][0] = board.flags[2][0] = 1;
        board.flags[1][0] = 0;
        return DetourBoard(board).imported();
    }

    [[nodiscard]] bool crowd_gets_through() {
        Crowd crowd = Crowd::create(mesh, {}).value();
        const AgentId agent = crowd.add(west, {}).value();
        crowd.set_target(agent, east).value();
        for (int step = 0; step < 150; ++step) {
            crowd.step(0.1).value();
            if (crowd.status(agent).value().link == 1) return true;
        }
        return crowd.status(agent).value().position.x > 4.001;
    }
    [[nodiscard]] bool is_open(int filter = 0) {
        Route route;
        return MeshQuery(mesh).find_path(west, east, route, {.filter = filter}) == PathStatus::complete;
    }
    void flag_door(PolygonFlags flags) {
        ASSERT_EQ(mesh.set_flags({{5, -1, 1}, {5, 1, 1}}, 1, flags).value(), 1U);
    }

    static constexpr Vec3 west{2, 0, 2};
    static constexpr Vec3 east{10, 0, 2};
    NavMesh mesh = make();
};

TEST_F(ShutDoor, OpensWhileItHasFlags) {
    EXPECT_FALSE(is_open());
    EXPECT_FALSE(crowd_gets_through());
    EXPECT_NEAR(MeshQuery(mesh).nearest({5, 0, 2}).value().position.x, 4, 1e-3);
    flag_door(4);
    EXPECT_TRUE(is_open());
    EXPECT_TRUE(crowd_gets_through());
    mesh = NavMesh::load(mesh.save().value()).value();
    EXPECT_TRUE(is_open()) << "a file holds the flags that were set";
    flag_door(0);
    EXPECT_FALSE(is_open());
    mesh.set_link_flags(1, 2);
    EXPECT_TRUE(is_open());
    EXPECT_TRUE(crowd_gets_through());
    mesh.set_link_flags(1, std::nullopt);
    EXPECT_FALSE(is_open());
    mesh.add_link({.from = west, .to = east, .id = 2}).value();
    EXPECT_TRUE(is_open()) << "a link of the game's needs no flags";
}

TEST_F(ShutDoor, IsShutToEveryFilterThatDoesNotAllowTheUnflagged) {
    Filter filter;
    filter.set_cost(1, 3).value();
    mesh.set_filter(1, filter).value();
    filter.set_allow_unflagged(true);
    mesh.set_filter(2, filter).value();
    mesh.prepare().value();
    EXPECT_FALSE(is_open(1));
    EXPECT_TRUE(is_open(2));
    EXPECT_FALSE(is_open(15));
}

TEST_F(ShutDoor, PaintNeitherOpensItNorShutsTheFloor) {
    mesh.add_obstacle(Block{.base = {6, -1, 2}, .size = {20, 3, 2}, .area = 5}).value();
    mesh.update();
    EXPECT_EQ(MeshQuery(mesh).area_at(west).value(), 5);
    EXPECT_FALSE(is_open());
    ASSERT_GE(mesh.set_flags({{5, -1, 0.5}, {5, 1, 0.5}}, 1, 4).value(), 1U);
    EXPECT_EQ(MeshQuery(mesh).area_at({6, 0, 2}).value(), 5);
    EXPECT_TRUE(is_open());
}

}  // namespace
}  // namespace wend::testing
