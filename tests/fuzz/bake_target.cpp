// A bake of shapes and settings, and a mesh of the same triangles as polygons.
//
// The input is lines of a letter and numbers. A number that is missing is 0.
#include <wend/bake/bake.hpp>
#include <wend/bake/explain.hpp>

#include <algorithm>
#include <charconv>
#include <tuple>

#include "fuzz/mesh_use.hpp"
#include "fuzz/target.hpp"
#include "io/typed_text.hpp"
#include "scenes/level.hpp"

namespace wend::fuzz {
namespace {

/// Few, so that runs are quick.
constexpr std::uint64_t most_cells = 20'000;

class Numbers {
public:
    explicit Numbers(std::string_view text) : rest_(text) {}

    /// It may be infinite or NaN.
    double real() {
        const std::string_view word = io::detail::take_word(rest_, " ");
        double value = 0;
        std::from_chars(std::to_address(word.begin()), std::to_address(word.end()), value);
        return value;
    }
    int whole(int most) { return static_cast<int>(std::fmin(std::fabs(real()), most)); }
    int area() { return whole(max_area + 1); }
    VecXZ pair() { return {real(), real()}; }
    Vec3 point() { return {real(), real(), real()}; }
    [[nodiscard]] bool empty() const { return rest_.empty(); }

private:
    std::string_view rest_;
};

struct Recipe {
    MeshSettings settings;
    std::vector<Vec3> corners;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint8_t> areas;
    Transform placement;
    Ground ground;

