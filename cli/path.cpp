// wend path
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/map.hpp"
#include "cli/output.hpp"
#include "io/decimal.hpp"

namespace wend::cli {
namespace {

/// How many queries ended with each status.
using Tally = std::map<PathStatus, std::size_t>;

/// Written directly, because a file of queries on a grid gives millions of them.
std::string points_json(const Finder& finder, const Route& route) {
    std::string text = "[";
    for (const RoutePoint& point : route.points()) {
        if (text.size() > 1) text += ',';
        const std::vector<double> values = finder.coordinates(point.position);
        if (!finder.whole_coordinates()) {
            text += Json::array_of(values).text();
            continue;
        }
        for (const double& value : values) {
            const fmt::format_int digits(static_cast<std::int64_t>(value));
            text += &value == values.data() ? '[' : ',';
            text.append(digits.data(), digits.size());
        }
        text += ']';
    }
    return text += ']';
}

/// Why a route is empty. Of a spent budget the library says to resume, which the command cannot do.
std::string_view cause_of_failure(const Route& route) {
    if (route.status() == PathStatus::budget_spent)
        return "the search stopped at --budget; raise it to go further";
    return route.failure()->message();
}

bool takes_link(const RoutePoint& point) { return point.link != RoutePoint::no_link; }

std::string links_json(const Route& route) {
    const std::span<const RoutePoint> points = route.points();
    std::vector<std::string> links;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        if (!takes_link(points[i])) continue;
        links.push_back(
            fmt::format(R"({{"id":{0},"id_text":"{0}","generated":{1},"point":{2},"from":{3},"to":{4}}})",
                        points[i].link, points[i].link >= Link::first_generated_id, i,
                        Json(points[i].position).text(), Json(points[i + 1].position).text()));
    }
    return links.empty() ? "" : fmt::format(R"(,"links":[{}])", fmt::join(links, ","));
}

std::string link_in_words(const RoutePoint& point) {
    if (!takes_link(point)) return "";
    return fmt::format(" then {}link {}", point.link >= Link::first_generated_id ? "generated " : "",
                       point.link);
}

void print_json(const Finder& finder, const Route& route, double micros) {
    std::string extras;
    if (const std::vector<std::uint32_t> ids = finder.node_ids(); !ids.empty())
        extras = fmt::format(R"(,"nodes":[{}])", fmt::join(ids, ","));
    extras += links_json(route);
    extras += route.exact() ? R"(,"exact":true)" : R"(,"exact":false)";
    if (route.failure() != nullptr) extras += R"(,"message":)" + Json(cause_of_failure(route)).text();
    const std::string line =
        fmt::format(R"({{"status":"{}","length":{},"cost":{},"points":{},"micros":{}{}}})",
                    to_string(route.status()), Json(route.length()).text(), Json(finder.cost(route)).text(),
                    points_json(finder, route), Json(micros).text(), extras);
    fmt::print("{}\n", line);
}

std::string outcome(const Finder& finder, std::size_t query, const Route& route,
                    const PathArguments& arguments) {
    const std::string_view status = to_string(route.status());
    if (route.failure() != nullptr) return fmt::format("{}: {}", status, cause_of_failure(route));
    std::string text = fmt::format("{}: {} {}, cost {}, {}", status, rounded(route.length()),
                                   finder.unit(rounded(route.length()) == "1"), rounded(finder.cost(route)),
                                   counted(route.size(), "point"));
    if (const auto links = std::ranges::count_if(route.points(), takes_link); links != 0)
        text += ", " + counted(links, "link");
    if (arguments.search.exact && route.status() == PathStatus::complete)
        text += route.exact() ? "; proven shortest" : "; not proven shortest";
    if (route.status() == PathStatus::partial)
        text += fmt::format("; {}, and this goes nearest", finder.hindrance(query));
    if (route.status() == PathStatus::budget_spent) text += "; the search stopped at --budget";
    if (route.status() == PathStatus::buffer_full) text += "; the path goes on past --max-points";
    return text;
}

void print_points(const Finder& finder, const Route& route) {
    const std::vector<std::uint32_t> ids = finder.node_ids();
    for (std::size_t i = 0; i < route.size(); ++i) {
        std::vector<std::string> parts;
        for (const double value : finder.coordinates(route.points()[i].position))
            parts.push_back(io::decimal(value, finder.decimals()));
        fmt::print("  {}{}{}\n", i < ids.size() ? fmt::format("{} at ", ids[i]) : "", fmt::join(parts, ","),
                   link_in_words(route.points()[i]));
    }
}

std::string in_words(const Tally& tally) {
    std::vector<std::string> parts;
    for (const auto& [status, count] : tally) parts.push_back(fmt::format("{} {}", count, to_string(status)));
    return fmt::format("{}", fmt::join(parts, ", "));
}

double timed_find(Finder& finder, std::size_t query, Route& route) {
    const Stopwatch stopwatch;
    finder.find(query, route);
    return std::round(stopwatch.seconds() * 1e9) / 1e3;
}

Result<> save_picture(io::Picture& picture, const Map& map, std::string_view result,
                      const PathArguments& arguments) {
    if (!arguments.picture) return {};
    picture.add_caption(arguments.map.filename().string());
    picture.add_caption(result);
    map.draw(picture);
    return picture.save(*arguments.picture);
}

// The picture is saved first, so that a failure prints no answer.
Result<Exit> answer_one(const Map& map, Finder& finder, const PathArguments& arguments) {
    Route route;
    const double micros = timed_find(finder, 0, route);
    if (route.status() == PathStatus::refused && route.failure() != nullptr) return *route.failure();
    io::Picture picture(arguments.drawing);
    if (arguments.picture) finder.draw(0, route, picture);
    const std::string result = outcome(finder, 0, route, arguments);
    const std::string caption = fmt::format("{} to {} is {}", arguments.from, arguments.to, result);
    if (auto saved = save_picture(picture, map, caption, arguments); !saved) return saved.error();
    if (arguments.json) {
        print_json(finder, route, micros);
    } else {
        fmt::print("{}\n", result);
        print_points(finder, route);
    }
    return route.status() == PathStatus::complete ? Exit::done : Exit::no_path;
}

Result<Exit> answer_all(const Map& map, Finder& finder, const PathArguments& arguments) {
    io::Picture picture(arguments.drawing);
    const bool show_progress = !output_is_terminal();
    Progress progress("queries");
    Route route;
    Tally tally;
    for (std::size_t query = 0; query < finder.query_count(); ++query) {
        const double micros = timed_find(finder, query, route);
        ++tally[route.status()];
        if (arguments.picture && !route.empty()) finder.draw(query, route, picture);
        if (arguments.json) {
            print_json(finder, route, micros);
        } else {
            fmt::print("{} {}\n", query + 1, outcome(finder, query, route, arguments));
        }
        if (show_progress) progress.show(query + 1, finder.query_count());
    }
    progress.wipe();
    if (!arguments.json) fmt::print("in all: {}\n", in_words(tally));
    if (auto saved = save_picture(picture, map, in_words(tally), arguments); !saved) return saved.error();
    return Exit::done;
}

}  // namespace

Result<Exit> run(const PathArguments& arguments) {
    if (!arguments.queries && arguments.from.empty()) {
        return Error(ErrorCode::bad_argument, "path needs --from P and --to P, or --queries FILE; wend info ",
                     arguments.map.string(), " suggests two points");
    }
    if (arguments.picture) {
        const Result<> checked = check_output(*arguments.picture, {".png", ".svg"},
                                              {arguments.map, arguments.queries.value_or("")});
        if (!checked) return checked.error();
    }
    const Result<std::unique_ptr<Map>> map = open_map(arguments.map, arguments.opening);
    if (!map) return map.error();
    const Result<std::unique_ptr<Finder>> finder = (*map)->finder(arguments);
    if (!finder) return finder.error();
    return arguments.queries ? answer_all(**map, **finder, arguments)
                             : answer_one(**map, **finder, arguments);
}

}  // namespace wend::cli
