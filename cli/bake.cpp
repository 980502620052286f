// wend bake
#include <fmt/core.h>

#include "cli/baking.hpp"
#include "io/output.hpp"

namespace wend::cli {
namespace {

struct Baked {
    NavMesh mesh;
    Stopwatch stopwatch;  ///< Started when the reading ended, where that can be told apart.
};

Result<Baked> convert(const BakeArguments& arguments) {
    if (arguments.polygons || *resolve(arguments.settings) != *resolve({}) || arguments.reading.scale != 1 ||
        arguments.reading.up != io::UpAxis::y || !arguments.reading.exclude.empty() ||
        !arguments.reading.only.empty() || !arguments.reading.labels.empty()) {
        return Error(ErrorCode::bad_argument, arguments.source.string(),
                     " is a navmesh already, and is converted as it is; of the options, only "
                     "--reachable-from applies");
    }
    const Stopwatch stopwatch;
    Result<NavMesh> mesh = io::load_mesh(arguments.source);
    if (!mesh) return mesh.error();
    return Baked{std::move(*mesh), stopwatch};
}

Result<Baked> take_polygons(const BakeArguments& arguments, std::vector<std::string>& warnings) {
    io::GroundOptions reading = arguments.reading;
    reading.warnings = &warnings;
    std::pmr::vector<std::pmr::string> doubts;
    const Stopwatch stopwatch;
    Result<NavMesh> mesh = io::load_polygon_mesh(arguments.source, reading,
                                                 {.walker = arguments.settings.walker,
                                                  .weld = arguments.weld,
                                                  .merge = arguments.merge_faces,
                                                  .warnings = &doubts,
                                                  .more_heights = arguments.settings.more_heights});
    for (const std::pmr::string& doubt : doubts)
        warnings.push_back(arguments.source.string() + ": " + std::string(doubt));
    print_warnings(warnings);
    if (!mesh) return mesh.error();
    return Baked{std::move(*mesh), stopwatch};
}

Result<Baked> read_and_bake(const BakeArguments& arguments, std::vector<std::string>& warnings) {
    const bool converts = is_foreign_mesh(io::format_extension(arguments.source));
    if (arguments.running.tiles && (converts || arguments.polygons))
        return Error(ErrorCode::bad_argument, "--tiles needs a bake; a mesh of polygons is one tile");
    if (converts) return convert(arguments);
    if (arguments.polygons) return take_polygons(arguments, warnings);

    io::GroundOptions reading = arguments.reading;
    reading.warnings = &warnings;
    const Result<Ground> ground = io::load_ground(arguments.source, reading);
    print_warnings(warnings);
    if (!ground) return ground.error();

    Listener listener("tiles", warnings);
    BakeOptions running = arguments.running;
    running.observer = &listener;
    const Stopwatch stopwatch;
    Result<NavMesh> mesh = bake(*ground, arguments.settings, running);
    if (!mesh) return about(arguments.source, mesh.error());
    return Baked{std::move(*mesh), stopwatch};
}

}  // namespace

Result<Exit> run(const BakeArguments& arguments) {
    if (auto output = check_output(arguments.output, {".wend"}, {arguments.source}); !output)
        return output.error();
    if (auto settings = resolve(arguments.settings); !settings) return settings.error();
    if (arguments.running.tiles && !arguments.reachable_from.empty()) {
        return Error(ErrorCode::bad_argument,
                     "--reachable-from needs the whole world, and --tiles bakes a part of it; give it to "
                     "wend merge instead");
    }

    std::vector<std::string> warnings;
    Result<Baked> baked = read_and_bake(arguments, warnings);
    if (!baked) return baked.error();
    const Result<std::size_t> discarded = keep_reachable(baked->mesh, arguments.reachable_from);
    if (!discarded) return discarded.error();
    const double seconds = baked->stopwatch.seconds();
    Result<Report> report = save_and_report(baked->mesh, arguments.output,
                                            fmt::format("baked in {:.3f} s", seconds), *discarded, warnings);
    if (!report) return report.error();
    if (arguments.json) {
        report->json.set("bake_seconds", seconds);
        report->json.print();
    } else {
        print_report(report->text, arguments.output);
    }
    return Exit::done;
}

}  // namespace wend::cli
