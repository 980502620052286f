// Snapshots of a whole game: its ground, its rebaker, its mesh and its crowd.
#include "bake/building_site.hpp"
#include "base/access.hpp"
#include "mesh/world/mesh_data.hpp"
#include "scenes/forest.hpp"
#include "support/seeds.hpp"
#include "support/wend_bytes.hpp"

namespace wend::testing {
namespace {

using Bytes = std::pmr::vector<std::byte>;

template <class Owner>
Bytes snapshot_of(const Owner& owner) {
    Bytes bytes;
    owner.snapshot(bytes).value();
    return bytes;
}

/// What it does in a frame depends on the frame's number and on nothing else that a snapshot leaves out.
struct Game {
    explicit Game(std::uint64_t level)
        : seed(level),
          site(level),
          mesh(baked(site.ground, {.tile_size = 8})),
          rebaker(Rebaker::create(site.ground, mesh, {.delay = 3, .tiles = 5, .background = level % 2 == 0})
                      .value()),
          crowd(Crowd::create(mesh, {.capacity = 30, .plan_budget = level % 3 == 0 ? Budget() : Budget(25)})
                    .value()) {
        while (crowd.size() < 30)
            std::ignore =
                crowd.add(site.somewhere(), {.speed = 4, .filter = static_cast<int>(crowd.size() % 2)});
    }

    void edit(Random& random) {
        const Vec3 at{random.between(0, 40), -1, random.between(0, 40)};
        const Cylinder post{at, random.between(0.2, 2), 4, random.below(3) == 0 ? 3 : 0};
        const std::vector<float> heights(12, static_cast<float>(random.between(-1, 1)));
        const PieceId piece{1 + random.below(20)};
        Filter filter;
        filter.set_exclude(static_cast<PolygonFlags>(random.below(2)));
        filter.set_cost(3, 1 + random.below(3)).value();
        switch (random.below(14)) {
            case 0:
                site.ground.add_piece(post).value();
                break;
            case 1:
                std::ignore =
                    site.ground.move_piece(piece, Instance{{1 + random.below(2)}, scenes::turned(at.x, at)});
                break;
            case 2:
                std::ignore = site.ground.remove_piece(piece);
                break;
            case 3:
                site.ground.set_heights({heights, 3, 4, random.below(39), random.below(38)}).value();
                break;
            case 4:
                site.ground.add_shape(clutter(seed, 0).triangles()).value();
                break;
            case 5:
                mesh.add_obstacle(post).value();
                break;
            case 6:
                std::ignore = mesh.remove_obstacle({piece.serial});
                break;
            case 7:
                mesh.set_flags({at, at + Vec3{9, 3, 9}}, 3, static_cast<PolygonFlags>(random.below(2)))
                    .value();
                break;
            case 8:
                std::ignore =
                    mesh.add_link({at + Vec3{0, 1, 0}, {at.z, 0, at.x}, 2 + random.below(5), true, 3});
                break;
            case 9:
                if (random.below(4) == 0) mesh.set_filter(1, filter).value();
                break;
            default:
                std::ignore = mesh.move_obstacle({piece.serial}, post);
        }
    }

    /// Gives a hash of all that it came to, events included.
    std::uint64_t play(int frame) {
        Random random(1000 * seed + frame);
        crowd.step(1.0 / 30).value();
        std::uint64_t events = 0;
        for (const CrowdEvent& event : crowd.events())
            events = 31 * events + 8 * std::uint64_t{event.agent.index} + static_cast<int>(event.kind);
        edit(random);
        rebaker.update();
        mesh.update(2);
        if (frame % 2 == 0)
            std::ignore =
                crowd.set_target({random.below(30), 1}, {random.between(0, 40), 0, random.between(0, 40)});
        return mesh.hash() ^ crowd.hash() ^ events;
    }

    void restore(const std::array<Bytes, 2>& state) {
        rebaker.restore(state[0]).value();
        crowd.restore(state[1]).value();
    }

