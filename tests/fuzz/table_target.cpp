// What is typed for the command line: tables, scenarios and points.
#include <algorithm>
#include <cmath>

#include "cli/queries.hpp"
#include "cli/text.hpp"
#include "fuzz/input_files.hpp"

namespace wend::fuzz {
namespace {

bool all_finite(std::span<const double> numbers) {
    return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

Result<cli::Table> read_as_asked(const InputFiles& files) {
    if (files.says("nodes")) return cli::read_table(files.first(), cli::end_columns({{"", "id"}}), "queries");
    if (!files.says("agents")) return cli::read_queries(files.first(), "xy", TileRange{0, 0, 8, 8});
    std::vector<cli::Column> columns = cli::query_columns("xyz");
    columns.push_back({"radius", {"r"}, 0.35});
    return cli::read_table(files.first(), columns, "agents");
}

Result<> run_table(std::string_view input) {
    if (input.starts_with('=')) {
        const std::vector<double> point = cli::parse_numbers(input.substr(1));
        insist(all_finite(point), "a point is finite");
        return point.empty() ? Error(ErrorCode::bad_argument, "it is not a point") : Result<>{};
    }
    const InputFiles files(input);
    const Result<cli::Table> table = read_as_asked(files);
    if (table) insist(table->values.size() % table->width == 0, "a table has whole rows");
    if (table) insist(all_finite(table->values), "a table is finite");
    return files.outcome(table);
}

Seeds table_seeds() {
    return {"=(-5, +0.5,\342\210\2222e1)",
            "a.csv\n1,2,3,4\n5,6,7,8 # back\n",
            "a.csv\n\xef\xbb\xbfTrips\r\n\r\nname;Goal X (m);goal_y;x;y\r\n\"a;\"\"b\"\"\";1,5;2;3;4,25\r\n",
            "a.csv nodes\n// from to\nfrom\tto\n1\t2\n",
            "a.csv agents\n,x,y,z,goal_x,goal_y,goal_z,r\n,1,0,1,5,0,5,\n,2,0,2,6,0,6,0.5\n",
            "a.csv\nid,x,y,gx,gy\nMax,1,2,3,4\nb,5,7,9,13\nMean,3,4.5,6,9\nTotal\n,6,9,12,17\n",
            "a.scen\nArena\nversion,1\nbucket;map\n0;a.map;8;8;1;2;3;4;2,83\n",
            "a.scen\nversion 1\n0\ta b.map\t8\t8\t1\t2\t3.5\t4\t2.83\n"};
}

}  // namespace

Target table_target() { return {"table", table_seeds, run_table}; }

}  // namespace wend::fuzz
