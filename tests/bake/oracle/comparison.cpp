#include "bake/oracle/comparison.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "support/worlds.hpp"

namespace wend::testing {
namespace {

/// Metres that a stored height may be out: on stairs, by a step.
double height_slack(const MeshSettings& settings) { return settings.walker.climb + settings.height_error; }

Vec3 unplaced(const Transform& placement, Vec3 point) {
    const auto& rows = placement.rows;
    const Vec3 moved = point - placement.apply({});
    return {rows[0][0] * moved.x + rows[2][0] * moved.z, moved.y,
            rows[0][2] * moved.x + rows[2][2] * moved.z};
}

/// Every third spot along an island's border, and one in 13 elsewhere.
bool is_probed(const Oracle& oracle, const Spot& spot) {
    const auto is_outside = [&](int other) { return oracle.spots()[other].island < 0; };
    return spot.line % 13 == 0 || (spot.line % 3 == 0 && std::ranges::any_of(spot.beside, is_outside));
}

/// Spreads over each island, and asks for a path to each probe from the last one on the way there.
void find_lost_ground(const NavMesh& mesh, const Oracle& larger, const Transform& placement,
                      std::vector<Fault>& faults) {
    const MeshQuery query(mesh);
    // Polygons cut corners, by less than the radius that parts any two islands from a wall between them.
    const QueryOptions tight{.reach = {0.8 * mesh.settings().cell, height_slack(mesh.settings())}};
    const std::vector<Spot>& spots = larger.spots();
    std::vector<char> seen(spots.size());
    std::vector<MeshPoint> probes;
    const auto probe = [&](Vec3 place, int last) {
        const Result<MeshPoint> found = query.nearest(placement.apply(place), tight);
        if (!found) {
            faults.push_back({Fault::missing, place, place});
            return last;
        }
        if (last >= 0 && !query.reachable(probes[last], found.value(), tight).value())
            faults.push_back({Fault::cut, place, unplaced(placement, probes[last].position)});
        probes.push_back(found.value());
        return static_cast<int>(probes.size()) - 1;
    };
    std::vector<std::pair<int, int>> queue;  // A spot, and the last probe before it.
    for (int seed = 0; std::cmp_less(seed, spots.size()); ++seed) {
        const int island = spots[seed].island;
        if (island < 0 || seen[seed] != 0 || larger.island_area(island) < mesh.settings().min_island)
            continue;
        queue.assign(1, {seed, -1});
        for (std::size_t head = 0; head < queue.size(); ++head) {
            auto [at, last] = queue[head];
            if (is_probed(larger, spots[at])) last = probe(larger.position(spots[at]), last);
            for (const int to : spots[at].beside)
                if (spots[to].island == island && std::exchange(seen[to], 1) == 0)
                    queue.emplace_back(to, last);
        }
    }
}

/// Points of the mesh `apart` metres apart along the sides of polygons, and more sparsely within them.
std::vector<MeshPoint> mesh_probes(const NavMesh& mesh, double apart) {
    const MeshQuery query(mesh);
    std::vector<MeshPoint> probes;
    const auto add_line = [&](Vec3 from, Vec3 to, double step) {
        const int count = static_cast<int>(plan_distance(from, to) / step) + 1;
        for (int i = 0; i < count; ++i) {
            const auto found = query.nearest(between(from, to, 1.0 * i / count), {.reach = {0.001, 4}});
            if (found) probes.push_back(found.value());
        }
    };
    PolygonRef current;
    Vec3 first_corner;
    for_each_side(mesh, [&](PolygonRef polygon, const PolygonSide& side) {
        if (std::exchange(current, polygon) != polygon) first_corner = side.from;
        add_line(side.from, side.to, apart);
        add_line(between(side.from, side.to, 0.5), first_corner, 3 * apart);
    });
    return probes;
}

/// How far an outline may stray onto a step that lacks headroom.
constexpr std::array strays{Vec3{}, Vec3{0.03, 0, 0}, Vec3{-0.03, 0, 0}, Vec3{0, 0, 0.03}, Vec3{0, 0, -0.03}};

/// At a place, or that near it.
std::optional<int> island_near(const Oracle& oracle, Vec3 place, const MeshSettings& settings) {
    for (const Vec3 step : strays) {
        const std::optional<int> island = oracle.island_at(place + step, height_slack(settings));
        if (island && (step == Vec3{} || oracle.lacks_only_headroom(place, height_slack(settings))))
            return island;
    }
    return std::nullopt;
}

/// Whether another island is within those 3 cm, a step up or down. A stored height cannot tell them apart.
bool borders_another(const Oracle& oracle, Vec3 place, int island, const MeshSettings& settings) {
    return std::ranges::any_of(strays, [&](Vec3 stray) {
        return oracle.island_at(place + stray, height_slack(settings)).value_or(island) != island;
    });
}

void find_false_ground(const NavMesh& mesh, const Oracle& smaller, const Transform& placement,
                       std::vector<Fault>& faults) {
    const MeshQuery query(mesh);
    std::vector<std::pair<MeshPoint, int>> firsts;  // The first probe on each of the oracle's islands.
    for (const MeshPoint& probe : mesh_probes(mesh, 2 * lattice_spacing(mesh.settings().walker))) {
        const Vec3 place = unplaced(placement, probe.position);
        const std::optional<int> island = island_near(smaller, place, mesh.settings());
        if (!island) {
            const double reach =
                larger_body(mesh.settings()).walker.radius + lattice_spacing(mesh.settings().walker);
            if (!smaller.is_lifted_clear(place, height_slack(mesh.settings()), reach))
                faults.push_back({Fault::extra, place, place});

            continue;
        }
        if (borders_another(smaller, place, *island, mesh.settings())) continue;
        const auto joined = std::ranges::find_if(firsts, [&](const auto& first) {
            return first.second != *island && query.reachable(first.first, probe).value();
        });
        if (joined != firsts.end())
            faults.push_back({Fault::joined, place, unplaced(placement, joined->first.position)});
        if (std::ranges::none_of(firsts, [&](const auto& first) { return first.second == *island; }))
            firsts.emplace_back(probe, *island);
    }
}

}  // namespace

double lattice_spacing(const Walker& walker) { return walker.radius / 14; }

Body larger_body(const MeshSettings& settings) {
    const Walker& walker = settings.walker;
    const double spacing = lattice_spacing(walker);
    const double door = narrowest_door(NavMesh::create(settings).value());
    return {.walker = {door / 2 + 0.8 * spacing, walker.height + 1.2 * spacing, walker.climb - 1.2 * spacing,
                       walker.slope - 2},
            .tread = 6 * spacing,
            .crack = std::min(0.1, 4 * spacing),
            .wary = true};
}

Body smaller_body(const MeshSettings& settings) {
    const Walker& walker = settings.walker;
    const double spacing = lattice_spacing(walker);
    // A crack that runs diagonally is half as wide again along an axis.
    return {.walker = {walker.radius - 0.03 - 1.6 * spacing, walker.height - 1.2 * spacing,
                       walker.climb + 1.2 * spacing, walker.slope + 2},
            .tread = 2 * spacing,
            .crack = 1.5 * 0.3 + spacing};
}

std::vector<Fault> compare(const NavMesh& mesh, const Building& building, const Transform& placement) {
    const Lattice lattice(building, lattice_spacing(mesh.settings().walker));
    std::vector<Fault> faults;
    find_lost_ground(mesh, Oracle(lattice, larger_body(mesh.settings())), placement, faults);
    find_false_ground(mesh, Oracle(lattice, smaller_body(mesh.settings())), placement, faults);
    return faults;
}

std::string describe(const std::vector<Fault>& faults, const Building& building, const Transform& placement) {
    std::ostringstream out;
    out.precision(3);
    out << std::fixed;
    const auto print = [&](const char* word, Vec3 place) {
        const Vec3 world = placement.apply(place);
        out << word << world.x << ',' << world.y << ',' << world.z << " (own " << place.x << ',' << place.y
            << ',' << place.z << ") by [" << building.parts_near(place, 0.6) << ']';
    };
    for (const std::string_view kind : {Fault::missing, Fault::cut, Fault::extra, Fault::joined}) {
        const std::size_t most = kind == Fault::joined || kind == Fault::cut ? 1 : 4;
        std::vector<Vec3> shown;
        for (const Fault& fault : faults) {
            const auto is_near = [&](Vec3 place) { return distance(place, fault.at) < 1.5; };
            if (fault.kind != kind || shown.size() == most || std::ranges::any_of(shown, is_near)) continue;
            shown.push_back(fault.at);
            out << "  " << kind << " (" << std::ranges::count(faults, kind, &Fault::kind) << " probes)";
            print(" at ", fault.at);
            if (fault.from != fault.at) print(" from ", fault.from);
            out << '\n';
        }
    }
    return out.str();
}

}  // namespace wend::testing
