#include "bake/houses/trial.hpp"

#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "bake/oracle/comparison.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

std::string spelled(Vec3 point) {
    std::ostringstream out;
    out << point.x << ',' << point.y << ',' << point.z;
    return out.str();
}

/// A name that differs for each failure of each test.
std::string failure_name() {
    const ::testing::TestInfo& test = *::testing::UnitTest::GetInstance()->current_test_info();
    std::string name = std::string(test.test_suite_name()) + '.' + test.name();
    std::ranges::replace(name, '/', '.');
    return name + '-' + std::to_string(test.result()->total_part_count());
}

void expect_path(const Building& building, Vec3 from, Vec3 to, const Walker& walker, bool wanted) {
    const Body body = wanted ? smaller_body({.walker = walker}) : larger_body({.walker = walker});
    ASSERT_EQ(oracle_walks(building, body, lattice_spacing(walker), from, to), wanted)
        << "The oracle disputes the test's own answer for " << building.parts_near({}, 1e9);
    expect_everywhere(building, walker, [&](const NavMesh& mesh, const Transform& placement) -> std::string {
        const Vec3 start = placement.apply(from);
        const Vec3 goal = placement.apply(to);
        MeshQuery query(mesh);
        for (const Vec3 end : {start, goal})
            if (!is_walkable(query, end)) return "no mesh at " + spelled(end);
        Route route;
        if ((query.find_path(start, goal, route, {.reach = {0.001, 0.25}}) == PathStatus::complete) == wanted)
            return "";
        return (wanted ? "no path from " : "a path from ") + spelled(start) + " to " + spelled(goal);
    });
}

}  // namespace

double narrowest_for(const Walker& walker) {
    return narrowest_door(NavMesh::create({.walker = walker}).value());
}

std::string keep_obj(const Building& building, const Transform& placement, const std::string& name) {
    const char* const folder = std::getenv("WEND_OBJ");
    if (folder == nullptr) return "  WEND_OBJ=FOLDER writes it there";
    const std::string path = std::string(folder) + '/' + name + ".obj";
    building.write_obj(path, placement);
    return "  see " + path;
}

void expect_everywhere(const Building& building, const Walker& walker, const MeshCheck& check) {
    const std::uint64_t count = seeds(24);
    Random random(20);
    int failures = 0;
    std::string first;
    for (std::uint64_t i = 0; i < count; ++i) {
        Transform placement = anywhere(random, random.between(-3, 3));
        if (i < 2) placement = scenes::turned(static_cast<double>(i) * tau / 8);
        const std::string fault =
            check(baked(building.placed(placement).ground(), {.walker = walker}), placement);
        if (fault.empty() || ++failures > 1) continue;
        first = "number " + std::to_string(i) + ": " + fault + '\n' +
                keep_obj(building, placement, failure_name());
    }
    if (failures > 0)
        ADD_FAILURE() << std::setprecision(3) << "Wrong in " << failures << " of " << count
                      << " placements of [" << building.parts_near({}, 1e9) << "] for radius "
                      << walker.radius << " and climb " << walker.climb << ", first in " << first;
}

void expect_joined(const Building& building, Vec3 from, Vec3 to, const Walker& walker) {
    expect_path(building, from, to, walker, true);
}

void expect_apart(const Building& building, Vec3 from, Vec3 to, const Walker& walker) {
    expect_path(building, from, to, walker, false);
}

}  // namespace wend::testing
