// A mesh's, a rebaker's or a crowd's snapshot, less its checksum, restored and then played on.
#include <wend/bake/rebaker.hpp>
#include <wend/crowd/crowd.hpp>

#include <tuple>

#include "base/bytes.hpp"
#include "base/hash.hpp"
#include "fuzz/mesh_use.hpp"
#include "fuzz/seed_meshes.hpp"
#include "fuzz/target.hpp"

namespace wend::fuzz {
namespace {

using Snapshot = std::pmr::vector<std::byte>;

constexpr CrowdSettings small_crowd{.capacity = 6, .plan_budget = 6};

NavMesh fresh_yard() {
    static const Snapshot file = yard_mesh().save().value();
    return NavMesh::load(file).value();
}

template <class Owner>
Snapshot snapshot_of(const Owner& owner) {
    Snapshot bytes;
    owner.snapshot(bytes).value();
    return bytes;
}

template <class Owner>
std::string seed_of(const Owner& owner) {
    const Snapshot bytes = snapshot_of(owner);
    return as_text(std::span(bytes).first(bytes.size() - 8));
}

template <class Owner>
Result<> restore_or_keep(Owner& owner, const Snapshot& snapshot) {
    const std::uint64_t before = owner.hash();
    const Result<> restored = owner.restore(snapshot);
    insist(restored.ok() || owner.hash() == before, "a refused snapshot changes nothing");
    return restored;
}

Result<> play_mesh(const Snapshot& snapshot) {
    NavMesh mesh = fresh_yard();
    const Snapshot untouched = snapshot_of(mesh);
    const std::uint64_t untouched_hash = mesh.hash();
    if (auto restored = restore_or_keep(mesh, snapshot); !restored) return restored;
    mesh.update();
    query_mesh(mesh, places_on(mesh));
    std::ignore = mesh.remove_obstacle({1});
    mesh.update();
    mesh.restore(untouched).value();
    insist(mesh.hash() == untouched_hash, "a rollback undoes any snapshot");
    return {};
}

void give_orders(Crowd& crowd) {
    std::pmr::vector<AgentId> agents;
    crowd.agents(agents);
    Route route;
    for (const AgentId agent : agents) {
        std::ignore = crowd.route(agent, route);
        std::ignore = crowd.finish_link(agent);
        if (agent.index == 1) std::ignore = crowd.set_target(agent, {1, 0, 7});
        if (agent.index == 2) std::ignore = crowd.remove(agent);
    }
    std::ignore = crowd.add({3, 0, 7});
}

Result<> play_crowd(const Snapshot& snapshot) {
    NavMesh mesh = fresh_yard();
    Crowd crowd = Crowd::create(mesh, small_crowd).value();
    if (auto restored = restore_or_keep(crowd, snapshot); !restored) return restored;
    crowd.step(0.3).value();
    give_orders(crowd);
    if (crowd.hash() % 4 == 0) {
        mesh.add_obstacle(Cylinder{.base = {7, -1, 6}, .radius = 0.5, .height = 3}).value();
        mesh.update();
    }
    crowd.step(0.3).value();
    std::pmr::vector<Vec3> positions;
    crowd.positions(positions);
    for (const Vec3 position : positions) insist(is_finite(position), "an agent's position is finite");
    insist(crowd.restore(snapshot_of(crowd)).ok(), "a crowd accepts its own snapshot");
    return {};
}

struct BuildingSite {
    Ground ground = yard_ground();
    NavMesh mesh = fresh_yard();
    Rebaker rebaker = Rebaker::create(ground, mesh, {.delay = 2, .tiles = 2, .background = false}).value();
};

Result<> play_rebaker(const Snapshot& snapshot) {
    BuildingSite site;
    const Snapshot untouched = snapshot_of(site.rebaker);
    const std::uint64_t untouched_hash = site.mesh.hash();
    const Result<> restored = site.rebaker.restore(snapshot);
    if (restored) {
        std::ignore = site.ground.remove_piece({1});
        for (int frame = 0; frame < 4; ++frame) site.rebaker.update();
        query_mesh(site.mesh, places_on(site.mesh));
        site.rebaker.restore(untouched).value();
    }
    insist(site.mesh.hash() == untouched_hash, "a refusal or a rollback leaves the mesh as it was");
    insist(snapshot_of(site.rebaker) == untouched, "and the ground too");
    return restored;
}

Result<> run_snapshot(std::string_view input) {
    Snapshot snapshot(as_bytes(input).begin(), as_bytes(input).end());
    detail::ByteWriter(snapshot).u64(detail::hash_bytes(as_bytes(input)));
    if (input.starts_with("WRBK")) return play_rebaker(snapshot);
    return input.starts_with("WCRD") ? play_crowd(snapshot) : play_mesh(snapshot);
}

void add_mesh_seeds(Seeds& seeds) {
    NavMesh mesh = fresh_yard();
    const ObstacleId crate = mesh.add_obstacle(Block{.base = {4, -1, 6}, .size = {1, 3, 1}}).value();
    seeds.push_back(seed_of(mesh));
    mesh.add_obstacle(Block{.base = {3, -1, 5}, .size = {3, 5, 2}, .angle = 1, .area = 2}).value();
    mesh.update();
    seeds.push_back(seed_of(mesh));
    for (const int area : {1, 2}) mesh.set_flags(mesh.bounds(), area, 3).value();
    mesh.add_link({.from = {1, 0, 7}, .to = {11, 0, 7}, .id = 9, .cost = 1}).value();
    mesh.set_link_open(1, false);
    mesh.remove_obstacle(crate).value();
    seeds.push_back(seed_of(mesh));
}

void add_rebaker_seeds(Seeds& seeds) {
    BuildingSite site;
    const std::array<Vec3, 3> corners{{{0, 0.3, 0}, {0, 0.3, 3}, {3, 0.3, 0}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    const Triangles shelf{.positions = std::span(corners), .indices = std::span(indices)};
    const std::array<VecXZ, 3> puddle{{{9, 5}, {11, 5}, {9, 7}}};
    const Instance placed{site.ground.add_shape(shelf).value(), Transform::translation({7, 0, 3})};
    for (const GroundPiece& piece : std::array<GroundPiece, 4>{shelf, placed, Cylinder{{3, -1, 6}, 0.5, 3},
                                                               Footprint{puddle, -1, 1, 4}}) {
        site.ground.add_piece(piece).value();
        for (int frame = 0; frame < 2; ++frame) site.rebaker.update();
        seeds.push_back(seed_of(site.rebaker));
    }
    seeds.push_back(seed_of(site.mesh));
}

/// Caught while planning, walking, waiting at a link and crossing one.
void add_crowd_seeds(Seeds& seeds) {
    const NavMesh mesh = fresh_yard();
    Crowd crowd = Crowd::create(mesh, small_crowd).value();
    const auto send = [&](Vec3 from, Vec3 to, const AgentSettings& settings) {
        crowd.set_target(crowd.add(from, settings).value(), to).value();
    };
    send({5, 2, 2}, {11, 0, 7}, {.speed = 3});
    send({4, 1.5, 2}, {11, 0, 7}, {.speed = 3, .crosses_links = false});
    send({11, 0, 1}, {6, 2.5, 2}, {.speed = 4, .priority = 1});
    crowd.add({8, 0, 3}, {.fixed = true}).value();
    crowd.set_velocity(crowd.add({9, 0, 6}).value(), {-1, 0}).value();
    for (const double seconds : {0.05, 0.1, 0.5, 1.0, 4.0}) {
        crowd.step(seconds).value();
        seeds.push_back(seed_of(crowd));
        // As if from another release: only the hash of the mesh's inputs matches.
        std::string foreign = seed_of(crowd).replace(8, 8, 8, '\0');
        seeds.push_back(foreign.replace(foreign.size() - 8, 8, 8, '\0'));
    }
}

Seeds snapshot_seeds() {
    Seeds seeds;
    add_mesh_seeds(seeds);
    add_rebaker_seeds(seeds);
    add_crowd_seeds(seeds);
    return seeds;
}

}  // namespace

Target snapshot_target() { return {"snapshot", snapshot_seeds, run_snapshot}; }

}  // namespace wend::fuzz
