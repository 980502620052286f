// GeoJSON (RFC 7946): the lines that are roads.
#include <algorithm>
#include <set>

#include "io/roads/crs.hpp"
#include "io/roads/junctions.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

/// A feature's lines, or a geometry's that is in no feature.
struct LineFeature {
    JsonValue properties;
    std::vector<JsonValue> lines;
};

/// Walks the document for its lines and their unit.
class LineGatherer {
public:
    LineGatherer(const JsonValue& root, std::optional<bool> planar) : obeys_crs_(!planar) {
        add_object(root, planar == true ? CrsUnit::metres : CrsUnit::degrees, nullptr);
    }

    std::vector<LineFeature> features;
    std::optional<CrsUnit> unit;
    std::size_t not_lines = 0;

private:
    // NOLINTNEXTLINE(misc-no-recursion): JsonDocument limits the depth.
    void add_object(const JsonValue& object, CrsUnit stated, LineFeature* feature) {
        const std::string type = lower_case(object["type"].text());
        if (obeys_crs_ && object["crs"]) stated = crs_unit(object["crs"]);
        if (type == "featurecollection" || type == "geometrycollection") {
            const JsonValue members = list_in(object, type.front() == 'f' ? "features" : "geometries");
            for (std::size_t i = 0; i < members.size(); ++i) add_object(members.item(i), stated, feature);
        } else if (type == "feature") {
            LineFeature own{object["properties"], {}};
            if (object["geometry"]) add_object(object["geometry"], stated, &own);
            if (!own.lines.empty()) features.push_back(std::move(own));
        } else if (type == "linestring") {
            add_line(list_in(object, "coordinates"), stated, feature);
        } else if (type == "multilinestring") {
            for (const JsonValue& line : list_in(object, "coordinates").items())
                add_line(line, stated, feature);
        } else if (type == "point" || type == "multipoint" || type == "polygon" || type == "multipolygon") {
            ++not_lines;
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

    void add_line(const JsonValue& line, CrsUnit stated, LineFeature* feature) {
        if (unit.value_or(stated) != stated)
            line.reject("has another crs than the lines before it; save them all in one");
        unit = stated;
        if (feature != nullptr) {
            feature->lines.push_back(line);
        } else {
            features.push_back({JsonValue(nullptr, "properties"), {line}});
        }
    }

    bool obeys_crs_;
};

/// Decides which features are read.
class LineChooser {
public:
    LineChooser(std::span<const LineFeature> features, const GraphFileOptions& options)
        : options_(options), unmet_(options.where.begin(), options.where.end()) {
        if (options.all_lines || !options.where.empty()) return;
        has_highways_ = std::ranges::any_of(features, [](const LineFeature& feature) {
            return line_kind(LineTags(feature.properties)) == LineKind::highway;
        });
    }

    bool takes(const LineTags& tags) {
        if (options_.all_lines) return true;
        if (options_.where.empty()) {
            const LineKind kind = line_kind(tags);
            return kind == LineKind::unsaid ? !has_highways_ : kind != LineKind::other;
        }
        bool fits = false;
        for (const std::string& condition : options_.where) {
            if (!fits_condition(tags, condition)) continue;
            fits = true;
            unmet_.erase(condition);
        }
        return fits;
    }

    /// The conditions that no line has fitted so far.
    [[nodiscard]] const std::set<std::string>& unmet() const { return unmet_; }

private:
    const GraphFileOptions& options_;
    std::set<std::string> unmet_;
    bool has_highways_ = false;
};

class RoadReader {
public:
    RoadReader(const std::filesystem::path& file, const JsonValue& root, const GraphFileOptions& options)
        : file_(file),
          options_(options),
          one_way_key_(lower_case(options.one_way_property)),
          gathered_(root, options.planar),
          chooser_(gathered_.features, options) {}

    Network read() {
        Network network{.unit = gathered_.unit.value_or(CrsUnit::degrees)};
        for (const LineFeature& feature : gathered_.features) add_feature(feature, network.unit);
        join_lines(vertices_, lines_, network);
        if (network.edges.empty()) refuse_for_want_of_roads();
        if (!one_way_key_.empty() && one_way_key_ != "oneway" && !keys_.contains(one_way_key_)) {
            refuse(ErrorCode::bad_argument, "no line has the one-way property ",
                   in_quotes(options_.one_way_property), keys_like(one_way_key_));
        }
        warn(gathered_.not_lines, "points and polygons are left out");
        warn(stubs_, "lines of under two points are left out");
        warn(options_.where.empty() ? passed_over_ : 0, "lines that are not roads are left out");
        warn(impassable_, "roads with no direction that is always open are left out");
        for (const std::string& condition : chooser_.unmet())
            add_warning(options_.warnings, file_, "no line has ", in_quotes(condition));
        return network;
    }

private:
    void warn(std::size_t count, std::string_view what) const {
        if (count > 0) add_warning(options_.warnings, file_, what, " (", count, ")");
    }

    [[nodiscard]] std::string keys_like(std::string_view key) const {
        const std::vector<std::string_view> keys(keys_.begin(), keys_.end());
        return keys.empty() ? "; they have no properties" : "; they have " + nearest_names(key, keys);
    }

    [[noreturn]] void refuse_for_want_of_roads() const {
        if (impassable_ > 0)
            refuse(ErrorCode::bad_data,
                   "no road has a direction that is always open; two_way (--two-way) opens both");
        if (passed_over_ == 0 || passed_over_ < gathered_.features.size())
            refuse(ErrorCode::bad_data, "it has no LineString or MultiLineString of two points or more");
        if (options_.where.empty()) {
            refuse(ErrorCode::bad_data,
                   "its lines say that they are not roads; choose some with where (--where ",
                   "KEY[=VALUE]), or take them all with all_lines (--all-lines)");
        }
        const std::string& first = options_.where[0];
        refuse(ErrorCode::bad_argument, "no line has ", in_quotes(first),
               options_.where.size() > 1 ? " or any of the others" : "",
               keys_like(first.substr(0, first.find('='))));
    }

    void add_feature(const LineFeature& feature, CrsUnit unit) {
        const LineTags tags(feature.properties);
        if (!one_way_key_.empty() || !options_.where.empty()) {
            for (const LineTag& tag : tags.all()) keys_.insert(tag.key);
        }
        if (!chooser_.takes(tags)) {
            ++passed_over_;
            return;
        }
        if (!options_.two_way && !tags.damaged().empty()) {
            refuse(ErrorCode::bad_data, tags.damaged(),
                   " is cut short or damaged, so a one-way mark may be lost; ",
                   "export it again, and not by way of a shapefile, or ignore the marks with two_way "
                   "(--two-way)");
        }
        const Traffic traffic =
            options_.two_way ? Traffic{} : line_traffic(tags, one_way_key_, feature.properties);
        if (!traffic.forwards && !traffic.backwards) {
            ++impassable_;
            return;
        }
        const int layer = options_.ignore_heights ? 0 : line_layer(tags);
        for (const JsonValue& line : feature.lines) {
            if (line.size() < 2) {
                ++stubs_;
                continue;
            }
            for (std::size_t i = 0; i < line.size(); ++i) vertices_.push_back(vertex_at(line.item(i), unit));
            lines_.push_back({vertices_.size(), traffic, layer});
        }
    }

    [[nodiscard]] LineVertex vertex_at(const JsonValue& position, CrsUnit unit) const {
        if (position.size() < 2) position.reject("must be a list of a longitude and a latitude");
        LineVertex vertex{{position.item(0).number(), position.item(1).number()}, std::nullopt};
        if (unit == CrsUnit::degrees && !is_on_globe({vertex.point[0], vertex.point[1]})) {
            position.reject("is ", vertex.point[0], ", ", vertex.point[1],
                            ", which is not a longitude and then a latitude, ",
                            "in degrees; save the file as WGS 84 (EPSG:4326), or with its crs");
        }
        if (!options_.ignore_heights && position.size() > 2 && position.item(2))
            vertex.height = position.item(2).number() * (unit == CrsUnit::feet ? metres_a_foot : 1);
        return vertex;
    }

    const std::filesystem::path& file_;
    const GraphFileOptions& options_;
    std::string one_way_key_;
    LineGatherer gathered_;
    LineChooser chooser_;
    std::set<std::string> keys_;  ///< Of every line, if an option names one.
    std::vector<LineVertex> vertices_;
    std::vector<RoadLine> lines_;
    std::size_t passed_over_ = 0;
    std::size_t impassable_ = 0;
    std::size_t stubs_ = 0;
};

void check_geojson_options(const GraphFileOptions& options) {
    if (!options.coordinates_file.empty())
        refuse(ErrorCode::bad_argument, "GeoJSON holds its own coordinates; a file of them is for a .gr");
    if (options.two_way && !options.one_way_property.empty())
        refuse(ErrorCode::bad_argument, "two_way ignores every one-way property, so none can be named");
    if (options.all_lines && !options.where.empty())
        refuse(ErrorCode::bad_argument, "all_lines takes every line, so where cannot choose some");
    for (const std::string& condition : options.where) {
        if (trim(condition).empty() || trim(condition).starts_with('='))
            refuse(ErrorCode::bad_argument, "the condition ", in_quotes(condition),
                   " is not KEY or KEY=VALUE");
    }
}

}  // namespace

Network read_geojson(const std::filesystem::path& file, const GraphFileOptions& options) {
    check_geojson_options(options);
    const JsonDocument document(as_utf8(read_source(file)), RepeatedKeys::last_wins);
    return RoadReader(file, document.root(), options).read();
}

}  // namespace wend::io::detail
