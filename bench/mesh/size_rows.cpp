// What it costs to serve larger bodies from the mesh that was baked for a person.
#include "bench/mesh/contest.hpp"
#include "bench/mesh/measures.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

/// A point of the ground, moved to where the body fits on every side's mesh.
std::optional<Vec3> draw_fitting(const Site& site, std::span<const Side> sides, Random& random) {
    Vec3 point = site.points().draw(random);
    for (const Side& side : sides) {
        const std::optional<peer::Spot> moved = side.navigator->nearest(point);
        if (!moved) return std::nullopt;
        point = moved->position;
    }
    const auto leaves_it = [&](const Side& side) {
        const std::optional<peer::Spot> moved = side.navigator->nearest(point);
        return moved && plan_distance(moved->position, point) < 1e-3;
    };
    return std::ranges::all_of(sides, leaves_it) ? std::optional(point) : std::nullopt;
}

std::vector<double> micros_of_pass(peer::Navigator& navigator, std::span<const Query> queries) {
    const double reading = cost_of(thread_seconds);
    std::vector<double> micros;
    micros.reserve(queries.size());
    for (const Query& query : queries)
        micros.push_back((seconds_of([&] { return navigator.find_path(query.from, query.to); }) - reading) *
                         1e6);
    return micros;
}

/// The first pass over a mesh that has served only its own walker, against the second.
std::vector<Figure> cold_figures(const Site& site, double radius, std::span<const Query> queries) {
    const NavMesh mesh = bake_with_wend(site.level());
    micros_of_pass(*peer::navigate(mesh), queries);
    const std::unique_ptr<peer::Navigator> navigator = peer::navigate(mesh, {.radius = radius});
    const std::vector<double> cold = micros_of_pass(*navigator, queries);
    const std::vector<double> warm = micros_of_pass(*navigator, queries);
    return {{"cold_ratio", mean(cold) / mean(warm)},
            {"cold_pass_millis", mean(cold) * static_cast<double>(cold.size()) / 1e3},
            {"warm_pass_millis", mean(warm) * static_cast<double>(warm.size()) / 1e3},
            {"worst_cold_micros", std::ranges::max(cold)}};
}

std::vector<Vec3> middles_of_polygons(const NavMesh& mesh) {
    std::pmr::vector<PolygonRef> polygons;
    std::pmr::vector<PolygonSide> sides;
    mesh.polygons(polygons);
    std::vector<Vec3> middles;
    for (const PolygonRef polygon : polygons) {
        peer::or_throw(mesh.polygon_sides(polygon, sides));
        Vec3 sum;
        for (const PolygonSide& side : sides) sum = sum + side.from;
        middles.push_back(sum * (1 / static_cast<double>(sides.size())));
    }
    return middles;
}

/// Long paths between any two points, and the start of one from each polygon, which reaches the dead ends.
void go_all_over(const Site& site, const NavMesh& mesh, double radius) {
    constexpr std::uint64_t short_search = 30;
    MeshQuery query(mesh, std::pmr::get_default_resource());
    Route route;
    Random random(2);
    for (std::size_t count = 0; count < site.options().queries / 2; ++count) {
        const Vec3 from = site.points().draw(random);
        query.find_path(from, site.points().draw(random), route, {.radius = radius});
    }
    for (const Vec3 from : middles_of_polygons(mesh))
        query.find_path(from, site.points().draw(random), route, {.budget = short_search, .radius = radius});
}

}  // namespace

Outcome race_wide_paths(Site& site, double radius) {
    const std::vector<Side> sides = site.sides({.radius = radius});
    const auto draw = [&](Random& random) -> std::optional<Query> {
        const std::optional<Vec3> from = draw_fitting(site, sides, random);
        const std::optional<Vec3> to = draw_fitting(site, sides, random);
        if (!from || !to) return std::nullopt;
        return Query{*from, *to};
    };
    std::vector<Query> timed;
    Outcome outcome = race_paths(site, {.draw = draw, .radius = radius, .timed = &timed});
    if (outcome.skipped.empty())
        std::ranges::copy(cold_figures(site, radius, timed), std::back_inserter(outcome.figures));
    return outcome;
}

Outcome measure_size_memory(Site& site) {
    CountingResource memory;
    Ground ground;
    peer::or_throw(ground.add_triangles(site.level().triangles()));
    const NavMesh mesh = peer::or_throw(bake(ground, {}, {.threads = 1, .memory = &memory}));
    go_all_over(site, mesh, 0);
    const Entry baked{"the baked size", {{"bytes", static_cast<double>(memory.bytes())}}};
    for (const double radius : {0.35, 0.5, 0.75, 1.0, 1.5}) go_all_over(site, mesh, radius);
    const Entry all{"five sizes", {{"bytes", static_cast<double>(memory.bytes())}}};
    return {.ratio = all.figures[0].value / baked.figures[0].value,
            .against = baked.name,
            .entries = {all, baked}};
}

}  // namespace wend::bench
