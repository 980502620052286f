// Tiled's JSON maps, tilesets and templates, in their forms before and since version 1.2.
#include "io/grids/tiled/tiled_ids.hpp"
#include "io/json_value.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {
namespace {

class JsonNode final : public TiledNode {
public:
    /// A chunk is compressed as its layer says.
    JsonNode(JsonDocument document, JsonValue value, std::string_view inherited_compression = {})
        : document_(std::move(document)),
          value_(std::move(value)),
          properties_(value_["properties"]),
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
        // A template has just one of each.
        if ((name == "object" || name == "tileset") && value_[name].is_object()) add(value_[name]);
        for (const JsonValue& item : value_[name == "wangcolor" ? "colors" : std::string(name) + 's'].items())
            add(item);
        return found;
    }

    [[nodiscard]] Pointer child(const char* name) const override {
        return value_[name] ? std::make_shared<JsonNode>(document_, value_[name]) : nullptr;
    }

    [[nodiscard]] std::map<std::uint32_t, Pointer> tiles() const override {
        std::map<std::uint32_t, Pointer> found;
        const JsonValue all = value_["tiles"];
        for (const JsonValue& tile : all.is_list() ? all.items() : std::vector<JsonValue>{})
            found[static_cast<std::uint32_t>(tile["id"].whole())] =
                std::make_shared<JsonNode>(document_, tile);
        // The old form has two objects whose keys are ids.
        const JsonValue apart = value_["tileproperties"];
        const auto member = [](const JsonValue& object, std::string_view key) {
            return object.is_list() ? JsonValue(nullptr, object.place()) : object[key];
        };
        for (const JsonValue& by_id : {all, apart}) {
            for (const std::string_view key :
                 by_id.is_list() ? std::vector<std::string_view>{} : by_id.keys()) {
                const std::optional<std::int64_t> id = parse_whole(key, 0, tile_id_mask);
                if (!id) by_id.reject("has the key ", in_quotes(key), ", which is not a tile id");
                const auto tile = std::make_shared<JsonNode>(document_, member(all, key));
                if (member(apart, key)) tile->properties_ = apart[key];
                found.try_emplace(static_cast<std::uint32_t>(*id), tile);
            }
        }
        return found;
    }

    [[nodiscard]] Properties properties() const override { return json_properties(properties_); }

    [[nodiscard]] std::optional<VecXZ> image_size() const override {
        return text("image").empty() ? std::nullopt : std::optional(pair("imagewidth", "imageheight"));
    }

    [[nodiscard]] ObjectForm form() const override {
        for (const auto& [name, kind] : ObjectForm::names) {
            const JsonValue marker = value_[name];
            if (!marker || (!marker.is_list() && marker.spelling() == "false")) continue;
            ObjectForm form{kind};
            for (std::size_t i = 0; marker.is_list() && i < marker.size(); ++i) {
                const JsonNode point(document_, marker.item(i));
                form.points.push_back(point.pair("x", "y"));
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
    JsonValue properties_;
    std::string_view compression_;
};

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): JSON's depth is limited.
TiledNode::Properties json_properties(const JsonValue& all) {
    TiledNode::Properties properties;
    std::vector<JsonValue> values;
    if (all.is_list()) {
        for (const JsonValue& one : all.items()) {
            const std::string_view kind = one["type"].text_or("");
            // A map spells the key in one way, and a project in the other.
            const std::string_view type = one["propertytype"].text_or(one["propertyType"].text_or(""));
            properties.push_back({.name = std::string(one["name"].text()),
                                  .type_name = std::string(type),
                                  .is_reference = kind == "object" || kind == "file"});
            values.push_back(one["value"]);
        }
    } else {
        for (const std::string_view name : all.keys()) {
            properties.push_back({std::string(name)});
            values.push_back(all[name]);
        }
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i].is_object()) {
            properties[i].members = json_properties(values[i]);
        } else {
            properties[i].value = values[i].spelling();
        }
    }
    return properties;
}

TiledNode::Pointer parse_tiled_json(std::string_view text) {
    const JsonDocument document(text, RepeatedKeys::refused);
    return std::make_shared<JsonNode>(document, document.root());
}

}  // namespace wend::io::detail
