// What was typed. Points stay text, because each kind of map reads them in its own way.
#pragma once

#include <wend/io.hpp>

#include <variant>

namespace wend::cli {

using Path = std::filesystem::path;

enum class Exit : std::uint8_t { done = 0, no_path = 1, bad_input = 2 };

struct BakeArguments {
    Path source;
    Path output;
    io::GroundOptions reading;
    MeshSettings settings;
    BakeOptions running;
    bool polygons = false;
    double weld = PolygonOptions{}.weld;
    bool merge_faces = true;
    std::vector<Vec3> reachable_from;
    bool json = false;
};

struct Addition {
    Path file;
    Vec3 place;  ///< Where the file's origin goes.
};

struct RebakeArguments {
    Path source;
    Path mesh;
    Path output;
    io::GroundOptions reading;
    std::vector<Addition> additions;
    bool json = false;
};

struct MergeArguments {
    std::vector<Path> parts;
    Path output;
    bool partial = false;
    std::vector<Vec3> reachable_from;
    bool json = false;
};

struct AreaCost {
    int area = 1;
    std::optional<double> cost;  ///< Nothing is a ban.
};

/// What was typed for a navmesh's filter.
struct MeshRules {
    std::vector<AreaCost> costs;
    PolygonFlags include = 0;
    PolygonFlags exclude = 0;
    bool allow_unflagged = false;
};

enum class MapKind : std::uint8_t { navmesh, grid, graph };

/// A flag that was typed, and the kinds of map that it means something on.
struct LimitedFlag {
    std::string name;
    std::vector<MapKind> kinds;
};

/// The body that a navmesh is searched and drawn for. 0 is the mesh's own.
struct Body {
    [[nodiscard]] bool is_given() const { return radius != 0 || height != 0; }

    double radius = 0;
    double height = 0;
};

/// What `open_map` needs besides the file.
struct MapOptions {
    std::vector<LimitedFlag> limited;
    Body body;
    io::GridFileOptions grid;
    io::GraphFileOptions graph;
    bool snap_to_nodes = false;  ///< On a graph.
};

struct PathArguments {
    Path map;
    MapOptions opening;
    std::string from;
    std::string to;
    std::optional<Path> queries;
    MeshRules rules;
    MeshOptions search;                  ///< Its `budget` and `max_points` are for every kind of map.
    GridOptions moves{.precise = true};  ///< Its `partial` is for graphs too.
    bool prepare = false;
    std::optional<Path> picture;
    io::PictureSettings drawing;
    bool json = false;
};

struct FlowArguments {
    Path map;
    MapOptions opening;
    std::vector<std::string> goals;
    GridOptions moves{.precise = true};
    std::optional<Path> picture;
    io::PictureSettings drawing;
    bool json = false;
};

struct CrowdArguments {
    Path map;
    MapOptions opening;
    Path agents;
    double seconds = 600;
    double hz = 30;
    std::size_t threads = 0;
    std::optional<double> radius;
    std::optional<double> height;
    std::optional<double> speed;
    AgentSettings defaults;
    CrowdSettings crowd;
    MeshRules rules;
    std::optional<Path> trace;
    std::optional<Path> picture;
    io::PictureSettings drawing;
    bool json = false;
};

struct InfoArguments {
    Path map;
    MapOptions opening;
    std::optional<std::string> at;
    std::optional<Path> source;
    io::GroundOptions reading;
    bool json = false;
};

struct ExportArguments {
    Path map;
    MapOptions opening;
    Path output;
    io::PictureSettings drawing;
    bool json = false;
};

/// `Exit` means that there is nothing to run: help or a mistake has been printed.
using Arguments = std::variant<Exit, BakeArguments, RebakeArguments, MergeArguments, PathArguments,
                               FlowArguments, CrowdArguments, InfoArguments, ExportArguments>;

Arguments parse_arguments(int count, const char* const* words);

Result<Exit> run(const BakeArguments& arguments);
Result<Exit> run(const RebakeArguments& arguments);
Result<Exit> run(const MergeArguments& arguments);
Result<Exit> run(const PathArguments& arguments);
Result<Exit> run(const FlowArguments& arguments);
Result<Exit> run(const CrowdArguments& arguments);
Result<Exit> run(const InfoArguments& arguments);
Result<Exit> run(const ExportArguments& arguments);
inline Result<Exit> run(Exit decided) { return decided; }

}  // namespace wend::cli
