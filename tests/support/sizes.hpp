// Scenes for bodies of many sizes, and checks against meshes that are baked for each.
#pragma once

#include <iostream>
#include <vector>

#include "support/worlds.hpp"

namespace wend::testing {

/// Metres of radius within which a mesh for a person, and one baked for the body, may disagree on a gap.
inline constexpr double gap_tolerance = 0.06;
/// Metres by which any baked mesh may stand nearer a wall than its radius, and a millimetre.
inline constexpr double wall_tolerance = 0.031;

/// Metres by which the sharp corner of a person's mesh may stand out from where the person fits.
inline constexpr double corner_tolerance = 0.135;

/// Tall solids on level ground, with a measure of the way to them that knows nothing of any mesh.
class Warren {
public:
    static constexpr double side = 40;

    explicit Warren(const Transform& placed = {}) : placement(placed) {
        level.placement = placement;
        level.add_floor({0, 0}, {side, side}, 0);
        add_outline({{0, 0}, {side, 0}, {side, side}, {0, side}});
    }

    /// An odd seed's solids stand at any angle. An even one's are in line, on whole metres.
    static Warren generated(std::uint64_t seed) {
        Random random(seed);
        const bool is_square = seed % 4 == 0;
        const Vec3 shift{random.between(-50, 50), 0, random.between(-50, 50)};
        Warren warren(is_square ? Transform{} : scenes::turned(random.between(0, tau), shift));
        const auto count = 12 + random.below(40);
        for (std::uint32_t i = 0; i < count; ++i) {
            const Vec3 centre{random.between(1, side - 1), 0, random.between(1, side - 1)};
            const double length = i % 3 == 0 ? random.between(0.1, 1) : random.between(1, 8);
            const double depth = i % 5 == 0 ? random.between(0.5, 2) : 0.1;
            if (seed % 2 == 1) {
                warren.add_solid(centre, {length, depth}, random.between(0, tau));
            } else {
                const VecXZ half{std::ceil(length), depth == 0.1 ? 0.125 : 1};
                warren.add_solid({std::floor(centre.x), 0, std::floor(centre.z)},
                                 i % 2 == 0 ? half : VecXZ{half.z, half.x}, 0);
            }
        }
        return warren;
    }

    /// A wall across x = 20, with doors of 1, 2 and 4 m about z = 8, 16 and 28.
    static Warren doors(const Transform& placed = {}) {
        Warren warren(placed);
        for (const auto& [from, to] : {std::pair{0.0, 7.5}, {8.5, 15.0}, {17.0, 26.0}, {30.0, side}})
            warren.add_solid({20, 0, (from + to) / 2}, {0.2, (to - from) / 2}, 0);
        return warren;
    }

    void add_solid(Vec3 centre, VecXZ half, double angle) {
        const Transform turn = scenes::turned(angle, centre);
        std::vector<VecXZ> outline;
        for (const VecXZ corner : {VecXZ{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}) {
            const Vec3 point = turn.apply({corner.x * half.x, 0, corner.z * half.z});
            outline.push_back({point.x, point.z});
        }
        level.add_prism(outline, -0.5, 9);
        add_outline(outline);
    }

    [[nodiscard]] Vec3 at(double x, double z) const { return placement.apply({x, 0, z}); }
    [[nodiscard]] Vec3 any_point(Random& random) const {
        const double x = random.between(0, side);
        return at(x, random.between(0, side));
    }

    /// Metres to the nearest solid or the edge of the ground.
    [[nodiscard]] double clearance(Vec3 point) const {
        double least = HUGE_VAL;
        for (const auto& [from, to] : sides_) {
            const Vec3 span = to - from;
            const double along = (point.x - from.x) * span.x + (point.z - from.z) * span.z;
            const double part = std::clamp(along / (span.x * span.x + span.z * span.z), 0.0, 1.0);
            least = std::min(least, plan_distance(point, between(from, to, part)));
        }
        return least;
    }
    /// The least along a line that starts and ends clear, or about 0 if it crosses a side.
    [[nodiscard]] double clearance(Vec3 from, Vec3 to) const {
        double least = clearance(to);
        const double whole = plan_distance(from, to);
        for (double done = 0; done < whole;) {
            const double here = clearance(between(from, to, done / whole));
            least = std::min(least, here);
            done += std::max(here - least, 0.02);
        }
        return least;
    }
    [[nodiscard]] double clearance(const Route& route) const {
        double least = HUGE_VAL;
        for (std::size_t i = 1; i < route.size(); ++i) {
            const RoutePoint& from = route.points()[i - 1];
            if (from.link == RoutePoint::no_link)
                least = std::min(least, clearance(from.position, route.points()[i].position));
        }
        return least;
    }

    Transform placement;
    scenes::Level level;

private:
    void add_outline(const std::vector<VecXZ>& outline) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const VecXZ next = outline[(i + 1) % outline.size()];
            sides_.emplace_back(at(outline[i].x, outline[i].z), at(next.x, next.z));
        }
    }

