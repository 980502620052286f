#pragma once

#include <wend/io/graph_file.hpp>

#include "graph/dijkstra.hpp"
#include "io/level_files.hpp"

namespace wend::testing {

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

inline ::testing::AssertionResult is_refused(const Result<io::GraphFile>& read, std::string_view words) {
    const std::string_view message = read ? "no refusal" : read.error().message();
    return ::testing::AssertionResult(message.find(words) != std::string_view::npos) << message;
}

inline std::vector<GraphEdge> edges_of(const io::GraphFile& file) {
    return {file.graph.edges().begin(), file.graph.edges().end()};
}

inline std::string line_string(const std::string& points) {
    return R"({"type":"LineString","coordinates":[)" + points + "]}";
}

inline std::string feature(const std::string& geometry, const std::string& properties = "null") {
    return R"({"type":"Feature","properties":)" + properties + R"(,"geometry":)" + geometry + "}";
}

inline std::string collection(const std::string& features) {
    return R"({"type":"FeatureCollection","features":[)" + features + "]}";
}

inline double haversine(io::LonLat a, io::LonLat b) {
    const double across = std::pow(std::sin(radians(b.lon - a.lon) / 2), 2) * std::cos(radians(a.lat)) *
                          std::cos(radians(b.lat));
    return 2 * 6371008.8 * std::asin(std::sqrt(std::pow(std::sin(radians(b.lat - a.lat) / 2), 2) + across));
}

}  // namespace wend::testing
