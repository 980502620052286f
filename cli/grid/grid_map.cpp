// A tile grid as a MAP.
#include "cli/grid/grid_level.hpp"
#include "cli/output.hpp"
#include "cli/queries.hpp"

namespace wend::cli {
namespace {

struct TileQuery {
    TilePos from;
    TilePos to;
};

Result<std::vector<TileQuery>> read_tile_queries(const PathArguments& arguments, const TileRange& range) {
    if (!arguments.queries) {
        const Result<TilePos> from = parse_tile("--from", arguments.from);
        if (!from) return from.error();
        const Result<TilePos> to = parse_tile("--to", arguments.to);
        if (!to) return to.error();
        return std::vector<TileQuery>{{*from, *to}};
    }
    const Result<Table> table = read_queries(*arguments.queries, "xy", range);
    if (!table) return table.error();
    print_warnings(table->warnings);
    std::vector<TileQuery> queries;
    for (std::size_t i = 0; i < table->row_count(); ++i) {
        const std::span<const double> row = table->row(i);
        const std::optional<TilePos> from = whole_tile(row[0], row[1]);
        const std::optional<TilePos> to = whole_tile(row[2], row[3]);
        if (!from || !to) {
            const std::span<const double> end = row.subspan(from ? 2 : 0);
            return Error(ErrorCode::bad_data, arguments.queries->string(), ": query ", i + 1, ": ", end[0],
                         ",", end[1], " is not a tile; on a grid that is two whole numbers");
        }
        queries.push_back({*from, *to});
    }
    return queries;
}

class GridFinder final : public Finder {
public:
    GridFinder(const io::GridFile& file, const GridOptions& moves, std::vector<TileQuery> queries)
        : file_(&file),
          layout_(file.weights.layout()),
          metric_(layout_.metric()),
          query_(file.weights),
          moves_(moves),
          queries_(std::move(queries)) {}

    [[nodiscard]] std::size_t query_count() const override { return queries_.size(); }

    void find(std::size_t query, Route& route) override {
        if (route.metric().map.rows != metric_.map.rows) route.set_metric(metric_);
        query_.find_path(queries_[query].from, queries_[query].to, route, moves_);
    }

    void draw(std::size_t query, const Route& route, DebugDraw& out) override {
        Route corners = route;
        simplify(corners);
        const std::span<const RoutePoint> points = corners.points();
        for (std::size_t i = 1; i < points.size(); ++i)
            out.line(points[i - 1].position, points[i].position, {Feature::route});
        const auto [from, to] = queries_[query];
        if (file_->weights.has(from)) out.point(layout_.position(from), {Feature::start});
        if (file_->weights.has(to)) out.point(layout_.position(to), {Feature::end});
    }

    [[nodiscard]] std::vector<double> coordinates(Vec3 point) const override {
        const TilePos tile = layout_.tile_at(point);
        return {1.0 * tile.x, 1.0 * tile.y};
    }
    [[nodiscard]] std::string_view unit(bool singular) const override { return singular ? "tile" : "tiles"; }
    [[nodiscard]] bool whole_coordinates() const override { return true; }

    // What a weight differs from 1 is added to the length, so that on plain ground the two are the same to
    // the bit.
    [[nodiscard]] double cost(const Route& route) const override {
        const std::span<const RoutePoint> points = route.points();
        double extra = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const double cost = entry_cost(*file_, layout_.tile_at(points[i].position), moves_.unit_size);
            if (cost > 0) extra += metric_.length(points[i].position - points[i - 1].position) * (cost - 1);
        }
        return route.length() + extra;
    }

private:
    const io::GridFile* file_;
    GridLayout layout_;
    Metric metric_;
    GridQuery query_;
    GridOptions moves_;
    std::vector<TileQuery> queries_;
};

class GridMap final : public Map {
public:
    explicit GridMap(GridLevel level) : level_(std::move(level)) {}

    Result<std::unique_ptr<Finder>> finder(const PathArguments& arguments) override {
        TileGrid& grid = level_.file.weights;
        Result<std::vector<TileQuery>> queries = read_tile_queries(arguments, grid.range());
        if (!queries) return queries.error();
        Result<GridOptions> moves = checked_moves(level_.file, arguments.moves);
        if (!moves) return about(arguments.map, moves.error());
        moves->budget = arguments.search.budget;
        moves->max_points = arguments.search.max_points;
        Result<> ready = grid.reserve(*moves);
        if (ready && arguments.prepare) ready = grid.prepare(*moves);
        if (!ready) return about(arguments.map, ready.error());
        return std::unique_ptr<Finder>(
            std::make_unique<GridFinder>(level_.file, *moves, std::move(*queries)));
    }

    [[nodiscard]] Result<Report> info(const InfoArguments& arguments) const override {
        if (!arguments.at) return describe_grid(level_, arguments.map);
        const Result<TilePos> tile = parse_tile("--at", *arguments.at);
        if (!tile) return tile.error();
        return describe_tile(level_, *tile);
    }

    void draw(io::Picture& picture) const override { draw_grid(level_.file, picture); }

    [[nodiscard]] Result<> export_model(const Path& file) const override {
        return Error(ErrorCode::unsupported, file.string(), ": a grid is exported as .png or .svg");
    }

    [[nodiscard]] std::vector<std::string> warnings() const override { return level_.warnings; }

private:
    GridLevel level_;
};

}  // namespace

Result<std::unique_ptr<Map>> open_grid_map(const Path& file, const MapOptions& options) {
    Result<GridLevel> level = load_grid_level(file, options);
    if (!level) return level.error();
    return std::unique_ptr<Map>(std::make_unique<GridMap>(std::move(*level)));
}

}  // namespace wend::cli