    std::vector<std::pair<Vec3, Vec3>> sides_;
};

/// Decks one over another, joined by ramps that double back and by a spiral, with pillars on each.
inline scenes::Level car_park(std::uint64_t seed) {
    Random random(seed);
    scenes::Level level;
    const double angle = seed % 3 == 0 ? 0 : random.between(0, tau);
    level.placement = scenes::turned(angle, {random.between(-20, 20), 0, random.between(-20, 20)});
    level.add_floor({-14, -14}, {24, 20}, 0);
    const double lane = random.between(2.5, 5);
    const double run = random.between(6, 9);
    for (int storey = 0; storey < 2; ++storey) {
        const double y = 5.0 * storey;
        level.add_ramp({0, 0}, {run, lane}, y, y + 2.5);
        level.add_floor({run, 0}, {run + lane, 2 * lane}, y + 2.5);
        level.add_ramp({0, lane}, {run, 2 * lane}, y + 5, y + 2.5);
        level.add_floor({-10, -4}, {0, 14}, y + 5);
    }
    level.add_spiral_stairs({.base = {14, 0, -8}, .outer_radius = 4.5, .rise = 6, .turns = 2, .steps = 48});
    for (int i = 0; i < 24; ++i) {
        const Vec3 base{random.between(-10, 0), 5.0 * (i % 3), random.between(-4, 14)};
        level.add_trunk(base, random.between(0.1, 0.4), 2.5, 4 + i % 3);
    }
    return level;
}

inline double length_in_plan(const Route& route) {
    double sum = 0;
    for (std::size_t i = 1; i < route.size(); ++i)
        sum += plan_distance(route.points()[i - 1].position, route.points()[i].position);
    return sum;
}

/// Walks a route with the mesh's own walker, and checks by its rays that `margin` metres are free all round.
inline ::testing::AssertionResult keeps_margin(MeshQuery& query, const Route& route, double margin,
                                               int filter = 0) {
    constexpr int rays = 16;
    MeshPoint here = query.nearest(route.points()[0].position, {.filter = filter}).value();
    for (std::size_t i = 1; i < route.size(); ++i) {
        const Vec3 from = route.points()[i - 1].position;
        const Vec3 to = route.points()[i].position;
        if (route.points()[i - 1].link != RoutePoint::no_link) {
            here = query.nearest(to, {.filter = filter}).value();
            continue;
        }
        const int paces = 1 + static_cast<int>(plan_distance(from, to) / 0.4);
        for (int pace = 1; pace <= paces; ++pace) {
            const StraightLine line =
                query.straight(here, between(from, to, 1.0 * pace / paces), {.filter = filter}).value();
            here = line.stop;
            if (!line.clear) return ::testing::AssertionFailure() << "stretch " << i << " meets a wall";
            for (int ray = 0; ray < rays && margin > 0; ++ray) {
                const double angle = tau * (ray + 0.37 * pace) / rays;
                const Vec3 rim = here.position + Vec3{std::cos(angle), 0, std::sin(angle)} * margin;
                if (const double part = query.straight(here, rim)->fraction; part * margin < margin - 1e-3)
                    return ::testing::AssertionFailure()
                           << "stretch " << i << " keeps only " << part * margin << " m";
            }
        }
        if (std::abs(here.position.y - to.y) > 0.6)
            return ::testing::AssertionFailure() << "point " << i << " is on another storey";
    }
    return ::testing::AssertionSuccess();
}

/// A person's mesh set against three that are baked for one body: a little slimmer, as it is, and a little
/// wider.
class SizeTrial {
public:
    struct Tally {
        int trips = 0;
        int joined = 0;        ///< The body gets through.
        int too_cautious = 0;  ///< It does not, though a wider one does on its own mesh.
        int too_bold = 0;      ///< It does, though a slimmer one does not.
        int measured = 0;      ///< No gap on the way is in doubt.
        int off_length = 0;    ///< Of those, by over 2%.
        double worst_ratio = 1;
    };

