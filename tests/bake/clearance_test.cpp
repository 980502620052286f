// No point of the mesh or of a path is nearer a wall or a ledge than the radius less 3 cm.
#include <sstream>

#include "bake/houses/outline.hpp"
#include "bake/houses/parts.hpp"
#include "bake/houses/trial.hpp"

namespace wend::testing {
namespace {

/// The least gap between an outline and the lines that it is shown.
class Nearest {
public:
    Nearest(const Outline& outline, const Transform& placement) {
        for (const VecXZ corner : outline) {
            const Vec3 placed = placement.apply({corner.x, 0, corner.z});
            outline_.push_back({placed.x, placed.z});
        }
    }

    void measure(const char* what, Vec3 from, Vec3 to) {
        const double gap = gap_to_outline(outline_, from, to);
        if (gap >= least_) return;
        least_ = gap;
        report_ =
            (std::ostringstream() << what << " from " << from.x << ',' << from.y << ',' << from.z << " to "
                                  << to.x << ',' << to.y << ',' << to.z << " comes within " << gap)
                .str();
    }

    [[nodiscard]] std::string fault_under(double limit) const { return least_ < limit ? report_ : ""; }

private:
    Outline outline_;
    double least_ = DBL_MAX;
    std::string report_;
};

/// The outline lies within 2.5 m of the origin, and there is ground round it at y = 0.
void expect_clear_of(const Building& building, const Outline& outline, const Walker& walker) {
    expect_everywhere(building, walker, [&](const NavMesh& mesh, const Transform& placement) -> std::string {
        Nearest nearest(outline, placement);
        for_each_side(mesh, [&](PolygonRef, const PolygonSide& side) {
            nearest.measure("an edge", side.from, side.to);
        });
        MeshQuery query(mesh);
        if (is_walkable(query, placement.apply({outline[0].x, 0, outline[0].z}))) return "mesh over a corner";
        Route route;
        for (const VecXZ end : regular_outline(7, 3.6)) {
            const Vec3 start = placement.apply({end.x, 0, end.z});
            const Vec3 goal = placement.apply({-end.x, 0, -end.z});
            if (query.find_path(start, goal, route, {.reach = {0.001, 0.25}}) != PathStatus::complete)
                return "no path round";
            const auto points = route.points();
            for (std::size_t i = 1; i < points.size(); ++i)
                nearest.measure("a path", points[i - 1].position, points[i].position);
        }
        return nearest.fault_under(walker.radius - 0.03 - 1e-5);
    });
}

/// The brink of the block's top is a ledge with the same outline as its walls.
void expect_clear_of_block(const Outline& outline, double y_min, double y_max) {
    Building building;
    building.floor({-5, -5}, {5, 5}, 0);
    building.begin(labelled("block with corners:", static_cast<double>(outline.size())));
    building.prism(outline, y_min, y_max);
    for (const Walker& walker : walkers)
        if (y_min < walker.height) expect_clear_of(building, outline, walker);
}

TEST(Clearance, FromABlock) { expect_clear_of_block(regular_outline(4, 2, tau / 8), 0, 3); }
TEST(Clearance, FromALowBlock) { expect_clear_of_block(regular_outline(4, 2, 0.3), 0, 0.75); }
TEST(Clearance, FromABlockAtHeadHeight) { expect_clear_of_block(regular_outline(4, 1, 0.3), 1.7, 2.5); }
TEST(Clearance, FromASharpWedge) { expect_clear_of_block({{2, 0}, {-1, 0.3}, {-1, -0.3}}, 0, 3); }
TEST(Clearance, FromAThinWall) { expect_clear_of_block({{-2, 0}, {2, 0}, {2, 0.02}, {-2, 0.02}}, 0, 3); }
TEST(Clearance, FromARoundPillar) { expect_clear_of_block(regular_outline(24, 0.6), 0, 3); }
TEST(Clearance, FromAThinPost) { expect_clear_of_block(regular_outline(4, 0.02), 0, 3); }

TEST(Clearance, FromTheBrinkOfAHole) {
    for (const int sides : {3, 4, 12}) {
        const Outline hole = regular_outline(sides, 1.2);
        const Outline rim = regular_outline(sides, 10);
        Building building;
        building.begin(labelled("hole with corners:", sides));
        for (int i = 0; i < sides; ++i)
            building.sheet({hole[i], rim[i], rim[(i + 1) % sides], hole[(i + 1) % sides]}, 0);
        for (const Walker& walker : walkers) expect_clear_of(building, hole, walker);
    }
}

TEST(Clearance, FromTheEndOfTheGround) {
    const Outline rim = regular_outline(5, 6);
    Building building;
    building.sheet(rim, 0);
    for (const Walker& walker : walkers) expect_clear_of(building, rim, walker);
}

}  // namespace
}  // namespace wend::testing
