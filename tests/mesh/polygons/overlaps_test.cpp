// Pieces that overlap in one plane, against the rectangles that they were modelled from.
#include <numbers>
#include <numeric>
#include <set>

#include "mesh/modelled.hpp"
#include "support/refusal.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

VecXZ turned(VecXZ point, double angle) {
    return {point.x * std::cos(angle) - point.z * std::sin(angle),
            point.x * std::sin(angle) + point.z * std::cos(angle)};
}

struct Rectangle {
    VecXZ middle;
    VecXZ half;
    double angle = 0;
    int storey = 0;
    int area = 1;

    /// `u` and `v` are from -1 to 1.
    [[nodiscard]] VecXZ at(double u, double v) const {
        return middle + turned({u * half.x, v * half.z}, angle);
    }
    /// Metres by which a point is inside; negative outside.
    [[nodiscard]] double depth(VecXZ point) const {
        const VecXZ local = turned(point - middle, -angle);
        return std::min(half.x - std::abs(local.x), half.z - std::abs(local.z));
    }
};

/// Rectangles on two storeys of one slope. On a grid they share lines and corners, abut, and repeat.
class Pile {
public:
    explicit Pile(std::uint64_t seed) : random_(seed), on_grid_(seed % 2 == 0) {
        angle_ = seed % 3 == 0 ? 0 : random_.between(0, 6);
        grade_ = seed % 5 < 3 ? 0 : random_.between(-0.6, 0.6);
        for (std::uint32_t count = 2 + random_.below(14); count > 0; --count) {
            Rectangle piece = !pieces.empty() && random_.below(8) == 0
                                  ? pieces[random_.below(detail::count_of(pieces))]
                                  : any_rectangle();
            piece.area = seed % 7 < 3 ? 1 : 1 + static_cast<int>(random_.below(3));
            pieces.push_back(piece);
            add_faces(piece);
        }
    }

    /// Rounded to a micrometre, as in a file.
    [[nodiscard]] Vec3 world(VecXZ point, int storey) const {
        const VecXZ at = turned(point, angle_);
        const auto written = [](double value) { return std::round(value * 1e6) / 1e6; };
        return {written(at.x + 40), written(point.x * grade_ + 2.5 * storey), written(at.z - 70)};
    }

    /// The last piece that holds a point, or -1.
    [[nodiscard]] int top_at(VecXZ point, int storey) const {
        int top = -1;
        for (int i = 0; i < std::ssize(pieces); ++i)
            top = pieces[i].storey == storey && pieces[i].depth(point) > 0 ? i : top;
        return top;
    }

    /// Whether some sides are too near for the answer at a point to be sure.
    [[nodiscard]] bool is_doubtful(VecXZ point) const {
        return std::ranges::any_of(
            pieces, [&](const Rectangle& piece) { return std::abs(piece.depth(point)) < 0.003; });
    }

    /// For each piece, the first that it leads to, by overlaps of over `margin` metres.
    [[nodiscard]] std::vector<std::size_t> groups(double margin) const {
        std::vector<std::size_t> group(pieces.size());
        std::iota(group.begin(), group.end(), 0U);
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            for (std::size_t k = 0; k < i; ++k) {
                if (meet(pieces[i], pieces[k], margin)) std::ranges::replace(group, +group[i], +group[k]);
            }
        }
        return group;
    }

    std::vector<Rectangle> pieces;
    Model model;

