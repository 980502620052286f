#include <wend/io/graph_file.hpp>

#include "graph/dijkstra.hpp"
#include "io/level_files.hpp"
#include "support/public_data.hpp"

namespace wend::testing {
namespace {

const std::string three_arcs = "c a bend\np sp 3 3\na 1 2 30\na 2 3 45\na 3 2 40\n";
const std::string three_nodes = "p aux sp co 3\nv 1 0 0\nv 2 3 0\nv 3 3 4\n";

class GraphFiles : public LevelFiles {
public:
    Result<io::GraphFile> dimacs(std::string_view arcs, std::string_view nodes) {
        put("a.co", nodes);
        return io::load_graph(put("a.gr", arcs), reading);
    }

    Result<io::GraphFile> geojson(std::string_view text) {
        warnings.clear();
        return io::load_graph(put("a.geojson", text), reading);
    }

    io::GraphFileOptions reading{.warnings = &warnings};
};

::testing::AssertionResult is_refused(const Result<io::GraphFile>& read, std::string_view words) {
    const std::string_view message = read ? "no refusal" : read.error().message();
    return ::testing::AssertionResult(message.find(words) != std::string_view::npos) << message;
}

std::vector<GraphEdge> edges_of(const io::GraphFile& file) {
    return {file.graph.edges().begin(), file.graph.edges().end()};
}

std::string line_string(const std::string& points) {
    return R"({"type":"LineString","coordinates":[)" + points + "]}";
}

std::string feature(const std::string& geometry, const std::string& properties = "null") {
    return R"({"type":"Feature","properties":)" + properties + R"(,"geometry":)" + geometry + "}";
}

std::string collection(const std::string& features) {
    return R"({"type":"FeatureCollection","features":[)" + features + "]}";
}

double haversine(io::LonLat a, io::LonLat b) {
    const double across = std::pow(std::sin(radians(b.lon - a.lon) / 2), 2) * std::cos(radians(a.lat)) *
                          std::cos(radians(b.lat));
    return 2 * 6371008.8 * std::asin(std::sqrt(std::pow(std::sin(radians(b.lat - a.lat) / 2), 2) + across));
}

TEST_F(GraphFiles, DimacsReadsHoweverItWasSaved) {
    const std::vector<std::pair<std::string, std::string>> saves{
        {three_arcs, three_nodes},
        {"\xEF\xBB\xBF# mine\r\nP SP 3 3\r\n\r\nA\t1\t2\t30.0 \r\nc\r\n a 2 3 4.5e1 # slow\r\na 3 2 40",
         "v\302\2403 3 4\rv 1 0 0\rV 2 +3 0.0\r"}};
    for (const auto& [arcs, nodes] : saves) {
        const io::GraphFile file = dimacs(arcs, nodes).value();
        EXPECT_EQ(edges_of(file),
                  (std::vector<GraphEdge>{{0, 1, 30, false}, {1, 2, 45, false}, {2, 1, 40, false}}));
        EXPECT_EQ(file.graph.positions()[2], (Vec3{3, 0, -4}));
        EXPECT_EQ(file.graph.min_cost_per_metre(), 10);
        EXPECT_FALSE(file.projection);
    }
}

TEST_F(GraphFiles, DimacsCoordinatesAreMillionthsOfADegreeWhereThatMakesSense) {
    const std::string new_york = "v 1 -73530767 41085396\nv 2 -73530538 41086098\nv 3 -73519366 41048796\n";
    const io::GraphFile file = dimacs(three_arcs, new_york).value();
    EXPECT_NEAR(distance(file.graph.positions()[0], file.graph.positions()[2]),
                haversine({-73.530767, 41.085396}, {-73.519366, 41.048796}), 1e-3);
    const std::string far_off = "v 1 0 0\nv 2 3 0\nv 3 3 400000000\n";
    EXPECT_FALSE(dimacs(three_arcs, far_off)->projection);
    reading.planar = true;
    EXPECT_FALSE(dimacs(three_arcs, new_york)->projection);
    reading.planar = false;
    EXPECT_TRUE(dimacs(three_arcs, three_nodes)->projection);
    EXPECT_TRUE(is_refused(dimacs(three_arcs, far_off), "node 3 is not at a longitude and a latitude"));
}

TEST_F(GraphFiles, BadDimacsIsRefusedAtItsFileAndLine) {
    const std::vector<std::pair<std::string, std::string>> arcs{
        {"c nothing\n", "a.gr: it has no line of the form \"p sp"},
        {"a 1 2 3\n", R"(a.gr: line 1: "a 1 2 3" is not of the form "p sp)"},
        {"p max 3 1\n", "is not of the form \"p sp"},
        {"p sp 3 1\na 0 1 5\n",
         "line 2: the arc's first node is \"0\"; it must be a whole number from 1 to 3"},
        {"p sp 3 1\na 1 4 5\n", "second node is \"4\""},
        {"p sp 3 1\na 1 2\n", "line 2: the weight is missing"},
        {"p sp 3 1\na 1 2 -5\n", "the weight is \"-5\""},
        {"p sp 3 1\na 1 2 1 500\n", "is not of the form \"a FROM TO WEIGHT\""},
        {"p sp 3 100000000\na 1 2 5\n", "cut short: 1 arc of the 100000000"},
        {"p sp 3 0\na 1 2 5\n", "line 2: there are more arcs than the 0"},
        {"p sp 4 0\n", "a.co: line 1: it is for 3 nodes, but the .gr has 4"},
        {"p sp 9999999999 0\n", "from 1 to 134217728"}};
    for (const auto& [text, words] : arcs) EXPECT_TRUE(is_refused(dimacs(text, three_nodes), words));
    EXPECT_TRUE(is_refused(dimacs(three_arcs, "v 1 0 0\nv 3 0 0\n"), "a.co: node 2 of 3 has no coordinates"));
    EXPECT_TRUE(is_refused(dimacs(three_arcs, three_nodes + "v 3 1 1\n"), "node 3 is given twice"));
    EXPECT_TRUE(is_refused(dimacs(three_arcs, "v 1 0 nan\n"), "a.co: line 1: the y is \"nan\""));
    EXPECT_TRUE(is_refused(dimacs("p sp 100000000 0\n", "v 1 0 0\n"), "node 2 of 100000000 has no"));
    EXPECT_TRUE(is_refused(io::load_graph(put("a.txt", three_arcs)), "ends in .gr"));
}

TEST_F(GraphFiles, DimacsCoordinatesMayBeNamed) {
    const std::filesystem::path times = put("times.gr", three_arcs);
    EXPECT_TRUE(is_refused(io::load_graph(times), "must be beside it, in times.co"));
    EXPECT_EQ(io::load_graph(times, {.coordinates_file = put("places.co", three_nodes)})->graph.node_count(),
              3U);
}

TEST_F(GraphFiles, GeoJsonLinesJoinAtSharedPoints) {
    const std::string branches =
        R"({"type":"MultiLineString","coordinates":[[[8.100000000000001,59,7],[8.1,59.1]],[[9,59]]]})";
    const std::string mixed =
        R"({"type":"GeometryCollection","geometries":[{"type":"Point","coordinates":[1,2]},)" + branches +
        "]}";
    const io::GraphFile file =
        geojson("\xEF\xBB\xBF" + collection(feature(line_string("[8,59],[8.1,59],[8.1,59],[8.2,59]")) + "," +
                                            feature("null") + "," + feature(mixed, "[]")))
            .value();
    ASSERT_EQ(file.graph.node_count(), 4U);
    EXPECT_EQ(file.graph.arcs_from(1).size(), 3U);
    EXPECT_EQ(file.coordinates[3], (std::array{8.1, 59.1}));
    EXPECT_NEAR(file.graph.cost(2).value(), haversine({8.1, 59}, {8.1, 59.1}), 1e-6);
    const Vec3 north = file.graph.positions()[3] - file.graph.positions()[1];
    EXPECT_LT(distance(north, {0, 0, -11119.5}), 0.1);
    EXPECT_GT(file.graph.positions()[2].x, file.graph.positions()[0].x);
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_TRUE(warnings[0].ends_with("json: points and polygons are left out (1)"));
    EXPECT_TRUE(warnings[1].ends_with("json: lines of under two points are left out (1)"));
}

TEST_F(GraphFiles, GeoJsonJoinsAcrossTheDateLine) {
    const io::GraphFile file = geojson(collection(line_string("[179.99,-17],[180,-17]") + "," +
                                                  line_string("[-180,-17],[-179.99,-17]")))
                                   .value();
    ASSERT_EQ(file.graph.node_count(), 3U);
    EXPECT_NEAR(distance(file.graph.positions()[0], file.graph.positions()[2]),
                haversine({0, -17}, {0.02, -17}), 1e-3);
}

TEST_F(GraphFiles, GeoJsonLinesAreOneWayOnlyWhenAsked) {
    const std::string text = collection(feature(line_string("[0,0],[0,1]"), R"({"oneway":"Yes"})") + "," +
                                        feature(line_string("[0,1],[0,2]"), R"({"oneway":-1})") + "," +
                                        feature(line_string("[0,2],[0,3]"), R"({"oneway":"no"})"));
    EXPECT_EQ(geojson(text)->graph.arcs().size(), 6U);
    expect_warning("one-way property was named (2)");
    reading.one_way_property = "oneway";
    const Graph graph = geojson(text).value().graph;
    EXPECT_EQ(graph.arcs().size(), 4U);
    EXPECT_TRUE(graph.arcs_from(1).empty());
}

TEST_F(GraphFiles, BadGeoJsonIsRefusedAtItsPlace) {
    const std::string projected = collection(feature(line_string("[500000,6600000],[500030,6600040]")));
    EXPECT_TRUE(
        is_refused(geojson(projected),
                   "features[0].geometry.coordinates[0] is 500000, 6600000, which is not a longitude"));
    EXPECT_TRUE(
        is_refused(geojson(line_string("[1,2],[3]")), "coordinates[1] must be a list of a longitude"));
    EXPECT_TRUE(is_refused(geojson(line_string("[1,2],[3,null]")), "coordinates[1][1] is missing"));
    EXPECT_TRUE(is_refused(geojson(collection("")), "it has no LineString"));
    EXPECT_TRUE(
        is_refused(geojson(R"({"type":"Topology"})"), "\"Topology\", which is not a type of GeoJSON"));
    EXPECT_TRUE(is_refused(geojson(R"({"type":"LineString"})"), "coordinates must be a list"));
    EXPECT_TRUE(is_refused(geojson(projected.substr(0, 60)), "not valid JSON"));
    reading.planar = true;
    EXPECT_EQ(geojson(projected)->graph.cost(0).value(), 50);
}

TEST(GeoProjection, KeepsDistancesFromItsCentreAndTurnsBack) {
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const io::GeoProjection projection{
            {random.between(-180, 180), i == 0 ? 90 : random.between(-90, 90)}};
        const io::LonLat place{random.between(-180, 180), random.between(-90, 90)};
        const Vec3 position = projection.to_position(place);
        ASSERT_NEAR(distance(position, {}), haversine(projection.center, place), 1e-3);
        ASSERT_LT(haversine(projection.to_lon_lat(position), place), 1e-3);
    }
}

TEST(PublicRoads, CostsEqualDijkstrasInAndorraAndNorway) {
    SKIP_WITHOUT_PUBLIC_DATA();
    Graph andorra = io::load_graph(public_data() / "roads/andorra.gr").value().graph;
    EXPECT_EQ(andorra.node_count(), 38428U);
    EXPECT_EQ(andorra.edge_count(), 75707U);
    EXPECT_EQ(andorra.component_count(), 29U);
    EXPECT_NEAR(andorra.min_cost_per_metre(), 10, 1e-3);  // Its weights are decimetres.
    Graph norway = io::load_graph(public_data() / "roads/network.geojson").value().graph;
    EXPECT_EQ(norway.node_count(), 890U);
    Random random(1);
    expect_exact_throughout(andorra, 3, 30, random);
    expect_exact_throughout(norway, 10, 30, random);
}

}  // namespace
}  // namespace wend::testing
