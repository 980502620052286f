// The formats of the ninth DIMACS challenge: arcs in a .gr, and coordinates in a .co.
#include <algorithm>
#include <cmath>

#include "base/counted.hpp"
#include "io/decimal_marks.hpp"
#include "io/refusal.hpp"
#include "io/roads/network.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

/// Bytes in `v 1 0 0` and its line's end.
constexpr std::size_t shortest_record = 8;

/// The lines of either file that are not comments, word by word.
class DimacsRecords {
public:
    explicit DimacsRecords(std::string_view text) : lines_(text) {}

    /// False at the end of the text.
    bool next() {
        while (lines_.next(line_)) {
            rest_ = line_;
            kind_ = lower_case(word());
            if (!kind_.starts_with('c') && !kind_.starts_with('#')) return true;
        }
        require(marks_.check());
        return false;
    }

    [[nodiscard]] const std::string& kind() const { return kind_; }
    std::string_view word() { return take_word(rest_, blanks); }

    std::uint32_t whole(const char* name, std::size_t low, std::size_t high) {
        const std::string_view text = word();
        const auto value = parse_whole(text, static_cast<std::int64_t>(low), static_cast<std::int64_t>(high));
        if (!value)
            reject("the ", name, " is ", shown(text), "; it must be a whole number from ", low, " to ", high);
        return static_cast<std::uint32_t>(*value);
    }

    double number(const char* name, double low, double high) {
        const std::string_view text = word();
        const std::optional<double> value = marks_.number(text, lines_.number());
        if (!value || *value < low || *value > high)
            reject("the ", name, " is ", shown(text), "; it must be a number from ", low, " to ", high);
        return *value;
    }

    void expect_end(const char* form) {
        const std::string_view extra = word();
        if (!extra.empty() && !extra.starts_with('#')) reject_form(form);
    }

    [[noreturn]] void reject_form(const char* form) const {
        reject(in_quotes(line_), " is not of the form ", form);
    }

    template <class... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        refuse(ErrorCode::bad_data, "line ", lines_.number(), ": ", parts...);
    }

private:
    static std::string shown(std::string_view text) { return text.empty() ? "missing" : in_quotes(text); }

    FilledLines lines_;
    std::string_view line_;
    std::string_view rest_;
    std::string kind_;
    DecimalMarks marks_;
};

/// Gives the number of nodes.
std::uint32_t read_arcs(std::string_view text, std::vector<GraphEdge>& edges) {
    constexpr const char* problem_form = "\"p sp NODES ARCS\", which comes first";
    constexpr const char* arc_form = "\"a FROM TO WEIGHT\"";
    DimacsRecords records(text);
    if (!records.next()) refuse(ErrorCode::bad_data, "it has no line of the form ", problem_form);
    if (records.kind() != "p" || lower_case(records.word()) != "sp") records.reject_form(problem_form);
    const std::uint32_t nodes = records.whole("number of nodes", 1, GraphSettings::max_nodes);
    const std::uint32_t arcs = records.whole("number of arcs", 0, GraphSettings::max_edges);
    records.expect_end(problem_form);
    edges.reserve(std::min<std::size_t>(arcs, text.size() / shortest_record));
    while (records.next()) {
        if (records.kind() != "a") records.reject_form(arc_form);
        if (edges.size() == arcs) records.reject("there are more arcs than the ", arcs, " on its \"p\" line");
        edges.push_back({.from = records.whole("arc's first node", 1, nodes) - 1,
                         .to = records.whole("arc's second node", 1, nodes) - 1,
                         .cost = records.number("weight", 0, GraphSettings::max_cost),
                         .two_way = false});
        records.expect_end(arc_form);
    }
    if (edges.size() < arcs)
        refuse(ErrorCode::bad_data, "it is cut short: ", wend::detail::Counted(edges.size(), "arc"),
               " of the ", arcs, " on its \"p\" line");
    return nodes;
}

