// wend bake
#include <fmt/core.h>

#include "cli/baking.hpp"

namespace wend::cli {
namespace {

struct Baked {
    NavMesh mesh;
    std::size_t discarded;
    double seconds;
};

Result<Baked> read_and_bake(const BakeArguments& arguments, std::vector<std::string>& warnings) {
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
    const Result<std::size_t> discarded = keep_reachable(*mesh, arguments.reachable_from);
    if (!discarded) return discarded.error();
    return Baked{std::move(*mesh), *discarded, stopwatch.seconds()};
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
    const Result<Baked> baked = read_and_bake(arguments, warnings);

    if (!baked) return baked.error();
    Result<Report> report =
        save_and_report(baked->mesh, arguments.output, fmt::format("baked in {:.3f} s", baked->seconds),
                        baked->discarded, warnings);
    if (!report) return report.error();
    if (arguments.json) {
        report->json.set("bake_seconds", baked->seconds);
        report->json.print();
    } else {
        fmt::print("{}", report->text);
    }
    return Exit::done;
}

}  // namespace wend::cli