    SizeTrial(const Ground& ground, double radius, MeshSettings settings = {}) : radius_(radius) {
        for (const double change : {-gap_tolerance, 0.0, gap_tolerance}) {
            settings.walker.radius = radius + change;
            if (Result<NavMesh> mesh = bake(ground, settings, {.threads = 1}))
                own_.push_back(std::move(*mesh));
        }
    }

    /// Tries trips between points of the widest mesh, and checks the margin of each path.
    void run(const NavMesh& shared, Random& random, int trips, Tally& tally) const {
        if (own_.size() < 3) return;
        MeshQuery query(shared);
        std::array<MeshQuery, 3> own{MeshQuery(own_[0]), MeshQuery(own_[1]), MeshQuery(own_[2])};
        const QueryOptions close{.reach = {0, 0.3}, .radius = radius_};
        Route route;
        for (int trip = 0; trip < trips; ++trip) {
            const Vec3 start = any_point(random);
            const Vec3 goal = any_point(random);
            const auto fits = [&](Vec3 point) {
                const Result<MeshPoint> found = query.nearest(point, close);
                return found && plan_distance(found->position, point) == 0;
            };
            if (!fits(start) || !fits(goal)) continue;
            std::array<double, 3> lengths{};
            bool is_on_all = true;
            for (std::size_t i = 0; i < 3; ++i) {
                const PathStatus status =
                    own[i].find_path(start, goal, route, {.reach = close.reach, .exact = true});
                lengths[i] = status == PathStatus::complete ? length_in_plan(route) : HUGE_VAL;
                is_on_all = is_on_all && status != PathStatus::off_map;
            }
            if (!is_on_all) continue;
            SCOPED_TRACE(::testing::Message() << "radius " << radius_ << ", trip " << trip);
            const PathStatus status = query.find_path(start, goal, route, {.radius = radius_});
            ASSERT_TRUE(status == PathStatus::complete || status == PathStatus::partial) << to_string(status);
            EXPECT_TRUE(
                keeps_margin(query, route, radius_ - shared.settings().walker.radius - corner_tolerance));
            EXPECT_EQ(query.reachable(start, goal, {.radius = radius_}).value(),
                      status == PathStatus::complete);
            count(status == PathStatus::complete ? length_in_plan(route) : HUGE_VAL, lengths, tally);
        }
    }

private:
    static void count(double length, const std::array<double, 3>& own, Tally& tally) {
        ++tally.trips;
        tally.joined += length < HUGE_VAL ? 1 : 0;
        tally.too_cautious += length == HUGE_VAL && own[2] < HUGE_VAL ? 1 : 0;
        tally.too_bold += length < HUGE_VAL && own[0] == HUGE_VAL ? 1 : 0;
        if (length == HUGE_VAL || own[0] == HUGE_VAL || own[1] == HUGE_VAL || own[2] == HUGE_VAL) return;
        // Where a gap is in doubt, any length between the slimmer body's and the wider one's is right.
        const bool is_in_doubt = own[2] > 1.02 * own[0];
        // The sharp corners of a baked mesh make its own paths a little long.
        const double ratio = length / std::clamp(length, std::min(own[0], own[1]),
                                                 is_in_doubt ? std::max(own[1], own[2]) : own[1]);
        ++tally.measured;
        tally.off_length += std::abs(ratio - 1) > 0.02 ? 1 : 0;
        if (std::abs(ratio - 1) > std::abs(tally.worst_ratio - 1)) tally.worst_ratio = ratio;
    }

    [[nodiscard]] Vec3 any_point(Random& random) const {
        const Box box = own_[2].bounds();
        const MeshQuery query(own_[2]);
        for (int tries = 0; tries < 1000; ++tries) {
            const Vec3 point{random.between(box.min.x, box.max.x),
                             random.between(box.min.y, box.max.y + 1e-3),
                             random.between(box.min.z, box.max.z)};
            if (const Result<MeshPoint> found = query.nearest(point, {.reach = {0, 4}}))
                return found->position;
        }
        return box.min;
    }

    double radius_;
    std::vector<NavMesh> own_;
};

inline void expect_agreement(const SizeTrial::Tally& tally) {
    std::cout << tally.trips << " trips, " << tally.joined << " joined, " << tally.measured << " measured, "
              << tally.off_length << " off by 2%, the worst at " << tally.worst_ratio << " times\n";
    EXPECT_GT(tally.joined, tally.trips / 4);
    EXPECT_LT(tally.joined, tally.trips);
    EXPECT_EQ(tally.too_cautious, 0);
    EXPECT_EQ(tally.too_bold, 0);
    // An ordinary search now and then takes the longer side of something.
    EXPECT_LE(tally.off_length, tally.measured / 1000);
}

}  // namespace wend::testing
