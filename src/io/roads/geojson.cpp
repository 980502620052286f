// GeoJSON (RFC 7946): its lines, joined where they share a point.
#include <cmath>
#include <map>

#include "io/json_value.hpp"
#include "io/roads/network.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

enum class Traffic : std::uint8_t { both_ways, forwards, backwards };

Traffic traffic_of(const JsonValue& mark) {
    const std::string value = lower_case(mark.spelling());
    if (value == "yes" || value == "true" || value == "1" || value == "1.0") return Traffic::forwards;
    return value == "-1" || value == "-1.0" || value == "reverse" ? Traffic::backwards : Traffic::both_ways;
}

class LineJoiner {
public:
    LineJoiner(const std::filesystem::path& file, const GraphFileOptions& options)
        : file_(file), options_(options), planar_(options.planar.value_or(false)) {}

    Network read(const JsonValue& root) {
        add_object(root, Traffic::both_ways);
        if (network_.edges.empty())
            refuse(ErrorCode::bad_data, "it has no LineString or MultiLineString of two points or more");
        warn(not_lines_, "points and polygons are left out");
        warn(stubs_, "lines of under two points are left out");
        warn(unheeded_one_ways_,
             "lines marked \"oneway\" are read as two-way, as no one-way property was named");
        if (!options_.one_way_property.empty() && !met_property_)
            add_warning(options_.warnings, file_, "no feature has the property ",
                        in_quotes(options_.one_way_property), ", so all lines are two-way");
        if (!planar_) network_.units_a_degree = 1;
        return std::move(network_);
    }

private:
    void warn(std::size_t count, std::string_view what) const {
        if (count > 0) add_warning(options_.warnings, file_, what, " (", count, ")");
    }

    // NOLINTNEXTLINE(misc-no-recursion): JsonDocument limits the depth.
    void add_object(const JsonValue& object, Traffic traffic) {
        const std::string type = lower_case(object["type"].text());
        if (type == "featurecollection" || type == "geometrycollection") {
            const JsonValue members = list_in(object, type.front() == 'f' ? "features" : "geometries");
            for (std::size_t i = 0; i < members.size(); ++i) add_object(members.item(i), traffic);
        } else if (type == "feature") {
            if (object["geometry"]) add_object(object["geometry"], traffic_on(object["properties"]));
        } else if (type == "linestring") {
            add_line(list_in(object, "coordinates"), traffic);
        } else if (type == "multilinestring") {
            for (const JsonValue& line : list_in(object, "coordinates").items()) add_line(line, traffic);
        } else if (type == "point" || type == "multipoint" || type == "polygon" || type == "multipolygon") {
            ++not_lines_;
        } else {
            object["type"].reject("is ", in_quotes(object["type"].text()),
                                  ", which is not a type of GeoJSON");
        }
    }

    static JsonValue list_in(const JsonValue& object, std::string_view key) {
        JsonValue list = object[key];
        if (!list.is_list()) list.reject("must be a list");
        return list;
    }

    Traffic traffic_on(const JsonValue& properties) {
        if (properties.is_list()) return Traffic::both_ways;  // As PHP and Lua write an empty object.
        if (!options_.one_way_property.empty()) {
            const JsonValue mark = properties[options_.one_way_property];
            if (mark) met_property_ = true;
            return traffic_of(mark);
        }
        if (traffic_of(properties["oneway"]) != Traffic::both_ways) ++unheeded_one_ways_;
        return Traffic::both_ways;
    }

    void add_line(const JsonValue& line, Traffic traffic) {
        if (line.size() < 2) {
            ++stubs_;
            return;
        }
        NodeIndex last = node_at(line.item(0));
        for (std::size_t i = 1; i < line.size(); ++i) {
            const NodeIndex node = node_at(line.item(i));
            GraphEdge edge{.from = last, .to = node, .two_way = traffic == Traffic::both_ways};
            if (traffic == Traffic::backwards) std::swap(edge.from, edge.to);
            if (node != last) network_.edges.push_back(edge);
            last = node;
        }
    }

    NodeIndex node_at(const JsonValue& position) {
        if (position.size() < 2) position.reject("must be a list of a longitude and a latitude");
        const FilePoint point{position.item(0).number(), position.item(1).number()};
        if (!planar_ && !is_on_globe({point[0], point[1]})) {
            position.reject("is ", point[0], ", ", point[1],
                            ", which is not a longitude and then a latitude, ",
                            "in degrees; save the file as WGS 84 (EPSG:4326)");
        }
        const auto [known, is_new] = nodes_.try_emplace(key_of(point), static_cast<NodeIndex>(nodes_.size()));
        if (is_new) network_.points.push_back(point);
        return known->second;
    }

    /// To about a tenth of a millimetre, so that a difference in the last digit does not part two roads.
    [[nodiscard]] FilePoint key_of(FilePoint point) const {
        const double scale = planar_ ? 1e4 : 1e9;
        const double x = !planar_ && point[0] >= 180 ? point[0] - 360 : point[0];
        return {std::round(x * scale), std::round(point[1] * scale)};
    }

    const std::filesystem::path& file_;
    const GraphFileOptions& options_;
    bool planar_;
    bool met_property_ = false;
    Network network_;
    std::map<FilePoint, NodeIndex> nodes_;
    std::size_t not_lines_ = 0;
    std::size_t stubs_ = 0;
    std::size_t unheeded_one_ways_ = 0;
};

}  // namespace

Network read_geojson(const std::filesystem::path& file, const GraphFileOptions& options) {
    if (!options.coordinates_file.empty())
        refuse(ErrorCode::bad_argument, "GeoJSON holds its own coordinates; a file of them is for a .gr");
    const JsonDocument document(as_utf8(read_source(file)), RepeatedKeys::last_wins);
    return LineJoiner(file, options).read(document.root());
}

}  // namespace wend::io::detail
