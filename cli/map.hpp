// A MAP of any kind. `path`, `info` and `export` know maps only through this.
#pragma once

#include "cli/arguments.hpp"
#include "cli/json.hpp"

namespace wend::cli {

/// The same facts for a person and for a program.
struct Report {
    std::string text;
    Json json;
};

/// The queries of one `wend path`, read and ready to be answered.
class Finder {
public:
    virtual ~Finder() = default;

    [[nodiscard]] virtual std::size_t query_count() const = 0;
    /// This is what `micros` times.
    virtual void find(std::size_t query, Route& route) = 0;
    /// Draws what `find` gave for the query.
    virtual void draw(std::size_t query, const Route& route, DebugDraw& out) = 0;
    /// Why the query's route is `partial`, as a clause.
    [[nodiscard]] virtual std::string_view hindrance(std::size_t /*query*/) const {
        return "the goal cannot be reached";
    }

    /// A route's point in the map's own coordinates.
    [[nodiscard]] virtual std::vector<double> coordinates(Vec3 point) const = 0;
    /// Of a route's length, in the singular or the plural.
    [[nodiscard]] virtual std::string_view unit(bool /*singular*/) const { return "m"; }
    /// Whether coordinates are always whole numbers.
    [[nodiscard]] virtual bool whole_coordinates() const { return false; }
    /// Of the coordinates that a person is shown.
    [[nodiscard]] virtual int decimals() const { return 3; }
    /// The file's id for each point of the route just found, on a map that has them.
    [[nodiscard]] virtual std::vector<std::uint32_t> node_ids() const { return {}; }
    /// What is printed as the route's cost.
    [[nodiscard]] virtual double cost(const Route& route) const { return route.cost(); }
};

class Map {
public:
    virtual ~Map() = default;

    /// The map must outlive the result.
    virtual Result<std::unique_ptr<Finder>> finder(const PathArguments& arguments) = 0;
    [[nodiscard]] virtual Result<Report> info(const InfoArguments& arguments) const = 0;
    /// With some lines of caption.
    virtual void draw(io::Picture& picture) const = 0;
    [[nodiscard]] virtual Result<> export_model(const Path& file) const = 0;
    /// What was printed on standard error when it was opened.
    [[nodiscard]] virtual std::vector<std::string> warnings() const { return {}; }
};

/// Whether it is that of another tool's navmesh.
bool is_foreign_mesh(std::string_view extension);
/// By the file's extension. Refuses a flag that was typed and is not for that kind.
Result<MapKind> map_kind(const Path& file, const MapOptions& options);
/// As `a navmesh`.
std::string_view kind_in_words(MapKind kind);

Result<std::unique_ptr<Map>> open_map(const Path& file, const MapOptions& options = {});

/// Makes them the mesh's filter 0.
Result<> set_rules(NavMesh& mesh, const MeshRules& rules);

Result<std::unique_ptr<Map>> open_mesh_map(const Path& file, Body body);
Result<std::unique_ptr<Map>> open_grid_map(const Path& file, const MapOptions& options);
Result<std::unique_ptr<Map>> open_graph_map(const Path& file, const MapOptions& options);

}  // namespace wend::cli
