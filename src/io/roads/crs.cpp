#include "io/roads/crs.hpp"

#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

/// A name or a link. The drafts before 2008 had an authority as the type, and a code or a URN.
std::string crs_name(const JsonValue& crs) {
    if (!crs.is_object()) return crs.is_text() ? crs.spelling() : "EPSG:" + crs.spelling();
    const JsonValue properties = crs["properties"];
    for (const char* key : {"name", "href", "urn"}) {
        if (properties[key]) return properties[key].spelling();
    }
    return properties["code"] ? crs["type"].spelling() + ":" + properties["code"].spelling() : crs.spelling();
}

/// The last number after an authority, in the first part of a compound: a version may come before it.
std::optional<std::int64_t> code_after(std::string_view name, std::string_view authority) {
    const std::size_t at = name.find(authority);
    if (at == std::string_view::npos) return std::nullopt;
    name.remove_prefix(at + authority.size());
    name = name.substr(0, name.find_first_of(",+&"));
    std::optional<std::int64_t> code;
    for (std::string_view word; !(word = take_word(name, ":/#._ ")).empty();) {
        if (const auto number = parse_whole(word, 0, INT32_MAX)) code = number;
    }
    return code;
}

std::optional<CrsUnit> unit_of_name(const std::string& name) {
    // Well-known text names a code for each of its parts, so none can be picked out.
    if (name.find_first_of("[{") != std::string::npos) return std::nullopt;
    for (const char* authority : {"epsg", "esri"}) {
        if (const auto code = code_after(name, authority)) return unit_of_code(*code);
    }
    for (const char* geographic : {"crs84", "crs83", "crs27", "crs:84", "+proj=longlat"}) {
        if (name.find(geographic) != std::string::npos) return CrsUnit::degrees;
    }
    if (name == "wgs84" || name == "wgs 84") return CrsUnit::degrees;
    return std::nullopt;
}

}  // namespace

CrsUnit crs_unit(const JsonValue& crs) {
    const std::string name = crs_name(crs);
    if (const std::optional<CrsUnit> unit = unit_of_name(lower_case(name))) return *unit;
    crs.reject("is ", in_quotes(name),
               ", which is not known to be in degrees, metres or feet; save the file as ",
               "WGS 84 (EPSG:4326), or say what it holds with planar (--coordinates planar or lon-lat)");
}

}  // namespace wend::io::detail
