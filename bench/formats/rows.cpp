#include "bench/formats/rows.hpp"

#include <assimp/scene.h>
#include <unistd.h>
#include <assimp/Importer.hpp>
#include <wend/base/random.hpp>
#include <wend/io/files.hpp>
#include <wend/io/ground_file.hpp>

#include <algorithm>
#include <cmath>

#include "bench/formats/fbx_writer.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

void add_bare_quad(FbxMesh& mesh, int a, int b, int c, int d) {
    mesh.corners.insert(mesh.corners.end(), {a, b, ~c, a, c, ~d});
}

FbxMesh bare_terrain(std::size_t triangles) {
    const int side = static_cast<int>(std::sqrt(static_cast<double>(triangles) / 2)) + 2;
    Random random(1);
    FbxMesh mesh;
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            mesh.positions.insert(mesh.positions.end(), {100.0 * x, random.between(0, 50), 100.0 * z});
            const int at = z * side + x;
            if (x > 0 && z > 0) add_bare_quad(mesh, at - side - 1, at - 1, at, at - side);
        }
    }
    return mesh;
}

/// Closed shapes, which a `Ground` has to find.
FbxMesh bare_boxes(std::size_t triangles) {
    constexpr std::array<std::array<int, 4>, 6> sides{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    Random random(2);
    FbxMesh mesh;
    for (int first = 0; mesh.corners.size() < 3 * triangles; first += 8) {
        const VecXZ at{random.between(0, 1e5), random.between(0, 1e5)};
        for (int i = 0; i < 8; ++i)
            mesh.positions.insert(mesh.positions.end(),
                                  {at.x + 100 * (i & 1), 100.0 * (i & 2), at.z + 100 * (i & 4)});
        for (const auto& [a, b, c, d] : sides)
            add_bare_quad(mesh, first + a, first + b, first + c, first + d);
    }
    return mesh;
}

/// With normals and texture coordinates, as exporters write them. Wend skips those, and assimp alone does
/// not.
FbxMesh textured_boxes(std::size_t triangles) {
    FbxMesh mesh = bare_boxes(triangles);
    mesh.normals.resize(3 * mesh.corners.size());
    for (std::size_t corner = 0; corner < mesh.corners.size(); ++corner) {
        const std::size_t side = corner / 6 % 6;
        const std::size_t axis = side / 2;
        mesh.normals[3 * corner + axis] = side % 2 == 0 ? -1 : 1;
        const auto vertex = static_cast<std::size_t>(std::max(mesh.corners[corner], ~mesh.corners[corner]));
        for (const std::size_t across : {(axis + 1) % 3, (axis + 2) % 3})
            mesh.texture_points.push_back(mesh.positions[3 * vertex + across] / 100);
    }
    return mesh;
}

struct FbxSample {
    const char* name;
    FbxMesh (*make)(std::size_t triangles);
    std::string (*encode)(const FbxMesh& mesh);
};

/// With every instance counted.
std::size_t triangles_by_assimp(const std::filesystem::path& file) {
    Assimp::Importer importer;
    const aiScene* const scene = importer.ReadFile(file.string(), 0);
    if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
    std::size_t triangles = 0;
    for (std::vector<const aiNode*> pending{scene->mRootNode}; !pending.empty();) {
        const aiNode& node = *pending.back();
        pending.pop_back();
        pending.insert(pending.end(), node.mChildren, node.mChildren + node.mNumChildren);
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            for (const aiFace& face :
                 std::span(scene->mMeshes[mesh]->mFaces, scene->mMeshes[mesh]->mNumFaces))
                triangles += std::max(face.mNumIndices, 2U) - 2;
        }
    }
    return triangles;
}

void race_fbx(const std::string& name, const std::filesystem::path& file, int rounds, Outcome& outcome) {
    std::size_t ours = 0;
    std::size_t theirs = 0;
    const std::array<Trial, 2> trials{
        [&] {
            return seconds_of([&] { return ours = peer::or_throw(io::load_ground(file)).triangle_count(); });
        },
        [&] { return seconds_of([&] { return theirs = triangles_by_assimp(file); }); }};
    const std::vector<double> seconds = best_seconds(trials, rounds);
    outcome.entries.push_back({name,
                               {{"ratio", seconds[0] / seconds[1]},
                                {"millis", 1000 * seconds[0]},
                                {"peer_millis", 1000 * seconds[1]},
                                {"triangles", static_cast<double>(ours)}}});
    outcome.ratio = std::max(outcome.ratio, seconds[0] / seconds[1]);
    outcome.condition = Condition{"both read the same number of triangles",
                                  ours == theirs && (!outcome.condition || outcome.condition->holds)};
}

Outcome measure_fbx(const std::vector<FbxSample>& samples, const Options& options) {
    Outcome outcome{.against = "assimp alone"};
    if (!options.level.empty()) {
        if (options.level.extension() != ".fbx") return skip("--level is not an .fbx");
        race_fbx(options.level.filename().string(), options.level, options.rounds, outcome);
        return outcome;
    }
    const std::size_t triangles = options.queries <= 100 ? 10'000 : 1'000'000;
    const auto file =
        std::filesystem::temp_directory_path() / ("wend-bench-" + std::to_string(getpid()) + ".fbx");
    for (const FbxSample& sample : samples) {
        peer::or_throw(io::write_file(file, sample.encode(sample.make(triangles))));
        race_fbx(sample.name, file, options.rounds, outcome);
    }
    std::filesystem::remove(file);
    return outcome;
}

}  // namespace

std::vector<Row> format_rows(const Options& options) {
    const auto row = [&](const char* name, const char* title, const std::vector<FbxSample>& samples) {
        return Row{name,
                   title,
                   1.5,
                   std::nullopt,
                   [=] { return measure_fbx(samples, options); },
                   Row::Better::lower};
    };
    return {row("fbx", "a million triangles of FBX into a Ground, worst file",
                {{"terrain, binary", bare_terrain, binary_fbx},
                 {"terrain, text", bare_terrain, text_fbx},
                 {"textured boxes, binary", textured_boxes, binary_fbx},
                 {"boxes, text", bare_boxes, text_fbx}}),
            row("fbx-bare-boxes", "the same, of closed shapes with positions alone",
                {{"boxes, binary", bare_boxes, binary_fbx}})};
}

}  // namespace wend::bench