private:
    Rectangle any_rectangle() {
        const int storey = random_.below(4) == 0 ? 1 : 0;
        if (!on_grid_) {
            return {{random_.between(0, 12), random_.between(0, 12)},
                    {random_.between(0.2, 4), random_.between(0.2, 4)},
                    random_.between(0, 6),
                    storey};
        }
        const VecXZ half{0.5 * (1 + random_.below(5)), 0.5 * (1 + random_.below(5))};
        const double lip = random_.below(3) == 0 ? 0.02 : 0;
        return {
            VecXZ{1.0 * random_.below(8), 1.0 * random_.below(8)} + half, {half.x + lip, half.z}, 0, storey};
    }

    /// By the axes that could part them. On a grid, sides that abut meet too, but corners do not.
    [[nodiscard]] bool meet(const Rectangle& one, const Rectangle& other, double margin) const {
        using std::numbers::pi;
        std::vector<double> depths;
        for (const double angle : {one.angle, one.angle + pi / 2, other.angle, other.angle + pi / 2}) {
            const auto radius = [&](const Rectangle& piece) {
                return piece.half.x * std::abs(std::cos(piece.angle - angle)) +
                       piece.half.z * std::abs(std::sin(piece.angle - angle));
            };
            depths.push_back(radius(one) + radius(other) -
                             std::abs(turned(one.middle - other.middle, -angle).x));
        }
        const auto [least, most] = std::ranges::minmax(depths);
        return one.storey == other.storey && (on_grid_ ? least > -1e-9 && most > 1e-9 : least > margin);
    }

    /// As quads, triangles or concave faces, in either winding.
    void add_faces(const Rectangle& piece) {
        const std::uint32_t cells = 1 + random_.below(3);
        const std::uint32_t style = random_.below(4);
        const bool reversed = random_.below(5) == 0;
        for (std::uint32_t cell = 0; cell < cells * cells; ++cell) {
            const std::uint32_t row = cell / cells;
            const auto add = [&](std::initializer_list<VecXZ> corners) {
                std::vector<Vec3> face;
                for (const VecXZ corner : corners) {
                    const VecXZ at =
                        piece.at(2 * (cell % cells + corner.x) / cells - 1, 2 * (row + corner.z) / cells - 1);
                    face.push_back(world(at, piece.storey));
                }
                if (reversed) std::ranges::reverse(face);
                model.add(face, piece.area);
            };
            if (style == 0) {
                add({{0, 0}, {0, 1}, {1, 1}, {1, 0}});
            } else if (style == 1) {
                add({{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0.5, 0.5}});
                add({{0, 0}, {0.5, 0.5}, {1, 0}});
            } else {
                add({{0, 0}, {0, 1}, {1, style - 2.0}});
                add({{0, 3.0 - style}, {1, 1}, {1, 0}});
            }
        }
    }

    Random random_;
    bool on_grid_;
    double angle_ = 0;
    double grade_ = 0;
};

/// Ground, its area and height, and no wall but where the union ends.
void expect_union_at(const Pile& pile, MeshQuery& query, VecXZ point, int storey) {
    const int top = pile.top_at(point, storey);
    const Vec3 position = pile.world(point, storey);
    const Result<MeshPoint> found = query.nearest(position, {.reach = {0, 0.5}});
    ASSERT_EQ(found.ok(), top >= 0);
    if (!found) return;
    EXPECT_EQ(found->area, pile.pieces[top].area);
    EXPECT_NEAR(found->position.y, position.y, 2e-3);
    double clear = 0;
    for (const Rectangle& piece : pile.pieces)
        clear = std::max(clear, piece.storey == storey ? piece.depth(point) : 0);
    EXPECT_GT(query.distance_to_wall(*found, 10).value().distance, clear - 0.003);
}

void expect_connections(const Pile& pile, const NavMesh& mesh) {
    MeshQuery query(mesh);
    const std::vector<std::size_t> sure = pile.groups(0.003);
    const std::vector<std::size_t> possible = pile.groups(-0.003);
    // Ground that is left twice, or a scrap, would be an island of its own.
    EXPECT_LE(mesh.island_count(), std::set(sure.begin(), sure.end()).size());
    const auto middle = [&](std::size_t i) {
        return pile.world(pile.pieces[i].middle, pile.pieces[i].storey);
    };
    Route route;
    for (std::size_t i = 0; i < sure.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            const bool complete = query.find_path(middle(i), middle(k), route) == PathStatus::complete;
            EXPECT_TRUE(complete ? possible[i] == possible[k] : sure[i] != sure[k]) << i << " to " << k;
        }
    }
}

TEST(Overlaps, BecomeTheirUnion) {
    for (std::uint64_t seed = 0; seed < seeds(210) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Pile pile(seed);
        const NavMesh mesh = pile.model.mesh({.merge = seed % 11 != 0});
        check_polygons(mesh);
        expect_connections(pile, mesh);
        MeshQuery query(mesh);
        Random random(seed);
        for (int i = 0; i < 400 && !HasFailure(); ++i) {
            const VecXZ point{random.between(-2, 14), random.between(-2, 14)};
            if (!pile.is_doubtful(point)) expect_union_at(pile, query, point, i % 4 == 0 ? 1 : 0);
        }
    }
}

bool connects(const NavMesh& mesh, Vec3 from, Vec3 to) {
    Route route;
    return MeshQuery(mesh).find_path(from, to, route) == PathStatus::complete;
}

TEST(Overlaps, CountTheirGroundOnceAndWarnOfNothing) {
    Model model;
    model.add_slab({0, 0, 0}, {6, 0, 4});
    model.add_slab({5, 0, 1}, {9, 0, 6}, 2);
    model.add_slab({1, 0, 1}, {2, 0, 2}, 3);
    std::pmr::vector<std::pmr::string> warnings;
    const NavMesh mesh = model.mesh({.warnings = &warnings});
    EXPECT_NEAR(mesh.walkable_area(1), 20, 1e-5);
    EXPECT_NEAR(mesh.walkable_area(2), 20, 1e-5);
    EXPECT_NEAR(mesh.walkable_area(3), 1, 1e-5);
    EXPECT_NEAR(check_polygons(mesh), 30, 1e-5);
    EXPECT_TRUE(warnings.empty());
}

