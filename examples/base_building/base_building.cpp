// A scout and a cart, each on a mesh for its size, while a base is built and destroyed round them: a bridge,
// walls, a locked door and a pit. Then the game rolls back, and the same frames give the same hashes.
//
//     base_building [FOLDER]     writes base.png there
#include <wend/io.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <stdexcept>

namespace {

using wend::Vec3;
using Event = wend::CrowdEvent::Kind;

constexpr std::size_t scout = 0;
constexpr std::size_t cart = 1;
constexpr int door_area = 2;
constexpr wend::PolygonFlags locked = 1;

constexpr Vec3 camp{8, 0, 24};
constexpr Vec3 bridge{32, 0, 24};
constexpr Vec3 yard{44, 0, 34};
constexpr Vec3 store{50, 0, 12};
constexpr Vec3 door{50, 0, 16};

/// Level land, 64 m by 48, with a hill in the west and a gorge down the middle.
wend::Ground make_ground() {
    std::vector<float> heights;
    for (int z = 0; z <= 48; ++z) {
        for (int x = 0; x <= 64; ++x) {
            const double hill = 3 * wend::smoothstep(12, 0, std::hypot(x - 14, z - 8));
            heights.push_back(std::abs(x - bridge.x) < 4 ? NAN : static_cast<float>(hill));
        }
    }
    wend::Ground ground;
    ground.add_heightmap({.heights = heights, .columns = 65, .rows = 49}).value();
    for (const Vec3 tree : {Vec3{18, 0, 36}, {10, 0, 40}, {56, 0, 40}})
        ground.add_piece(wend::Cylinder{tree, 0.6, 8}).value();
    ground.add_piece(wend::Cylinder{door - Vec3{0, 1, 0}, 1.2, 2, door_area}).value();  // Paint, to lock.
    return ground;
}

/// One shape serves for any number of bridges.
wend::ShapeId add_deck(wend::Ground& ground) {
    constexpr std::array<Vec3, 4> corners{{{-5, 0.1, -2}, {-5, 0.1, 2}, {5, 0.1, 2}, {5, 0.1, -2}}};
    constexpr std::array<std::uint16_t, 6> faces{0, 1, 2, 0, 2, 3};
    return ground.add_shape({.positions = corners, .indices = faces}).value();
}

struct Game {
    wend::Ground ground = make_ground();
    wend::Instance deck{add_deck(ground), wend::Transform::translation(bridge)};
    std::array<wend::NavMesh, 2> meshes{wend::bake(ground).value(),
                                        wend::bake(ground, {.walker = {.radius = 1}}).value()};
    wend::Rebaker rebaker = wend::Rebaker::create(ground, std::array{&meshes[scout], &meshes[cart]}).value();
    std::array<wend::Crowd, 2> crowds{wend::Crowd::create(meshes[scout]).value(),
                                      wend::Crowd::create(meshes[cart]).value()};
    std::array<wend::AgentId, 2> agents{
        crowds[scout].add(camp, {.speed = 4}).value(),
        crowds[cart].add(camp + Vec3{0, 0, 4}, {.radius = 1, .speed = 3}).value()};
    int frame = 0;

    /// All that navigation needs in a frame. Edits of the ground are baked on the rebaker's thread meanwhile.
    void play_frame() {
        for (const wend::RebakeFault& fault : rebaker.update().faults) fault.error.abort();
        for (wend::NavMesh& mesh : meshes) mesh.update();
        wend::step_together(std::array{&crowds[scout], &crowds[cart]}, 1.0 / 30).value();
        ++frame;
    }

    /// False if a minute passes without the event.
    bool play_until(std::size_t who, Event kind) {
        for (const int last = frame + 60 * 30; frame < last;) {
            play_frame();
            if (std::ranges::count(crowds[who].events(), wend::CrowdEvent{agents[who], kind}) > 0)
                return true;
        }
        return false;
    }

    void send(std::size_t who, Vec3 target) { crowds[who].set_target(agents[who], target).value(); }

    /// What needs no floor on top is an obstacle, which is far cheaper than a bake. Each mesh has its own.
    void build_wall(Vec3 middle, double along_x, double along_z) {
        for (wend::NavMesh& mesh : meshes)
            mesh.add_obstacle(wend::Block{middle, {along_x, 3, along_z}}).value();
    }