    std::uint64_t seed;
    BuildingSite site;
    NavMesh mesh;
    Rebaker rebaker;
    Crowd crowd;
};

TEST(Rollback, ToAnyFrameRepeatsTheRunOnTheSameOrOtherThreads) {
    constexpr int frames = 150;
    for (std::uint64_t seed = 0; seed < seeds(13); ++seed) {
        SCOPED_TRACE(seed);
        Game game(seed);
        std::vector<std::array<Bytes, 2>> states;
        std::vector<std::uint64_t> hashes;
        for (int frame = 0; frame < frames; ++frame) {
            states.push_back({snapshot_of(game.rebaker), snapshot_of(game.crowd)});
            hashes.push_back(game.play(frame));
        }
        Game next_day(seed);
        Random random(seed);
        for (int round = 0; round < 12; ++round) {
            Game& player = round % 2 == 0 ? game : next_day;
            const auto first = static_cast<int>(random.below(frames - 12));
            player.restore(states[first]);
            for (int frame = first; frame < first + 12; ++frame) {
                ASSERT_TRUE(snapshot_of(player.rebaker) == states[frame][0]) << first << " to " << frame;
                ASSERT_EQ(player.play(frame), hashes[frame]) << first << " to " << frame;
            }
        }
    }
}

TEST(Rollback, TakesASizeThatFollowsTheChanges) {
    Ground ground = scenes::forest(128).ground();
    for (int i = 0; i < 100; ++i) ground.add_piece(Cylinder{{1.0 * i, -20, 90}, 0.3, 40}).value();
    NavMesh mesh = baked(ground);
    Rebaker rebaker = Rebaker::create(ground, mesh).value();
    const std::size_t untouched = snapshot_of(rebaker).size();
    EXPECT_LT(untouched, 150U);
    const PieceId post = ground.add_piece(Cylinder{{16, -20, 16}, 1, 40}).value();
    rebaker.flush();
    EXPECT_LT(snapshot_of(rebaker).size(), mesh.save()->size() / 8);
    ground.remove_piece(post).value();
    rebaker.flush();
    EXPECT_EQ(snapshot_of(rebaker).size(), untouched);
}

TEST(Rollback, BringsBackTheLandmarksAsTheyWere) {
    const scenes::Forest wood{256};
    const Ground ground = wood.level().ground();
    NavMesh mesh = baked(ground, {.tile_size = 16});
    ASSERT_TRUE(mesh.prepared());
    const Bytes shipped = mesh.save().value();
    const auto hash_of = [](const NavMesh& one) {
        return one.hash() + detail::Access::data(one).landmarks().hash;
    };
    std::vector<std::pair<Bytes, std::uint64_t>> states;
    const auto remember = [&] { states.emplace_back(snapshot_of(mesh), hash_of(mesh)); };
    mesh.add_link({{110, wood.height(110, 128), 128}, {150, wood.height(150, 128), 128}, 1}).value();
    remember();
    bake_tile(mesh, meadow().ground(), {1, 1}).value();
    remember();
    mesh.prepare().value();
    mesh.remove_link(1).value();
    remember();
    bake_tile(mesh, ground, {1, 1}).value();
    remember();
    NavMesh next_day = NavMesh::load(shipped).value();
    for (const std::size_t state : {0, 2, 1, 2, 3, 0}) {
        for (NavMesh* each : {&mesh, &next_day}) {
            each->restore(states[state].first).value();
            EXPECT_EQ(hash_of(*each), states[state].second) << state;
            EXPECT_EQ(hash_of(NavMesh::load(each->save().value()).value()), states[state].second) << state;
        }
    }
}

TEST(Rollback, IsRefusedWholeOnAnotherLevelAndHarmlessWhenDamaged) {
    Game game(1);
    for (int frame = 0; frame < 25; ++frame) game.play(frame);
    const Bytes bytes = snapshot_of(game.rebaker);
    EXPECT_TRUE(refused_with(Game(3).rebaker.restore(bytes), ErrorCode::stale, "began otherwise"));
    EXPECT_TRUE(
        refused_with(game.rebaker.restore(snapshot_of(game.mesh)), ErrorCode::bad_data, "not a rebaker's"));
    Random random(1);
    std::size_t refused = 0;
    for (std::uint64_t round = 0; round < seeds(300); ++round) {
        game.rebaker.restore(bytes).value();
        Bytes forged = bytes;
        forged[random.below(static_cast<std::uint32_t>(bytes.size()))] =
            static_cast<std::byte>(random.below(256));
        wend_bytes::write(forged, forged.size() - 8, wend_bytes::checksum(forged, 0, forged.size() - 8));
        if (game.rebaker.restore(forged)) {
            game.rebaker.commit();
        } else {
            ASSERT_TRUE(snapshot_of(game.rebaker) == bytes);
            ++refused;
        }
    }
    EXPECT_GT(refused, 50U);
}

}  // namespace
}  // namespace wend::testing
