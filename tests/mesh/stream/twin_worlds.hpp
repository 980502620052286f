// A generated world, both whole and streamed, with the same edits made to each.
#pragma once

#include "mesh/streamed.hpp"

namespace wend::testing {

/// Walls and pens of every angle, patches of mud, a deck and some baked links, in 8 m tiles.
class TwinWorlds {
public:
    static constexpr double size = 80;
    static constexpr int door_area = 2;

    explicit TwinWorlds(std::uint64_t seed) : random(seed), pack_(bake_world()) {
        for (int round = 0; round < 4; ++round) {
            keep_round(streamed, anywhere(), 12, 12);
            for (std::uint32_t left = random.below(8); left > 0; --left) edit();
        }
    }

    Vec3 anywhere() { return {random.between(1, size - 1), 0, random.between(1, size - 1)}; }
    /// On the whole mesh's ground.
    Vec3 somewhere() {
        while (true) {
            if (const Result<MeshPoint> point = MeshQuery(whole).nearest(anywhere())) return point->position;
        }
    }
    /// Within a metre of a wall, if one is near.
    Vec3 beside_a_wall() {
        const Vec3 point = somewhere();
        MeshQuery query(whole);
        const Vec3 stop = query.straight(point, anywhere()).value().stop.position;
        return query
            .move_along_surface(
                stop,
                lerp(stop, point, std::min(random.between(0.05, 1) / (distance(stop, point) + 1e-3), 1.0)))
            .value()
            .position;
    }

    /// Makes a random edit to both, on tiles that may be absent.
    void edit() {
        const Random before = random;
        edit(whole);
        random = before;
        edit(streamed);
        ++next_link_;
    }

    /// With no edit.
    NavMesh reopen() { return pack_.open(); }

    Random random;

private:
    Link any_link() {
        Link link{.from = anywhere(), .to = anywhere(), .id = next_link_, .two_way = random.below(2) == 0};
        if (random.below(2) == 0) link.to = lerp(link.from, link.to, 0.1);
        if (random.below(2) == 0) link.cost = random.between(1, 30);
        if (random.below(3) == 0) link.flags = 1;
        return link;
    }

    NavMesh bake_world() {
        level_.add_floor({0, 0}, {size, size}, 0);
        for (std::uint32_t left = 8 + random.below(16); left > 0; --left) {
            level_.placement = scenes::turned(random.between(0, tau), anywhere());
            const double half = random.between(4, 24);
            level_.add_box({-half, -1, -0.15}, {half, 9, 0.15}, 0);
        }
        level_.placement = scenes::turned(random.between(0, tau), anywhere());
        level_.add_floor({-6, -9}, {6, 9}, 3);
        level_.placement = {};
        Ground ground = level_.ground();
        for (int i = 0; i < 4; ++i)
            ground.add_cylinder({anywhere() - Vec3{0, 1, 0}, random.between(2, 9), 2, door_area}).value();
        NavMesh mesh = baked(ground, {.tile_size = 8});
        for (; next_link_ < 3; ++next_link_) bake_link(mesh, any_link());
        return mesh;
    }

    [[nodiscard]] Ground with_wall(Vec3 at, double length) const {
        scenes::Level level = level_;
        level.add_box(at, at + Vec3{length, 4, 0.3}, 0);
        return level.ground();
    }

    void edit(NavMesh& mesh) {
        const Vec3 at = anywhere() - Vec3{0, 1, 0};
        const Vec3 reach{random.between(1, 12), 3, random.between(1, 12)};
        Filter keyless;
        keyless.set_exclude(1);
        switch (random.below(10)) {
            case 0:
                mesh.add_link(any_link()).value();
                break;
            case 1:
                mesh.set_link_open(random.below(6), random.below(3) == 0);
                break;
            case 2:
                mesh.set_filter(0, keyless).value();
                mesh.set_flags(Box{at - reach, at + reach}, door_area, 1).value();
                break;
            case 3:
                mesh.remove_tile(mesh.tile_at(at).value());
                break;
            case 4:
                bake_tile(mesh, with_wall(at, reach.x), mesh.tile_at(at).value()).value();
                break;
            case 5:
                std::ignore = mesh.remove_obstacle({1 + std::uint64_t{random.below(6)}});
                break;
            case 6:
                mesh.add_obstacle(Cylinder{at, reach.x / 2, 3, door_area}).value();
                break;
            default:
                mesh.add_obstacle(Block{at, {0.5, 3, 4 * reach.z}, random.between(0, tau)}).value();
        }
        mesh.update();
    }

    scenes::Level level_;
    std::uint64_t next_link_ = 0;
    Pack pack_;

public:
    NavMesh whole = NavMesh::load(pack_.bytes).value();
    NavMesh streamed = pack_.open();
};

}  // namespace wend::testing
