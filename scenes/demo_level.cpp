// Writes the demo level as a scene with its OBJ files, and prints the ends of a way across it.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <wend/io/files.hpp>

#include <array>

#include "scenes/demo.hpp"

namespace {

using namespace wend;
using scenes::Demo;

struct Part {
    std::string_view file;
    int area;
};

constexpr std::array<Part, 3> parts{
    {{"hills.obj", Demo::grass}, {"stone.obj", Demo::paving}, {"timber.obj", Demo::timber}}};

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
    return fmt::format("{{\n{},\n{},\n{}\n}}\n", json_member("geometry", parts),
                       json_member("cylinders", demo.cylinders), json_member("footprints", demo.patches));
}

Result<> write_scene(const Demo& demo, const std::filesystem::path& folder) {
    std::error_code cause;
    std::filesystem::create_directories(folder, cause);
    if (cause) return Error(ErrorCode::file, folder.string(), ": cannot make the folder: ", cause.message());
    for (const Part& part : parts) {
        const Result<> written = io::write_file(folder / part.file, obj_of_area(demo.level, part.area));
        if (!written) return written;
    }
    return io::write_file(folder / "demo.json", scene_json(demo));
}

void print_point(std::string_view name, Vec3 point) {
    fmt::print("{} {:.2f},{:.2f},{:.2f}\n", name, point.x, point.y, point.z);
}

}  // namespace

int main(int count, char** arguments) try {
    if (count != 2 || arguments[1][0] == '-') {
        std::fputs("usage: wend-demo-level DIR\nWrites DIR/demo.json and its OBJ files.\n", stderr);
        return 2;
    }
    const Demo demo = scenes::demo();
    if (const Result<> written = write_scene(demo, arguments[1]); !written) {
        fmt::print(stderr, "wend-demo-level: {}\n", written.error().message());
        return 2;
    }
    print_point("from", demo.from);
    print_point("to", demo.to);
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "wend-demo-level: %s\n", failure.what());
    return 2;
}
