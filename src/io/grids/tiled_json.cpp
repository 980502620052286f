// Tiled's JSON maps, tilesets and templates, in their forms before and since version 1.2.
#include "io/grids/tiled_ids.hpp"
#include "io/json_value.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

/// A list of names and values, or in the old form an object.
TiledNode::Properties json_properties(const JsonValue& all) {
    TiledNode::Properties properties;
    if (all.is_list()) {
        for (const JsonValue& one : all.items())
            properties.emplace_back(one["name"].text(), one["value"].spelling());
    } else {
        for (const std::string_view name : all.keys()) properties.emplace_back(name, all[name].spelling());
    }
    return properties;
}

class JsonNode final : public TiledNode {
public:
    /// A chunk is compressed as its layer says.
    JsonNode(JsonDocument document, JsonValue value, std::string_view inherited_compression = {})
        : document_(std::move(document)),
          value_(std::move(value)),
          compression_(value_["compression"].text_or(inherited_compression)) {}

    [[nodiscard]] std::string place() const override {
        return value_.place().empty() ? "the top level" : value_.place();
    }

    // Files from before version 1.0 do not say.
    [[nodiscard]] std::string kind() const override {
        if (value_["type"]) return lower_case(trim(text("type")));
        if (value_["layers"]) return "map";
        return value_["tilewidth"] ? "tileset" : "";
    }

    [[nodiscard]] std::optional<std::string> field(const char* name) const override {
        const JsonValue member = value_[name];
        return member ? std::optional(member.spelling()) : std::nullopt;
    }

    [[nodiscard]] List children(std::string_view name) const override {
        List found;
        const auto add = [&](const JsonValue& item) {
            found.push_back(std::make_shared<JsonNode>(document_, item, compression_));
        };
        if (name == "object" && value_[name]) add(value_[name]);  // A template has just one.
        for (const JsonValue& item : value_[std::string(name) + 's'].items()) add(item);
        return found;
    }

    [[nodiscard]] std::map<std::uint32_t, Properties> tile_properties() const override {
        std::map<std::uint32_t, Properties> tiles;
        const JsonValue old_form = value_["tileproperties"];
        for (const std::string_view key :
             old_form.is_list() ? std::vector<std::string_view>{} : old_form.keys()) {
            const std::optional<std::int64_t> id = parse_whole(key, 0, tile_id_mask);
            if (!id) old_form.reject("has the key ", in_quotes(key), ", which is not a tile id");
            tiles[static_cast<std::uint32_t>(*id)] = json_properties(old_form[key]);
        }
        if (!value_["tiles"].is_list()) return tiles;
        for (const JsonValue& tile : value_["tiles"].items()) {
            if (tile["properties"])
                tiles[static_cast<std::uint32_t>(tile["id"].whole())] = json_properties(tile["properties"]);
        }
        return tiles;
    }

    [[nodiscard]] ObjectForm form() const override {
        for (const auto& [name, kind] : ObjectForm::names) {
            const JsonValue marker = value_[name];
            if (!marker || (!marker.is_list() && marker.spelling() == "false")) continue;
            ObjectForm form{kind};
            for (std::size_t i = 0; marker.is_list() && i < marker.size(); ++i) {
                const JsonNode point(document_, marker.item(i));
                form.points.push_back({point.number("x").value_or(0), point.number("y").value_or(0)});
            }
            return form;
        }
        return {};
    }

    void read_ids(const TakeIds& take) const override {
        const JsonValue data = value_["data"];
        if (data.is_text()) {
            read_base64_ids(data.text(), lower_case(compression_), take, *this);
        } else {
            take(data.wholes());
        }
    }

private:
    JsonDocument document_;
    JsonValue value_;
    std::string_view compression_;
};

}  // namespace

TiledNode::Pointer parse_tiled_json(std::string_view text) {
    const JsonDocument document(text, RepeatedKeys::refused);
    return std::make_shared<JsonNode>(document, document.root());
}

}  // namespace wend::io::detail