    void add_triangle(const std::array<Vec3, 3>& triangle, int area) {
        for (const Vec3 corner : triangle) {
            indices.push_back(static_cast<std::uint32_t>(corners.size()));
            corners.push_back(placement.apply(corner));
        }
        areas.push_back(static_cast<std::uint8_t>(area));
    }
};

void add_fan(Recipe& recipe, Numbers in) {
    const int area = in.area();
    const Vec3 hub = in.point();
    for (Vec3 last = in.point(); !in.empty();) {
        const Vec3 next = in.point();
        recipe.add_triangle({hub, std::exchange(last, next), next}, area);
    }
}

void add_box(Recipe& recipe, Numbers in) {
    scenes::Level cube;
    cube.add_box({0, 0, 0}, {1, 1, 1});
    const int area = in.area();
    const Vec3 low = in.point();
    const Vec3 size = in.point();
    const auto corner = [&](std::size_t triangle, std::size_t which) {
        const Vec3 unit = cube.corner(triangle, which);
        return low + Vec3{unit.x * size.x, unit.y * size.y, unit.z * size.z};
    };
    for (std::size_t i = 0; i < cube.triangle_count(); ++i)
        recipe.add_triangle({corner(i, 0), corner(i, 1), corner(i, 2)}, area);
}

Result<> add_heights(Ground& ground, Numbers in) {
    Heightmap map{
        .columns = static_cast<std::size_t>(in.whole(16)), .spacing = in.pair(), .origin = in.point()};
    std::vector<float> heights;
    while (!in.empty()) heights.push_back(static_cast<float>(std::clamp(in.real(), -1e38, 1e38)));
    map.rows = heights.size() / std::max<std::size_t>(map.columns, 1);
    map.heights = std::span(heights).first(map.rows * map.columns);
    return ground.add_heightmap(map);
}

Result<> add_outline(Ground& ground, Numbers in) {
    Footprint footprint{.y_min = in.real(), .y_max = in.real(), .area = in.area()};
    std::vector<VecXZ> points;
    while (!in.empty()) points.push_back(in.pair());
    footprint.points = points;
    return ground.add_footprint(footprint);
}

Result<> follow(Recipe& recipe, char letter, Numbers in) {
    MeshSettings& settings = recipe.settings;
    if (letter == 'w') settings.walker = {in.real(), in.real(), in.real(), in.real()};
    if (letter == 'o') settings.origin = in.pair();
    if (letter == 's') {
        for (double* field :
             {&settings.cell, &settings.tile_size, &settings.cell_height, &settings.height_error,
              &settings.min_island, &settings.max_drop, &settings.max_jump})
            *field = in.real();
    }
    if (letter == 't') settings.more_heights = {in.real(), in.real()};
    if (letter == 'm') {
        const double angle = in.real();
        recipe.placement = scenes::turned(angle, in.point());
    }
    if (letter == 'f') add_fan(recipe, in);
    if (letter == 'b') add_box(recipe, in);
    if (letter == 'h') return add_heights(recipe.ground, in);
    if (letter == 'p') return add_outline(recipe.ground, in);
    if (letter == 'c') return recipe.ground.add_cylinder({in.point(), in.real(), in.real(), in.area()});
    if (letter == 'l')
        return recipe.ground.add_link({.from = in.point(), .to = in.point(), .reach = in.real()});
    return {};
}

Result<> use_as_polygons(const Recipe& recipe, double weld) {
    Result<NavMesh> mesh = NavMesh::from_polygons(
        {.positions = std::span(recipe.corners), .indices = std::span(recipe.indices), .areas = recipe.areas},
        {.walker = recipe.settings.walker, .weld = weld, .more_heights = recipe.settings.more_heights});
    if (!mesh) return mesh.error();
    use_mesh(*mesh);
    return {};
}

Result<> use_baked(Recipe& recipe) {
    const Triangles triangles{.positions = std::span<const Vec3>(recipe.corners),
                              .indices = std::span<const std::uint32_t>(recipe.indices),
                              .areas = recipe.areas};
    if (auto added = recipe.ground.add_triangles(triangles); !added) return added;
    Result<NavMesh> mesh = bake(recipe.ground, recipe.settings, {.threads = 1, .max_cells = most_cells});
    if (!mesh) return mesh.error();
    use_mesh(*mesh);
    if (mesh->hash() % 8 == 0) std::ignore = explain(*mesh, recipe.ground, recipe.ground.bounds().min);
    return {};
}

Result<> run_bake(std::string_view input) {
    Recipe recipe;
    io::detail::FilledLines lines(input);
    for (std::string_view line; lines.next(line);) {
        Numbers in(line.substr(1));
        if (line[0] == 'n') return use_as_polygons(recipe, in.real());
        if (auto followed = follow(recipe, line[0], in); !followed) return followed;
    }
    return use_baked(recipe);
}

Seeds bake_seeds() {
    const std::string floor = "f 1 0 0 0 0 0 6 6 0 6 6 0 0\n";
    const std::string coarse = "w 0.35 1.8 0.55 45\ns 0.5 4 0.01 0.1 1 0 0\n";
    return {
        coarse + floor + "m 0.4 3 0 3\nb 2 0 -0.1 0 1.5 0.4 1\nb 1 -2 0 -1 0.3 3 0.3\n",
        coarse + floor + "f 2 1 0 1 1 0 3 6 3 3 6 3 1\nc 2 0 5 0.3 2 0\np -1 2 3 3 3 5 3 5 5\n",
        "s 0.5 4 0.01 0.1 0 3 2\n" + floor + "b 1 1 0 1 2 2 2\nf 1 7 0 0 7 0 4 9 0 2\nl 1 0 5 2 2 2 1\n",
        coarse + floor + "t 2.5 4\nb 1 1 2 1 2 2.2 5\nc 4 3 4 0.3 1 0\n",
        coarse + "o 1 -2\nh 3 2 2 0 0 0 0 0.5 0 1 0.2 0.4 nan 0 1\n",
        floor + "f 2 6 0 0 6 0 3 9 1 3 9 1 0\nf 1 6 0.2 3 6 0.2 6 8 0 5\nf 1 1 3 1 1 3 4 4 3 4\nn 0.001\n"};
}

}  // namespace

Target bake_target() { return {"bake", bake_seeds, run_bake}; }

}  // namespace wend::fuzz
