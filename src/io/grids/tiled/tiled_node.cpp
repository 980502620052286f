#include "io/grids/tiled/tiled_node.hpp"

#include <algorithm>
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

std::size_t TiledNode::one_of(const char* name, std::initializer_list<std::string_view> words) const {
    const std::optional<std::string> value = field(name);
    if (!value) return 0;
    const auto found = std::ranges::find(words, lower_case(trim(*value)));
    if (found == words.end())
        reject(name, " is ", in_quotes(*value), "; it may be ", nearest_names(*value, words));
    return static_cast<std::size_t>(found - words.begin());
}

bool TiledNode::flag(const char* name, bool fallback) const {
    return field(name) ? one_of(name, {"0", "false", "1", "true"}) >= 2 : fallback;
}

std::int64_t TiledNode::whole(const char* name, std::int64_t low, std::int64_t high,
                              std::optional<std::int64_t> fallback) const {
    const std::optional<std::string> spelled = field(name);
    const std::optional<std::int64_t> value = spelled ? parse_whole(*spelled, low, high) : fallback;
    if (value) return *value;
    reject(name, " is ", spelled ? in_quotes(*spelled) : "missing", "; it must be a whole number from ", low,
           " to ", high);
}

bool is_xml(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && text[first] == '<';
}

TiledNode::Pointer open_tiled_file(const std::filesystem::path& file) {
    std::string text = as_utf8(read_source(file));
    return is_xml(text) ? parse_tiled_xml(std::move(text)) : parse_tiled_json(text);
}

}  // namespace wend::io::detail
