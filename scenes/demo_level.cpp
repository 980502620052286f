// Writes the demo level as a scene with its OBJ files, and prints the ends of a path across it. Or writes
// a level and a file of agents for `wend crowd`.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <wend/io/files.hpp>

#include <array>
#include <set>

#include "scenes/crowds.hpp"
#include "scenes/demo.hpp"
#include "scenes/forest.hpp"

namespace {

using namespace wend;
using scenes::Demo;

struct Part {
    std::string file;
    int area;
};

std::vector<Part> demo_parts() {
    return {{"hills.obj", Demo::grass}, {"stone.obj", Demo::paving}, {"timber.obj", Demo::timber}};
}

std::string obj_of_area(const scenes::Level& level, int area) {
    std::string vertices;
    std::string faces;
    std::vector<std::size_t> numbers(level.positions.size() / 3);  // From 1; 0 until written.
    std::size_t written = 0;
    const auto number_of = [&](std::size_t vertex) {
        if (numbers[vertex] == 0) {
            numbers[vertex] = ++written;
            vertices +=
                fmt::format("v {}\n", fmt::join(std::span(level.positions).subspan(vertex * 3, 3), " "));
        }
        return numbers[vertex];
    };
    for (std::size_t triangle = 0; triangle < level.triangle_count(); ++triangle) {
        if (level.areas[triangle] != area) continue;
        faces += 'f';
        for (const std::uint32_t vertex : std::span(level.indices).subspan(triangle * 3, 3)) {
            faces += fmt::format(" {}", number_of(vertex));
        }
        faces += '\n';
    }
    return vertices + faces;
}

std::string to_json(const Part& part) {
    return fmt::format(R"({{"file": "{}", "area": {}}})", part.file, part.area);
}

std::string to_json(const Cylinder& cylinder) {
    return fmt::format(R"({{"base": [{}, {}, {}], "radius": {}, "height": {}, "area": {}}})", cylinder.base.x,
                       cylinder.base.y, cylinder.base.z, cylinder.radius, cylinder.height, cylinder.area);
}

std::string to_json(const scenes::Patch& patch) {
    std::vector<std::string> points;
    points.reserve(patch.points.size());
    for (const VecXZ point : patch.points) points.push_back(fmt::format("[{}, {}]", point.x, point.z));
    return fmt::format(R"({{"points": [{}], "y_min": {}, "y_max": {}, "area": {}}})", fmt::join(points, ", "),
                       patch.y_min, patch.y_max, patch.area);
}

template <class Items>
std::string json_member(std::string_view name, const Items& items) {
    std::vector<std::string> lines;
    lines.reserve(items.size());
    for (const auto& item : items) lines.push_back(to_json(item));
    return fmt::format("  \"{}\": [\n    {}\n  ]", name, fmt::join(lines, ",\n    "));
}

std::string scene_json(const Demo& demo) {
    return fmt::format("{{\n{},\n{},\n{}\n}}\n", json_member("geometry", demo_parts()),
                       json_member("cylinders", demo.cylinders), json_member("footprints", demo.patches));
}

Result<> write_scene(const Demo& demo, const std::filesystem::path& folder) {
    for (const Part& part : demo_parts()) {
        const Result<> written = io::write_file(folder / part.file, obj_of_area(demo.level, part.area));
        if (!written) return written;
    }
    return io::write_file(folder / "demo.json", scene_json(demo));
}

scenes::CrowdScene crowd_in_forest() {
    scenes::CrowdScene scene{.level = scenes::forest()};
    scene.agents = scenes::wanderers(scene.bake(), 10'000, {512, 512}, 1024, 100);
    return scene;
}

Result<> write_crowd(const std::string& name, const std::filesystem::path& folder) {
    const scenes::CrowdScene scene =
        name == "forest" ? crowd_in_forest() : scenes::crowd_scene("door_both_ways");
    std::vector<Part> pieces;
    for (const int area : std::set<int>(scene.level.areas.begin(), scene.level.areas.end())) {
        pieces.push_back({fmt::format("{}{}.obj", name, area), area});
        if (auto written = io::write_file(folder / pieces.back().file, obj_of_area(scene.level, area));
            !written)
            return written;
    }
    std::string rows = "x,y,z,goal_x,goal_y,goal_z,radius,speed\n";
    for (const auto& [start, goal, settings] : scene.agents) {
        const Vec3 end = goal.value_or(start);
        rows +=
            fmt::format("{:.3f},{},{}\n", fmt::join({start.x, start.y, start.z, end.x, end.y, end.z}, ","),
                        settings.radius == 0 ? scene.mesh.walker.radius : settings.radius, settings.speed);
    }
    if (auto written = io::write_file(folder / (name + ".csv"), rows); !written) return written;
    return io::write_file(folder / (name + ".json"),
                          fmt::format("{{\n{}\n}}\n", json_member("geometry", pieces)));
}

void print_point(std::string_view name, Vec3 point) {
    fmt::print("{} {:.2f},{:.2f},{:.2f}\n", name, point.x, point.y, point.z);
}

Result<> write_level(const std::string& name, const std::filesystem::path& folder) {
    std::error_code cause;
    std::filesystem::create_directories(folder, cause);
    if (cause) return Error(ErrorCode::file, folder.string(), ": cannot make the folder: ", cause.message());
    if (name != "demo") return write_crowd(name, folder);
    const Demo demo = scenes::demo();
    if (auto written = write_scene(demo, folder); !written) return written;
    print_point("from", demo.from);
    print_point("to", demo.to);
    return {};
}

}  // namespace

int main(int count, char** arguments) try {
    const std::string name = count == 3 ? arguments[2] : "demo";
    if (count < 2 || count > 3 || arguments[1][0] == '-' ||
        (name != "demo" && name != "door" && name != "forest")) {
        std::fputs(
            "usage: wend-demo-level DIR [demo|door|forest]\n"
            "Writes DIR/NAME.json and its OBJ files, and for door and forest the agents, NAME.csv.\n",
            stderr);
        return 2;
    }
    if (const Result<> written = write_level(name, arguments[1]); !written) {
        fmt::print(stderr, "wend-demo-level: {}\n", written.error().message());
        return 2;
    }
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "wend-demo-level: %s\n", failure.what());
    return 2;
}