TEST(Overlaps, LeaveARampOverAFloorAndALowDeckApart) {
    Model model;
    model.add_slab({0, 0, 0}, {10, 0, 10});
    model.add_slab({8, 0, 0}, {14, 0, 10});
    model.add_slab({2, 0, 2}, {12, 3, 4});
    model.add_slab({2, 0.05, 6}, {12, 0.05, 8});
    const NavMesh mesh = model.mesh();
    EXPECT_NEAR(mesh.walkable_area(), 140 + 20 + 20, 1e-5);
    EXPECT_EQ(mesh.island_count(), 3U);
}

TEST(Overlaps, KeepTheRampOrStepThatACoveredLandingLeadsTo) {
    for (int kind = 0; kind < 4; ++kind) {
        SCOPED_TRACE(kind);
        const double foot = kind < 2 ? 0 : 0.3;
        Model model;
        if (kind % 2 == 0) model.add_slab({0, 0, 0}, {20, 0, 11});
        model.add_slab({2, 0, 3}, {5, 0, 7});
        model.add_slab({5, foot, 4}, {11, 3, 6});
        if (kind % 2 == 1) model.add_slab({0, 0, 0}, {20, 0, 11});
        const NavMesh mesh = model.mesh();
        EXPECT_NEAR(mesh.walkable_area(), 220 + 12, 1e-5);
        EXPECT_TRUE(connects(mesh, {19, 0, 1}, {11, 3, 5}));
        EXPECT_TRUE(connects(mesh, {1, 0, 5}, {10, 0, 5}));
    }
}

TEST(Overlaps, KeepARampAtAnyTurnInAnyPile) {
    for (std::uint64_t seed = 1; seed < seeds(200) && !HasFailure(); seed += 2) {
        SCOPED_TRACE(seed);
        Pile pile(seed);
        const Rectangle& landing = pile.pieces[0];
        const auto at = [&](double u, double v, double rise) {
            return pile.world(landing.at(u, v), landing.storey) + Vec3{0, rise, 0};
        };
        const double end = 1 + 3 / landing.half.x;
        pile.model.add({at(1, -0.5, 0), at(1, 0.6, 0), at(end, 0.6, 1.2), at(end, -0.5, 1.2)});
        const NavMesh mesh = pile.model.mesh();
        check_polygons(mesh);
        EXPECT_TRUE(connects(mesh, at(0, 0, 0), at(end, 0, 1.2)));
    }
}

TEST(Overlaps, JoinPlateausThatHaveNoWalls) {
    Model model;
    for (const Vec3 middle : {Vec3{0, 2, 0}, Vec3{3, 2, 1}}) {
        const std::vector<Vec3> top{{-2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {2, 0, -2}};
        model.add({middle + top[0], middle + top[1], middle + top[2], middle + top[3]});
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec3 foot = middle - Vec3{0, 2, 0};
            const Vec3 next = top[(i + 1) % 4];
            model.add({middle + top[i], foot + top[i] * 2.7, foot + next * 2.7, middle + next});
        }
    }
    EXPECT_TRUE(connects(model.mesh(), {-1, 2, -1}, {4, 2, 2}));
}

TEST(Overlaps, OfFineFloorsAreFoundFarFromAnyRim) {
    Model model;
    for (const double shift : {0.0, 3.3}) {
        for (int i = 0; i < 1600; ++i) {
            const int row = i / 40;
            const Vec3 low{i % 40 + shift, 0, row + shift};
            model.add_slab(low, low + Vec3{1, 0, 1});
        }
    }
    const NavMesh mesh = model.mesh();
    EXPECT_NEAR(mesh.walkable_area(), 3200 - 36.7 * 36.7, 1e-3);
    EXPECT_NEAR(check_polygons(mesh), 4 * 43.3, 1e-3);
}

TEST(Overlaps, AreRefusedInAPileOfThousands) {
    Model model;
    Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const Vec3 low{random.between(0, 40), 0, random.between(0, 40)};
        model.add_slab(low, low + Vec3{50, 0, 50});
    }
    EXPECT_TRUE(
        refused_with(NavMesh::from_polygons(model.polygons()), ErrorCode::over_limit, "overlap one another"));
}

}  // namespace
}  // namespace wend::testing
