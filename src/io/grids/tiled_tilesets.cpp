#include "io/grids/tiled_tilesets.hpp"

#include "io/grids/tiled_ids.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

constexpr std::size_t max_tilesets = 4096;

/// Gives what the value should have been, or nothing when it is sound.
std::string_view apply_property(std::string_view name, std::string_view value, TileRule& rule) {
    if (name == "cost") {
        const std::optional<std::int64_t> cost = parse_whole(value, INT32_MIN, UINT32_MAX);
        if (!cost) return "a whole number up to 4294967295";
        rule.blocks = rule.blocks || *cost <= 0;
        rule.cost = *cost <= 0 ? 0 : static_cast<std::uint32_t>(*cost);
    } else if (name == "walkable" || name == "collides") {
        const std::optional<bool> truth = parse_truth(value);
        if (!truth) return "true or false";
        rule.blocks = rule.blocks || *truth == (name == "collides");
    }
    return {};
}

}  // namespace

std::optional<std::filesystem::path> find_referred_file(const std::filesystem::path& map,
                                                        std::string_view reference) {
    const Result<std::filesystem::path> file = guarded(map, [&] { return path_beside(map, reference); });
    std::error_code ignored;
    return file && is_regular_file(*file, ignored) ? std::optional(*file) : std::nullopt;
}

std::string_view why_not_found(std::string_view reference) {
    return is_remote(reference) ? " is not a local file, and nothing is fetched" : " is missing";
}

Tilesets::Tilesets(const TiledNode& map, const GridSource& source) {
    const TiledNode::List all = map.children("tileset");
    if (all.size() > max_tilesets)
        refuse(ErrorCode::over_limit, "it has more than ", max_tilesets, " tilesets");
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::string reference = all[i]->text("source");
        const auto [set, is_new] =
            sets_.try_emplace(reference.empty() ? std::to_string(i) : "file " + reference);
        if (is_new) set->second = reference.empty() ? read(*all[i]) : read_external(reference, source);
        by_first_id_[static_cast<std::uint32_t>(all[i]->whole("firstgid", 1, tile_id_mask))] = &set->second;
    }
}

Tilesets::Tileset Tilesets::read(const TiledNode& tileset) {
    Tileset read{tileset.text("objectalignment")};
    const std::string set_name = in_quotes(tileset.text("name"));
    for (const auto& [id, properties] : tileset.tile_properties()) {
        TileRule rule;
        for (const auto& [name, value] : properties) {
            const std::string_view wanted = apply_property(lower_case(trim(name)), value, rule);
            if (wanted.empty()) continue;
            rule.fault = Error(ErrorCode::bad_data, "tile ", id, " of the tileset ", set_name, " has the ",
                               trim(name), " ", in_quotes(value), ", which is not ", wanted)
                             .message();
        }
        if (rule.blocks || rule.cost != 0 || !rule.fault.empty()) read.rules[id] = rule;
    }
    return read;
}

Tilesets::Tileset Tilesets::read_external(const std::string& reference, const GridSource& source) {
    const std::optional<std::filesystem::path> file = find_referred_file(source.file, reference);
    if (!file) {
        source.warn("the tileset ", in_quotes(reference), why_not_found(reference),
                    ", so its tiles have no properties");
        return {};
    }
    return require(guarded(*file, [&] {
        const TiledNode::Pointer root = open_tiled_file(*file);
        if (root->kind() != "tileset") refuse(ErrorCode::bad_data, "it is not a Tiled tileset");
        return read(*root);
    }));
}

const TileRule* Tilesets::rule(std::uint32_t id) const {
    const auto set = by_first_id_.lower_bound(id);
    if (set == by_first_id_.end()) return nullptr;
    const auto found = set->second->rules.find(id - set->first);
    return found == set->second->rules.end() ? nullptr : &found->second;
}

std::string_view Tilesets::alignment(std::uint32_t id) const {
    const auto set = by_first_id_.lower_bound(id);
    return set == by_first_id_.end() ? std::string_view{} : set->second->alignment;
}

}  // namespace wend::io::detail
