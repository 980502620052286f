#include "io/grids/tiled_node.hpp"

#include <cmath>

#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {

std::optional<double> TiledNode::number(const char* name) const {
    const std::optional<std::string> spelled = field(name);
    if (!spelled) return std::nullopt;
    const std::optional<double> value = parse_number(*spelled);
    if (!value || std::abs(*value) > max_number)
        reject(name, " is ", in_quotes(*spelled), ", not a number within 1e12 of 0");
    return value;
}

std::int64_t TiledNode::whole(const char* name, std::int64_t low, std::int64_t high,
                              std::optional<std::int64_t> fallback) const {
    const std::optional<std::string> spelled = field(name);
    const std::optional<std::int64_t> value = spelled ? parse_whole(*spelled, low, high) : fallback;
    if (value) return *value;
    reject(name, " is ", spelled ? in_quotes(*spelled) : "missing", "; it must be a whole number from ", low,
           " to ", high);
}

TiledNode::Pointer open_tiled_file(const std::filesystem::path& file) {
    std::string text = as_utf8(read_source(file));
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first != std::string::npos && text[first] == '<') return parse_tiled_xml(std::move(text));
    return parse_tiled_json(text);
}

std::optional<bool> parse_truth(std::string_view text) {
    const std::string word = lower_case(trim(text));
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

}  // namespace wend::io::detail
