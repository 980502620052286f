// wend rebake
#include <fmt/core.h>
#include <wend/bake/rebaker.hpp>

#include "cli/baking.hpp"
#include "io/triangle_soup.hpp"

namespace wend::cli {
namespace {

/// It is read in the level's unit and axes. The names to leave out or label are the level's alone.
Result<> add(Ground& ground, const Addition& addition, const io::GroundOptions& level) {
    const Result<io::detail::TriangleSoup> soup =
        io::detail::read_triangles(addition.file, {.scale = level.scale,
                                                   .up = level.up,
                                                   .warnings = level.warnings,
                                                   .lenient = level.lenient,
                                                   .undeformed = level.undeformed,
                                                   .caller = level.caller});
    if (!soup) return soup.error();
    Triangles triangles{.positions = std::span(soup->vertices),
                        .indices = std::span(soup->indices),
                        .areas = soup->areas,
                        .transform = Transform::translation(addition.place)};
    if (!soup->double_sided.empty()) triangles.double_sided = std::span(soup->double_sided);
    const Result<PieceId> piece = ground.add_piece(triangles);
    if (!piece) return about(addition.file, piece.error());
    return {};
}

struct Rebaked {
    std::size_t tiles = 0;
    double seconds = 0;
};

Result<Rebaked> rebake(NavMesh& mesh, const RebakeArguments& arguments, std::vector<std::string>& warnings) {
    io::GroundOptions reading = arguments.reading;
    reading.warnings = &warnings;
    Result<Ground> ground = io::load_ground(arguments.source, reading);
    if (!ground) return ground.error();
    Result<Rebaker> rebaker = Rebaker::create(*ground, mesh);
    if (!rebaker) return about(arguments.mesh, rebaker.error());
    for (const Addition& addition : arguments.additions) {
        if (auto added = add(*ground, addition, reading); !added) return added.error();
    }
    const Stopwatch stopwatch;
    const RebakeReport report = rebaker->flush();
    if (!report.faults.empty()) return about(arguments.mesh, report.faults.front().error);
    return Rebaked{report.rebaked, stopwatch.seconds()};
}

}  // namespace

Result<Exit> run(const RebakeArguments& arguments) {
    std::vector<Path> inputs{arguments.source, arguments.mesh};
    for (const Addition& addition : arguments.additions) inputs.push_back(addition.file);
    if (auto output = check_output(arguments.output, {".wend"}, inputs); !output) return output.error();
    Result<NavMesh> mesh = io::load_mesh(arguments.mesh);
    if (!mesh) return mesh.error();

    std::vector<std::string> warnings;
    const Result<Rebaked> rebaked = rebake(*mesh, arguments, warnings);
    print_warnings(warnings);
    if (!rebaked) return rebaked.error();
    const std::string made =
        fmt::format("{} baked again in {:.3f} s", counted(rebaked->tiles, "tile"), rebaked->seconds);
    Result<Report> report = save_and_report(*mesh, arguments.output, made, 0, warnings);
    if (!report) return report.error();
    if (arguments.json) {
        report->json.set("rebaked_tiles", rebaked->tiles);
        report->json.set("bake_seconds", rebaked->seconds);
        report->json.print();
    } else {
        print_report(report->text, arguments.output);
    }
    return Exit::done;
}

}  // namespace wend::cli
