#include "io/roads/graph_files.hpp"

#include "support/public_data.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

const std::string three_arcs = "c a bend\np sp 3 3\na 1 2 30\na 2 3 45\na 3 2 40\n";
const std::string three_nodes = "p aux sp co 3\nv 1 0 0\nv 2 3 0\nv 3 3 4\n";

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

/// A wandering road of 200 arcs from `origin`, with whole weights of `rate` a metre, or up to `detour` more.
std::pair<std::string, std::string> wandering_road(std::array<double, 2> origin, bool planar, double rate,
                                                   double detour, Random& random) {
    std::string arcs = "p sp 201 200\n";
    std::string nodes;
    const double step = planar ? 400 : 4000;
    for (int node = 1; node <= 201; ++node) {
        const auto [x, y] = origin;
        nodes += "v " + std::to_string(node) + " " + std::to_string(x) + " " + std::to_string(y) + "\n";
        origin = {x + std::round(random.between(-step, step)), y + std::round(random.between(-step, step))};
        const double metres = planar ? std::hypot(origin[0] - x, origin[1] - y)
                                     : haversine({x / 1e6, y / 1e6}, {origin[0] / 1e6, origin[1] / 1e6});
        const double weight = std::round(metres * rate * (1 + random.between(0, detour)));
        if (node <= 200)
            arcs += "a " + std::to_string(node) + " " + std::to_string(node + 1) + " " +
                    std::to_string(weight) + "\n";
    }
    return {arcs, nodes};
}

TEST_F(GraphFiles, DimacsWeightsTellMetresFromDegrees) {
    EXPECT_FALSE(dimacs("p sp 2 1\na 1 2 1000\n", "v 1 500000 6600000\nv 2 501000 6600000\n")->projection);
    EXPECT_TRUE(dimacs("p sp 2 1\na 1 2 111\n", "v 1 500000 5400000\nv 2 501000 5400000\n")->projection);
    for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const std::array grid{std::round(random.between(2e5, 8e5)), std::round(random.between(2e6, 9e6))};
        const std::array globe{std::round(random.between(2e6, 179e6)),
                               std::round(random.between(-70e6, 70e6))};
        // Metres, decimetres, winding roads, feet, and milliseconds at one speed.
        for (const auto& [rate, detour] :
             {std::pair{1.0, 0.0}, {10, 0}, {1, 0.3}, {10, 0.3}, {32.808, 0}, {72, 0}}) {
            const auto flat = wandering_road(grid, true, rate, detour, random);
            ASSERT_FALSE(dimacs(flat.first, flat.second)->projection) << rate << " " << detour;
            const auto round = wandering_road(globe, false, rate, detour, random);
            ASSERT_TRUE(dimacs(round.first, round.second)->projection) << rate << " " << detour;
        }
        const auto timed = wandering_road(globe, false, 30, 3, random);
        ASSERT_TRUE(dimacs(timed.first, timed.second)->projection);
    }
}

TEST_F(GraphFiles, DimacsThatWouldLieAtSeaIsPlanarWhenItsWeightsSayNothing) {
    EXPECT_FALSE(dimacs("p sp 2 1\na 1 2 47\n", "v 1 500000 5400000\nv 2 501000 5400000\n")->projection);
    EXPECT_FALSE(dimacs("p sp 2 1\na 1 2 1110\n", "v 1 500000 6600000\nv 2 501300 6600000\n")->projection);
    EXPECT_TRUE(dimacs("p sp 2 1\na 1 2 47\n", "v 1 3500000 6600000\nv 2 3501000 6600000\n")->projection);
}

TEST_F(GraphFiles, RoundWeightsDoNotMakeDegreesPlanar) {
    for (const std::string weight : {"1", "100", "1000"})
        EXPECT_TRUE(dimacs("p sp 2 1\na 1 2 " + weight, "v 1 -73990000 40750000\nv 2 -73989000 40750000\n")
                        ->projection);
}

TEST_F(GraphFiles, AndorraInWholeMetresIsPlanar) {
    SKIP_WITHOUT_PUBLIC_DATA();
    const std::filesystem::path arcs = public_data() / "roads/andorra.gr";
    const io::GraphFile degrees = io::load_graph(arcs).value();
    EXPECT_TRUE(degrees.projection);
    std::string nodes;
    int id = 0;
    for (const Vec3 at : degrees.graph.positions())
        nodes += "v " + std::to_string(++id) + " " + std::to_string(std::lround(5e5 + at.x)) + " " +
                 std::to_string(std::lround(66e5 - at.z)) + "\n";
    EXPECT_FALSE(io::load_graph(arcs, {.coordinates_file = put("metres.co", nodes)})->projection);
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
