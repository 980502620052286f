// wend bake
#include <fmt/core.h>

#include "cli/json.hpp"
#include "cli/mesh_info.hpp"
#include "cli/output.hpp"

namespace wend::cli {
namespace {

class Listener final : public BakeObserver {
public:
    explicit Listener(std::vector<std::string>& warnings) : warnings_(&warnings) {}

    bool progress(std::size_t tiles_done, std::size_t tiles) override {
        progress_.show(tiles_done, tiles);
        return true;
    }
    // At once, because a level in the wrong units can take minutes.
    void warning(std::string_view message) override {
        progress_.wipe();
        print_warnings({warnings_->emplace_back(message)});
    }

private:
    std::vector<std::string>* warnings_;
    Progress progress_{"tiles"};
};

struct Baked {
    NavMesh mesh;
    double seconds;
};

Result<Baked> read_and_bake(const BakeArguments& arguments, std::vector<std::string>& warnings) {
    io::GroundOptions reading = arguments.reading;
    reading.warnings = &warnings;
    const Result<Ground> ground = io::load_ground(arguments.source, reading);
    print_warnings(warnings);
    if (!ground) return ground.error();

    Listener listener(warnings);
    BakeOptions running = arguments.running;
    running.observer = &listener;
    const Stopwatch stopwatch;
    Result<NavMesh> mesh = bake(*ground, arguments.settings, running);
    const double seconds = stopwatch.seconds();
    if (!mesh) return about(arguments.source, mesh.error());
    return Baked{std::move(*mesh), seconds};
}

}  // namespace

Result<Exit> run(const BakeArguments& arguments) {
    if (auto output = check_output(arguments.output, {".wend"}, {arguments.source}); !output)
        return output.error();
    if (auto settings = resolve(arguments.settings); !settings) return settings.error();

    std::vector<std::string> warnings;
    const Result<Baked> baked = read_and_bake(arguments, warnings);

    if (!baked) return baked.error();
    const NavMesh& mesh = baked->mesh;
    if (auto saved = io::save_mesh(mesh, arguments.output); !saved) return saved.error();

    const auto bytes = static_cast<std::size_t>(file_size(arguments.output));
    if (arguments.json) {
        Json::object({{"tiles", mesh.tile_count()},
                      {"polygons", mesh.polygon_count()},
                      {"bytes", bytes},
                      {"bake_seconds", baked->seconds},
                      {"warnings", Json::array_of(warnings)},
                      {"narrowest_door", narrowest_door(mesh)}})
            .print();
    } else {
        fmt::print("{}: {}, baked in {:.3f} s\n{}", arguments.output.string(), counted(bytes, "byte"),
                   baked->seconds, summary(mesh));
    }
    return Exit::done;
}

}  // namespace wend::cli
