// Islands that are mended edit by edit, against a flood over the polygons' public sides.
#include <map>
#include <set>

#include "support/seeds.hpp"
#include "support/worlds.hpp"

namespace wend::testing {
namespace {

constexpr PolygonFlags barred = 1;

/// The polygons that a walk, or a link between the middles of two, leads to from one.
class Flood {
public:
    Flood(const NavMesh& mesh, bool heeds_flags) {
        for_each_side(mesh, [&](PolygonRef polygon, const PolygonSide& side) {
            if (heeds_flags && mesh.polygon_flags(polygon).value() == barred) return;
            next_[polygon.bits].push_back(side.neighbor.bits);
            auto& [sum, count] = middles_[polygon.bits];
            sum += side.from;
            ++count;
        });
    }

    void add_link(PolygonRef from, PolygonRef to) {
        if (next_.contains(from.bits)) next_[from.bits].push_back(to.bits);
    }

    [[nodiscard]] std::set<std::uint64_t> from(std::uint64_t start) const {
        std::set<std::uint64_t> seen{start};
        for (std::vector<std::uint64_t> open{start}; !open.empty();) {
            const std::uint64_t polygon = open.back();
            open.pop_back();
            for (const std::uint64_t other : next_.at(polygon)) {
                if (next_.contains(other) && seen.insert(other).second) open.push_back(other);
            }
        }
        return seen;
    }

    [[nodiscard]] std::vector<MeshPoint> points() const {
        std::vector<MeshPoint> all;
        for (const auto& [bits, middle] : middles_)
            all.emplace_back(middle.first * (1.0 / middle.second)).polygon = {bits};
        return all;
    }

private:
    std::map<std::uint64_t, std::vector<std::uint64_t>> next_;
    std::map<std::uint64_t, std::pair<Vec3, int>> middles_;
};

void expect_reach_as_flooded(const NavMesh& mesh, int filter, Random& random) {
    Flood flood(mesh, filter == 1);
    const MeshQuery query(mesh);
    std::pmr::vector<LinkStatus> links;
    mesh.links(links);
    for (const LinkStatus& status : links) {
        if (!status.attached) continue;
        const auto end = [&](Vec3 at) {
            return query.nearest(at, {.reach = {status.link.reach, status.link.reach}})->polygon;
        };
        flood.add_link(end(status.link.from), end(status.link.to));
    }
    const std::vector<MeshPoint> points = flood.points();
    if (points.empty()) return;
    const MeshPoint start = points[random.below(static_cast<std::uint32_t>(points.size()))];
    const std::set<std::uint64_t> reached = flood.from(start.polygon.bits);
    for (const MeshPoint& goal : points)
        ASSERT_EQ(query.reachable(start, goal, {.filter = filter}).value(),
                  reached.contains(goal.polygon.bits));
}

/// Walls on a lattice close rooms often, and several in one edit close several at once.
void edit_at_random(NavMesh& mesh, const Ground& ground, std::vector<ObstacleId>& walls, Random& random) {
    const auto somewhere = [&] { return Vec3{random.between(0, 40), 0, random.between(0, 40)}; };
    const MeshTilePos tile{static_cast<int>(random.below(10)), static_cast<int>(random.below(10))};
    const std::uint32_t choice = random.below(12);
    if (choice == 0) mesh.remove_tile(tile);
    if (choice == 1) bake_tile(mesh, ground, tile).value();
    if (choice == 2)
        mesh.set_flags(Box{somewhere() - Vec3{3, 1, 3}, {99, 1, 99}}, 2,
                       static_cast<PolygonFlags>(random.below(2)))
            .value();
    if (choice == 3)
        std::ignore = mesh.add_link({somewhere(), somewhere(), random.below(12), false, {}, 1, 0.01});
    if (choice == 4) std::ignore = mesh.remove_link(random.below(12));
    for (std::uint32_t left = choice < 5 ? 0 : 1 + random.below(6); left > 0; --left) {
        if (walls.size() > 45 + random.below(10)) {
            std::swap(walls[random.below(45)], walls.back());
            mesh.remove_obstacle(walls.back()).value();
            walls.pop_back();
        }
        const Vec3 base{5.0 * random.below(9), -1, 5.0 * random.below(9)};
        const int area = random.below(5) == 0 ? 2 : 0;
        walls.push_back(
            mesh.add_obstacle(Block{base, {10, 3, area == 0 ? 0.2 : 1}, tau / 4 * random.below(2), area})
                .value());
    }
    mesh.update();
}

TEST(Islands, AreThoseOfAFloodAfterEveryEdit) {
    const Ground ground = meadow().ground();
    Filter wary;
    wary.set_exclude(barred);
    for (std::uint64_t seed = 0; seed < seeds(4); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        NavMesh mesh = baked(ground, {.tile_size = 4, .min_island = 0});
        mesh.set_filter(1, wary).value();
        std::vector<ObstacleId> walls;
        std::size_t most_islands = 0;
        for (int round = 0; round < 120 && !HasFailure(); ++round) {
            edit_at_random(mesh, ground, walls, random);
            for (const int filter : {0, 1}) expect_reach_as_flooded(mesh, filter, random);
            most_islands = std::max(most_islands, mesh.island_count());
        }
        EXPECT_EQ(mesh.island_count(), NavMesh::load(mesh.save().value())->island_count());
        EXPECT_GT(most_islands, 3U);
    }
}

}  // namespace
}  // namespace wend::testing
