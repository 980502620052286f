// Other tools' navmeshes: Polyanya's text and Detour's tiles.
#include <wend/io/files.hpp>

#include "fuzz/input_files.hpp"
#include "fuzz/mesh_use.hpp"

namespace wend::fuzz {
namespace {

Result<> run_import(std::string_view input) {
    const InputFiles files(input);
    Result<NavMesh> mesh = io::load_mesh(files.first());
    if (mesh) use_mesh(*mesh);
    return files.outcome(mesh);
}

template <class T>
std::string fields(std::initializer_list<T> values) {
    return as_text(std::as_bytes(std::span(values)));
}

/// 4 m square from `x`: two triangles, one with a bump in its detail, and a connection between them.
std::string detour_tile(float x) {
    const auto words = fields<std::uint32_t>;
    const auto shorts = fields<std::uint16_t>;
    const auto floats = fields<float>;
    const std::string header = "VAND" + words({7, 0, 0, 0, 0, 3, 6, 0, 2, 1, 4, 0, 1, 2}) +
                               floats({2, 0.5, 0.75, x, 0, 0, x + 4, 1, 4, 4});
    const std::string vertices =
        floats({x, 0, 0, x, 0, 4, x + 4, 0, 4, x + 4, 0, 0, x + 1, 0, 3, x + 3, 0, 1});
    const std::string polygons = words({0}) + shorts({0, 1, 2, 0, 0, 0, 0x8004, 0, 2, 0, 0, 0, 1, 0x3f03}) +
                                 words({0}) + shorts({0, 2, 3, 0, 0, 0, 1, 0x8000, 0, 0, 0, 0, 1, 0x0103}) +
                                 words({0}) + shorts({4, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0x4002});
    const std::string details = words({0, 0, 0x0301, 1, 3, 0x0100}) + floats({x + 1, 0.3F, 3}) +
                                fields<std::uint8_t>({0, 1, 3, 0, 1, 2, 3, 0, 2, 0, 3, 0, 0, 1, 2, 0});
    const std::string connection = floats({x + 1, 0, 3, x + 3, 0, 1, 0.5}) + shorts({2, 1}) + words({5});
    return header + vertices + polygons + details + connection;
}

std::string detour_set() {
    std::string file = "TESM" + fields<std::uint32_t>({1, 2}) + std::string(28, '\0');
    for (const float x : {0.0F, 4.0F}) {
        const std::string tile = detour_tile(x);
        file += fields<std::uint32_t>({1, static_cast<std::uint32_t>(tile.size())}) + tile;
    }
    return file;
}

Seeds import_seeds() {
    return {"a.bin\n" + detour_tile(0), "a.bin\n" + detour_set(),
            "a.mesh\nmesh\n2\n5 2\n0 0 2 0 -1\n4 0 3 0 1 -1\n4 4 3 0 1 -1\n0 4 2 0 -1\n7 2.5 2 1 -1\n"
            "4 0 1 2 3 -1 -1 1 -1\n3 1 4 2 0 -1 -1\n",
            "a.mesh\nmesh 3 # a ring\n8 5\n0 0\n9 0\n9 9\n0 9\n3 3\n6 3\n6 6\n3 6\n1 4 1 2 6 5 4 0 2 -5\n"
            "1 4 2 3 7 6 1 0 3 -5\n1 4 3 4 8 7 2 0 4 -5\n1 4 4 1 5 8 3 0 1 -5\n0 4 5 6 7 8 -4 -1 -2 -3\n"};
}

}  // namespace

Target import_target() { return {"import", import_seeds, run_import}; }

}  // namespace wend::fuzz