    /// Logs what should have happened, and ends the program if it has not.
    void expect(bool happened, const char* what) const {
        std::cout << "Frame " << frame << ": " << (happened ? "" : "NOT SO: ") << what << '\n';
        if (!happened) throw std::runtime_error(what);
    }
};

void build_and_lose_a_bridge(Game& game) {
    game.send(cart, yard);
    game.expect(game.play_until(cart, Event::blocked), "the cart is blocked at the gorge.");
    const wend::PieceId piece = game.ground.add_piece(game.deck).value();
    game.expect(game.play_until(cart, Event::arrived), "a bridge was built, and the cart went on by itself.");

    game.send(scout, bridge);
    game.expect(game.play_until(scout, Event::arrived), "the scout stands on the bridge.");
    game.ground.remove_piece(piece).value();
    game.expect(game.play_until(scout, Event::parked), "the bridge is destroyed, and the scout is parked.");
    // Wend leaves it in the air. Whether it falls, dies or waits for a new bridge is for the game to say.
    game.crowds[scout].clear_target(game.agents[scout]).value();
    game.expect(game.crowds[scout].teleport(game.agents[scout], {38, 0, 20}).ok(),
                "it climbs out on the far bank.");
}

void build_walls(Game& game) {
    game.build_wall(yard + Vec3{0, 0, 0.5}, 6, 0.4);
    game.expect(game.play_until(cart, Event::displaced), "a wall lands on the cart, which is displaced.");

    game.build_wall(store - Vec3{0, 0, 4}, 8.4, 0.4);
    for (const double side : {-1, 1}) {
        game.build_wall(store + Vec3{4 * side, 0, 0}, 0.4, 8.4);
        game.build_wall(door + Vec3{2.5 * side, 0, 0}, 3.4, 0.4);
    }
    game.send(cart, store);
    game.expect(game.play_until(cart, Event::partial_path),
                "a store is built, whose door is too narrow for it.");
    game.send(cart, yard + Vec3{8, 0, -4});
}

void lock_the_door_and_dig(Game& game) {
    wend::NavMesh& mesh = game.meshes[scout];
    const wend::Box doorway{door - Vec3{1, 1, 1}, door + Vec3{1, 1, 1}};
    wend::Filter without_key;
    without_key.set_exclude(locked);
    mesh.set_filter(0, without_key).value();
    game.expect(mesh.set_flags(doorway, door_area, locked).value() > 0, "the door is locked.");

    // The pit is in the door's tile, so that is baked again.
    const std::vector<float> floor(25, -3);
    game.ground.set_heights({.heights = floor, .columns = 5, .rows = 5, .first_column = 56, .first_row = 20})
        .value();
    while (game.rebaker.waiting() > 0) game.play_frame();
    game.expect(wend::MeshQuery(mesh).height_at({58, -2, 22}).value() < -2.9, "a pit is dug beside it.");

    game.send(scout, store);
    game.expect(game.play_until(scout, Event::blocked), "the scout finds the door still locked.");
    mesh.set_flags(doorway, door_area, 0).value();
    game.expect(game.play_until(scout, Event::arrived), "it was unlocked, and the scout is in the store.");
}

/// Plays 15 s with an edit of each kind, and gives the hashes of every frame.
std::vector<std::uint64_t> play_the_way_home(Game& game) {
    game.send(scout, camp);
    game.send(cart, camp + Vec3{0, 0, 4});
    std::vector<std::uint64_t> hashes;
    for (int frame = 0; frame < 15 * 30; ++frame) {
        if (frame == 60) game.build_wall({22, 0, 24}, 0.4, 8);
        if (frame == 90) game.ground.add_piece(wend::Cylinder{{15, 0, 29}, 1.5, 6}).value();
        game.play_frame();
        for (const wend::NavMesh& mesh : game.meshes) hashes.push_back(mesh.hash());
        for (const wend::Crowd& crowd : game.crowds) hashes.push_back(crowd.hash());
    }
    return hashes;
}

void roll_back(Game& game) {
    game.ground.add_piece(game.deck).value();
    game.play_frame();
    // The rebaker's snapshot holds the ground's changes, the meshes and the work under way.
    std::pmr::vector<std::byte> world;
    std::array<std::pmr::vector<std::byte>, 2> crowds;
    game.rebaker.snapshot(world).value();
    for (const std::size_t who : {scout, cart}) game.crowds[who].snapshot(crowds[who]).value();
    const int saved_frame = game.frame;
    game.expect(game.rebaker.waiting() > 0, "a snapshot is taken while a new bridge is being baked.");
    const std::vector<std::uint64_t> first = play_the_way_home(game);

    game.rebaker.restore(world).value();  // First, since a crowd needs the tiles that it had.
    for (const std::size_t who : {scout, cart}) game.crowds[who].restore(crowds[who]).value();
    game.frame = saved_frame;
    game.expect(play_the_way_home(game) == first, "rolled back and played again, with the same hashes.");
}

}  // namespace

int main(int count, char** arguments) try {
    Game game;
    build_and_lose_a_bridge(game);
    build_walls(game);
    lock_the_door_and_dig(game);
    roll_back(game);

    wend::io::Picture picture;
    picture.add_caption("The scout's mesh at the end, with the bridge, the walls, the door and the pit");
    wend::draw(game.meshes[scout], picture);
    picture.save(std::filesystem::path(count > 1 ? arguments[1] : ".") / "base.png").value();
    return 0;
} catch (const std::runtime_error&) {
    return 1;
}