void check_node_count(DimacsRecords& records, std::uint32_t nodes) {
    for (const std::string_view expected : {"aux", "sp", "co"}) {
        if (lower_case(records.word()) != expected) records.reject_form("\"p aux sp co NODES\"");
    }
    const std::uint32_t stated = records.whole("number of nodes", 1, GraphSettings::max_nodes);
    if (stated != nodes) records.reject("it is for ", stated, " nodes, but the .gr has ", nodes);
}

std::vector<FilePoint> read_points(std::string_view text, std::uint32_t nodes) {
    constexpr const char* form = "\"v NODE X Y\"";
    constexpr double limit = GraphSettings::max_coordinate;
    // The points are gathered first, so that a false count in the .gr allocates nothing.
    std::vector<std::pair<NodeIndex, FilePoint>> given;
    for (DimacsRecords records(text); records.next();) {
        if (records.kind() == "p") {
            check_node_count(records, nodes);
            continue;
        }
        if (records.kind() != "v") records.reject_form(form);
        const NodeIndex node = records.whole("node", 1, nodes) - 1;
        given.emplace_back(node,
                           FilePoint{records.number("x", -limit, limit), records.number("y", -limit, limit)});
        records.expect_end(form);
    }
    if (!std::ranges::is_sorted(given)) std::ranges::sort(given);
    std::vector<FilePoint> points;
    for (const auto& [node, point] : given) {
        if (node < points.size()) refuse(ErrorCode::bad_data, "node ", node + 1, " is given twice");
        if (node > points.size()) break;
        points.push_back(point);
    }
    if (points.size() < nodes)
        refuse(ErrorCode::bad_data, "node ", points.size() + 1, " of ", nodes, " has no coordinates");
    return points;
}

std::filesystem::path coordinates_beside(std::filesystem::path file) {
    std::error_code unreadable;
    for (const char* extension : {".CO", ".co"}) {
        if (exists(file.replace_extension(extension), unreadable)) return file;
    }
    refuse(ErrorCode::file, "its nodes' coordinates must be beside it, in ", file.filename().string());
}

/// Within a degree of (0, 0) there is only sea, so numbers that small are taken as a plane's.
bool is_planar(const Network& network, std::optional<bool> declared) {
    const std::vector<FilePoint>& points = network.points;
    const auto off_globe = std::ranges::find_if(points, [](FilePoint point) {
        return !is_on_globe({point[0] / microdegrees, point[1] / microdegrees});
    });
    if (declared == false && off_globe != points.end()) {
        refuse(ErrorCode::bad_data, "node ", off_globe - points.begin() + 1,
               " is not at a longitude and a latitude in millionths of a degree");
    }
    const auto is_small = [](FilePoint point) {
        return std::max(std::abs(point[0]), std::abs(point[1])) <= microdegrees;
    };
    if (declared) return *declared;
    if (off_globe != points.end() || std::ranges::all_of(points, is_small)) return true;
    return planar_by_evidence(network);
}

}  // namespace

Network read_dimacs(const std::filesystem::path& file, const GraphFileOptions& options) {
    if (!options.one_way_property.empty())
        refuse(ErrorCode::bad_argument, "every arc of a .gr is one-way; a one-way property is for GeoJSON");
    if (!options.where.empty() || options.all_lines || options.two_way || options.ignore_heights) {
        refuse(ErrorCode::bad_argument,
               "a .gr's arcs are read as they are; choosing lines, or ignoring their directions or heights, "
               "is for GeoJSON");
    }
    Network network;
    const std::uint32_t nodes = read_arcs(as_utf8(read_source(file)), network.edges);
    const std::filesystem::path other =
        options.coordinates_file.empty() ? coordinates_beside(file) : options.coordinates_file;
    network.points = require(guarded(other, [&] { return read_points(as_utf8(read_source(other)), nodes); }));
    if (!is_planar(network, options.planar)) network.unit = CrsUnit::microdegrees;
    return network;
}

}  // namespace wend::io::detail
